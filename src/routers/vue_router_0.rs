use super::syntax::{Node, Script, Syntax};
use super::{Known, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "Vue Router 0.7",
    in_markup: |has| has("v-link-active"),
    probe: "return vueRouter()._recognizer && [];",
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"```js
const router = new VueRouter({ history: true, root: "__ROOT__" });
```"#;

pub const SWITCH: Switch = Switch { triggers: &["vue-router", "VueRouter"], edit, ..Switch::DEFAULT };

/// Each `new VueRouter(…)`, which versions 0.7 to 3 share, and whether it is one of 0.7.
pub fn constructions<'s>(script: &'s Script<'s>, switching: &Switching<'_>) -> Vec<(Node<'s>, bool)> {
    let names = script.names_for("vue-router", "VueRouter");
    let is_started = script.named(Syntax::Call, "start").any(|call| call.owner() == "router");
    let is_old = (switching.version)("vue-router").map_or(is_started, |major| major == 0);
    let calls = script.all(Syntax::Call).filter(|call| call.text().starts_with("new"));
    calls.filter(|call| names.contains(&call.name())).map(|call| (call, is_old)).collect()
}

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    for (call, _) in constructions(script, switching).into_iter().filter(|(_, is_old)| *is_old) {
        switching.turn_on(call, ("history", "false", "true"), "root");
    }
}
