use super::syntax::{Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "TanStack Router",
    probe: r#"return Object.keys(page.__TSR_ROUTER__.routesByPath)
        .map((path) => path.replace(/\$$/, "*").replaceAll("$", ":"));"#,
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"Remove `history: createHashHistory()`:

```js
const router = createRouter({ routeTree, basepath: "__ROOT__" });
```"#;

pub const SWITCH: Switch = Switch { triggers: &["createHashHistory", "routeTree"], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    if !script.imports("@tanstack/") {
        return;
    }
    let router = script.all(Syntax::Call).find(|call| ["createRouter", "Router"].contains(&call.name()));
    if router.is_some() {
        switching.saw(Mode::RealByDefault);
    }
    let call_sites = switching.rename(script, "createHashHistory", "createBrowserHistory");
    let Some(call_site) = call_sites.first().filter(|_| switching.is_in_folder()) else { return };
    match router.and_then(|call| Some(call.argument(0)?.resolved())).filter(|it| it.is(Syntax::Object)) {
        Some(options) => {
            let base = switching.extend_base(Some(options), "basepath");
            switching.set(options, base.map(|base| ("basepath", format!("\"{base}\""))).as_slice());
        }
        None => switching.by_hand(*call_site, Obstacle::Folder),
    }
}
