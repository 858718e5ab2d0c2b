use super::syntax::{Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "Ember",
    in_markup: |has| has("ember-application"),
    scripts: &["ember."],
    probe: "return page.Ember.VERSION && [];",
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"In `config/environment.js`:

```js
rootURL: "__ROOT__",
locationType: "history",
```"#;

pub const SWITCH: Switch =
    Switch { triggers: &["locationType", ".Router.", "'hash'", "\"hash\""], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let is_config = switching.file_name().starts_with("environment.");
    let is_router = script.imports("@ember/routing") || script.text.contains("Router.reopen");
    let settings = script.all(Syntax::Property).chain(script.all(Syntax::Assignment));
    for setting in settings {
        let Some(mode) = setting.value() else { continue };
        let names_the_mode = match setting.name() {
            "locationType" => is_config,
            "location" => is_router && mode.string().is_some(),
            _ => false,
        };
        if !names_the_mode || !switching.is_hash(mode, "hash") {
            continue;
        }
        switching.replace_string(mode, "history");
        match setting.inside(Syntax::Object) {
            Some(object) => switching.set(object, switching.root_option(Some(object), "rootURL").as_slice()),
            // `ENV.rootURL = ""` in the same branch.
            None => {
                let roots = setting.statement().parent().into_iter().flat_map(|block| block.descendants());
                let roots = roots.filter(|it| matches!(it.syntax(), Syntax::Assignment | Syntax::Property));
                let root = roots.filter(|it| it.name() == "rootURL").find_map(|it| it.value());
                match root.filter(|root| root.string().is_some()) {
                    Some(root) => switching.replace_string(root, switching.root),
                    None if root.is_none() && switching.is_in_folder() => {
                        switching.by_hand(setting, Obstacle::Folder);
                    }
                    None => {}
                }
            }
        }
    }
    // Without Ember CLI the router belongs to a global app, and starts in hash mode.
    let mut maps = script.named(Syntax::Call, "map");
    if let Some(map) = maps.find(|call| call.child(0).is_some_and(|it| it.text().ends_with(".Router.map")))
        && switching.mode.is_none()
    {
        switching.saw(Mode::HashByDefault);
        switching.obstacles.push((map.range().start, Obstacle::NoSwitch));
    }
}
