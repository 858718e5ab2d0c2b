use super::syntax::{Script, Syntax};
use super::{Known, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known { title: "svelte-spa-router", words: WORDS, ..Known::DEFAULT };

const WORDS: &str = "\
svelte-spa-router has only hash routes. Move its routes to a router that uses the History API, such as
SvelteKit's, with `__BARE_ROOT__` as the base path.";

pub const SWITCH: Switch = Switch { triggers: &["svelte-spa-router"], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let imports = script.all(Syntax::DefaultImport).filter_map(|name| name.parent());
    for import in imports.filter(|it| it.children().any(|from| from.string() == Some("svelte-spa-router"))) {
        switching.by_hand(import, Obstacle::NoSwitch);
    }
}
