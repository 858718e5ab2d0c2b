use super::syntax::{Node, Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "Mithril",
    scripts: &["mithril."],
    probe: r#"return typeof page.m.route.get() === "string" && [];"#,
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"Put this before the call of `m.route`. In Mithril 1, pass the same text to `m.route.prefix()`.

```js
m.route.prefix = "__BARE_ROOT__";
```"#;

pub const SWITCH: Switch = Switch { triggers: &["m.route", "mithril"], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let (names, root) = (script.names_for("mithril", "m"), switching.bare_root());
    let settings = script.all(Syntax::Assignment).chain(script.all(Syntax::Call));
    let is_of_m_route = |setting: &Node<'_>| {
        let route = setting.child(0).and_then(|member| member.child(0));
        setting.owner() == "route" && route.is_some_and(|route| names.contains(&route.owner()))
    };
    for setting in settings.filter(is_of_m_route) {
        let Some(value) = setting.value().map(|value| value.resolved()) else { continue };
        match (setting.name(), value.string()) {
            ("prefix", Some(prefix)) if prefix.contains('#') => {
                switching.saw(Mode::Hash);
                switching.replace_string(value, root);
            }
            ("prefix", Some(_)) => switching.saw(Mode::RealPaths),
            ("prefix", None) => switching.by_hand(value, Obstacle::ComputedMode),
            // Before version 1.
            ("mode", _) if switching.is_hash(value, "hash") => match switching.is_in_folder() {
                true => switching.by_hand(value, Obstacle::Folder),
                false => switching.replace_string(value, "pathname"),
            },
            _ => {}
        }
    }
    let mut starts = script.named(Syntax::Call, "route").filter(|call| names.contains(&call.owner()));
    if let Some(start) = starts.find(|call| call.argument(2).is_some()).filter(|_| switching.mode.is_none()) {
        let m = start.owner();
        match (switching.version)("mithril") {
            Some(0) => return,
            Some(1) => switching.run_before(start, &format!("{m}.route.prefix(\"{root}\")")),
            _ => switching.run_before(start, &format!("{m}.route.prefix = \"{root}\"")),
        }
        switching.saw(Mode::HashByDefault);
    }
}
