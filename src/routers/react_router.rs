//! Versions 4 to 7, and the `history` package that the older ones can be given.

use super::syntax::{Node, Script, Syntax};
use super::{Known, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "React Router",
    in_markup: |has| has("data-discover="),
    scripts: &["react-router"],
    probe: PROBE,
    words: WORDS,
    ..Known::DEFAULT
};

const PROBE: &str = r#"
    const all = reactProps();
    const table = all.find((props) => props.router?.routes?.length && props.router.createHref)?.router.routes;
    if (table) return paths(table);
    const hasHistory = all.some((props) => (props.history ?? props.navigator)?.createHref);
    const routesIn = (children) =>
      [children].flat(9).flatMap((child) => {
        const { path, children } = child?.props ?? {};
        return [path].flat().filter((one) => typeof one === "string").map((path) => ({ path, children: routesIn(children) }));
      });
    const declared = all.flatMap((props) => (props.path ? [] : routesIn(props.children)));
    return (hasHistory || page.__reactRouterVersion) && paths(declared.filter(({ path }) => path.startsWith("/")));"#;

const WORDS: &str = r#"Replace `HashRouter` with `BrowserRouter`, or `createHashRouter` with `createBrowserRouter`, and drop
`hashType="hashbang"`:

```jsx
<BrowserRouter basename="__BARE_ROOT__">…</BrowserRouter>;
// or: createBrowserRouter(routes, { basename: "__BARE_ROOT__" })
```"#;

pub const SWITCH: Switch = Switch {
    triggers: &["HashRouter", "BrowserRouter", "createHashHistory", "createBrowserHistory", "hashHistory"],
    edit,
    ..Switch::DEFAULT
};

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    if script.imports("react-router") || script.text.contains("ReactRouter") {
        for call_site in switching.rename(script, "HashRouter", "BrowserRouter") {
            component(call_site, switching);
        }
        for call_site in switching.rename(script, "createHashRouter", "createBrowserRouter") {
            call(call_site, 1, switching);
        }
        // Versions 2 and 3 have a ready-made history, which takes no base.
        for used in switching.rename(script, "hashHistory", "browserHistory") {
            if switching.is_in_folder() {
                switching.by_hand(used, Obstacle::Folder);
            }
        }
    }
    if script.imports("history") && !script.imports("@tanstack/") {
        for call_site in switching.rename(script, "createHashHistory", "createBrowserHistory") {
            // Version 5 leaves the base to the router that it is given to.
            match switching.is_in_folder() && (switching.version)("history").is_some_and(|major| major >= 5) {
                true => switching.by_hand(call_site, Obstacle::Folder),
                false => call(call_site, 0, switching),
            }
        }
    }
}

fn component(call_site: Node<'_>, switching: &mut Switching<'_>) {
    if let Some(name) = call_site.child(0).filter(|_| call_site.is(Syntax::OpeningTag)) {
        call_site.property("hashType").into_iter().for_each(|option| switching.remove(option));
        if let Some(base) = switching.extend_base(Some(call_site), "basename") {
            let end = name.range().end;
            switching.patches.push(super::Patch::insert(end, format!(" basename=\"{base}\"")));
        }
    } else if let Some(element) = call_site.inside(Syntax::Call).filter(|call| call.name() == "createElement")
    {
        match element.argument(1).filter(|props| props.text() == "null") {
            Some(null) if switching.is_in_folder() => {
                switching.replace(null, &format!("{{ basename: \"{}\" }}", switching.bare_root()));
            }
            Some(_) => {}
            None => call(element, 1, switching),
        }
    } else if switching.is_in_folder() {
        switching.by_hand(call_site, Obstacle::Folder);
    }
}

fn call(call_site: Node<'_>, options_at: usize, switching: &mut Switching<'_>) {
    let options = call_site.argument(options_at).map(Node::resolved);
    let is_in_sight = call_site.is(Syntax::Call) && options.is_none_or(|options| options.is(Syntax::Object));
    if !is_in_sight {
        if switching.is_in_folder() {
            switching.by_hand(call_site, Obstacle::Folder);
        }
        return;
    }
    let hash_type = options.and_then(|options| options.property("hashType"));
    let base = switching.extend_base(options, "basename").map(|base| format!("\"{base}\""));
    match (hash_type, base) {
        (Some(option), Some(base)) => switching.replace(option, &format!("basename: {base}")),
        (Some(option), None) => switching.remove_option(option),
        (None, base) => {
            switching.set_options(call_site, options, base.map(|base| ("basename", base)).as_slice())
        }
    }
}
