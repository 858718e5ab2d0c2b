use super::syntax::{Node, Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known { title: "Home-made", words: WORDS, ..Known::DEFAULT };

const WORDS: &str = r#"Read the route from the path, listen for `popstate` in place of `hashchange`, and move with `pushState`.
`render` is your function that shows a route such as `/products`.

```js
const ROOT = "__ROOT__";

function hrefFor(route) {
  return ROOT + route.slice(1);
}

function startRouter(render) {
  const renderCurrent = () => render(`/${location.pathname.slice(ROOT.length).replace(/(index\.html|\/)$/, "")}`);
  addEventListener("popstate", renderCurrent);
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target], [download])");
    const isPlain = !(
      event.defaultPrevented ||
      event.metaKey ||
      event.ctrlKey ||
      event.shiftKey ||
      event.altKey
    );
    // Narrow this if other pages than the app's lie under ROOT.
    if (!isPlain || link?.origin !== location.origin || !link.pathname.startsWith(ROOT) || link.hash) return;
    event.preventDefault();
    history.pushState(null, "", link.href);
    renderCurrent();
  });
  renderCurrent();
}
```"#;

/// Hash routers with no entry of their own.
const LIBRARIES: [&str; 6] =
    ["director", "can/route", "history/hash", "hasher", "wouter/use-hash-location", "aurelia-router"];

pub const SWITCH: Switch = Switch {
    triggers: &[
        "hashchange",
        "popstate",
        "'director'",
        "\"director\"",
        "hasher",
        "use-hash-location",
        "aurelia-router",
        "history/hash",
        "can.route",
        "can/route",
        "HashRouter",
        "'hash'",
        "\"hash\"",
    ],
    edit,
    ..Switch::DEFAULT
};

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let nodes = || script.top().descendants().filter(|node| node.is(Syntax::Name) || node.is(Syntax::Quoted));
    let listener = |event: &str| nodes().find(|node| node.name().trim_start_matches("on") == event);
    let library = nodes().find(|node| LIBRARIES.contains(&node.name()) && node.names_a_module());
    let library = library.or_else(|| script.top().descendants().find(|node| sets_up_hash_routes(*node)));
    // A library that can do either listens for both events.
    if let Some(sign) = listener("hashchange").or(library) {
        switching.saw(Mode::HashByDefault);
        switching.obstacles.push((sign.range().start, Obstacle::NoSwitch));
    } else if listener("popstate").is_some() && listener("pathname").is_some() {
        switching.saw(Mode::RealPaths);
    }
}

fn sets_up_hash_routes(node: Node<'_>) -> bool {
    match (node.syntax(), node.name()) {
        (Syntax::Call, "route") => node.owner() == "can",
        // Solid, dva and others use React Router's name.
        (Syntax::Name, "HashRouter") => {
            node.inside(Syntax::ImportName).is_some() && !node.script().imports("react-router")
        }
        // The configs of Umi and SvelteKit.
        (Syntax::Property, "history" | "router") => node.value().is_some_and(|value| {
            let mode = value.property("type").and_then(Node::value).unwrap_or(value);
            mode.string() == Some("hash")
        }),
        _ => false,
    }
}
