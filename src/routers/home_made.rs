use super::{Known, Switch};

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

pub const SWITCH: Switch = Switch::DEFAULT;
