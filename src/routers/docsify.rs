use super::syntax::{Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "docsify",
    in_markup: |has| has("markdown-section") && has("sidebar-toggle"),
    scripts: &["docsify"],
    probe: "return page.Docsify.version && [];",
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"Add these to `window.$docsify`:

```js
routerMode: "history",
nameLink: "__ROOT__",
```

The server must answer 404 for a missing `.md` file. docsify 4 writes its links from the top of the site, so
in a folder it needs a host name of its own."#;

pub const SWITCH: Switch = Switch { triggers: &["$docsify"], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let configs = script.named(Syntax::Assignment, "$docsify").filter_map(|setting| setting.value());
    // A plugin starts with `$docsify = $docsify || {}`.
    for config in configs.map(|config| config.resolved()).filter(|config| config.is(Syntax::Object)) {
        if config.get("routerMode").is_some_and(|mode| !switching.is_hash(mode, "hash")) {
            continue;
        }
        switching.saw(Mode::Hash);
        if switching.is_in_folder() {
            return switching.by_hand(config, Obstacle::Folder);
        }
        let mut options = vec![("routerMode", "\"history\"".to_owned())];
        // By default the site's name links to the path that the page was loaded at.
        if config.property("name").is_some() && config.property("nameLink").is_none() {
            options.push(("nameLink", "\"/\"".into()));
        }
        switching.set(config, &options);
    }
}
