use super::syntax::{Script, Syntax};
use super::{Known, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "page.js",
    scripts: &["page.js", "page.min.js"],
    probe: "return page.page.callbacks.length > 0 && [];",
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"Drop `hashbang: true`:

```js
page.base("__BARE_ROOT__");
page();
```"#;

pub const SWITCH: Switch = Switch { triggers: &["hashbang"], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let names = script.names_for("page", "page");
    for call in script.all(Syntax::Call) {
        let page = if call.name() == "start" { call.owner() } else { call.name() };
        let options = call.argument(0).filter(|_| names.contains(&page));
        let Some(option) = options.and_then(|options| options.resolved().property("hashbang")) else {
            continue;
        };
        if !option.value().is_some_and(|value| switching.is_hash(value.resolved(), "true")) {
            continue;
        }
        switching.remove_option(option);
        let root = switching.bare_root();
        match script
            .named(Syntax::Call, "base")
            .filter(|base| base.owner() == page)
            .find_map(|it| it.argument(0))
        {
            Some(base) if base.string().is_some() => switching.replace_string(base, root),
            Some(base) => switching.by_hand(base, Obstacle::Folder),
            None if switching.is_in_folder() => {
                switching.run_before(call, &format!("{page}.base(\"{root}\")"))
            }
            None => {}
        }
    }
}
