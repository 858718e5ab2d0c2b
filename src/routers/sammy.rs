use super::syntax::{Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "Sammy",
    scripts: &["sammy"],
    probe: "return Object.keys(page.Sammy.apps).length > 0 && [];",
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"Sammy matches a route against the whole address. From version 0.7 on, write each route as a path, and remove
`disable_push_state`:

```js
this.get("__ROOT__products/:id", showProduct);
```"#;

pub const SWITCH: Switch = Switch { triggers: &["Sammy", ".sammy("], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    for app in script.all(Syntax::Call).filter(|call| call.name().eq_ignore_ascii_case("sammy")) {
        let routes = script.named(Syntax::Call, "get").filter_map(|call| call.argument(0)?.string());
        match routes.into_iter().any(|route| route.contains('#')) {
            true => switching.by_hand(app, Obstacle::NoSwitch),
            false => switching.saw(Mode::RealPaths),
        }
    }
}
