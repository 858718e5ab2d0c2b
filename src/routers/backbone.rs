use super::syntax::{Script, Syntax};
use super::{Known, Mode, Switch, Switching};
use crate::address::{after_mark, has_hash_bang};

pub const KNOWN: Known = Known {
    title: "Backbone",
    scripts: &["backbone.", "backbone-min."],
    probe: "return page.Backbone.History.started && page.Backbone.history.handlers.map(({ route }) => route.source);",
    read_route,
    words: WORDS,
    reads_bare_fragments: true,
    ..Known::DEFAULT
};

const WORDS: &str = r#"Drop the `!` or `!/` from the start of each route, and start the history with:

```js
Backbone.history.start({ pushState: true, root: "__ROOT__" });
```

A plain link now loads the page again. To avoid that, call `router.navigate(path, { trigger: true })` on a click."#;

/// Backbone keeps only the regular expression that it made of a route.
fn read_route(source: &str) -> String {
    let route = source.strip_prefix('^').and_then(|rest| rest.strip_suffix(r"(?:\?([\s\S]*))?$"));
    let Some(route) = route else { return String::new() };
    let route = route.replace('\\', "").replace("([^?]*?)", "*");
    let mut parts = route.split("([^/?]+)");
    let first = format!("/{}", after_mark(parts.next().unwrap_or_default()));
    parts.zip(1..).fold(first, |route, (part, number)| format!("{route}:id{number}{part}"))
}

pub const SWITCH: Switch = Switch {
    triggers: &["history.start", "Router.extend", "Backbone.Router", "navigate('!", "navigate(\"!"],
    edit,
    unparsed_signs: &[("pushState: true", Mode::RealPaths), ("Backbone.history.start", Mode::HashByDefault)],
    ..Switch::DEFAULT
};

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    for call in script.named(Syntax::Call, "start").filter(|call| call.owner() == "history") {
        if script.text.contains("Backbone") || script.imports("backbone") {
            switching.turn_on(call, ("pushState", "false", "true"), "root");
        }
    }
    let tables = script.all(Syntax::Property).filter(|table| ["routes", "appRoutes"].contains(&table.name()));
    let keys = tables.filter_map(|table| table.value()).filter(|table| table.is(Syntax::Object));
    let keys = keys.flat_map(|table| table.children()).filter_map(|route| route.child(0));
    let calls = |name| script.named(Syntax::Call, name).filter_map(|call| call.argument(0));
    let declared: Vec<_> = keys.chain(calls("route").filter(|route| route.string().is_some())).collect();
    switching.routes.extend(declared.iter().map(|route| format!("/{}", after_mark(route.name()))));

    for route in declared.into_iter().chain(calls("navigate")) {
        // The first string of `"!/users/" + id`.
        let first =
            std::iter::successors(Some(route), |sum| sum.child(0).filter(|_| sum.is(Syntax::Sum))).last();
        if let Some((first, text)) = first.and_then(|first| Some((first, first.string()?)))
            && has_hash_bang(&format!("#{text}"))
        {
            switching.replace_string(first, after_mark(text));
        }
    }
}
