use super::syntax::{Node, Script, Syntax};
use super::{Known, Mode, Obstacle, Patch, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "Navigo",
    in_markup: |has| has("data-navigo"),
    scripts: &["navigo."],
    probe: r#"return typeof page.Navigo === "function" && [];"#,
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"In Navigo 8, drop `hash: true`, and give the home screen its path: in a folder, `router.on(showHome)` never
matches.

```js
const router = new Navigo("__ROOT__");
router.on("/", showHome);
```

Before Navigo 8, drop the second and third arguments, and give the root as a full address:

```js
const router = new Navigo(location.origin + "__BARE_ROOT__");
```"#;

pub const SWITCH: Switch = Switch { triggers: &["Navigo", "navigo"], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let names = script.names_for("navigo", "Navigo");
    for call in script.all(Syntax::Call).filter(|call| names.contains(&call.name())) {
        match (call.argument(0), call.argument(1).map(Node::resolved)) {
            (Some(root), Some(options)) if options.is(Syntax::Object) => version_8(root, options, switching),
            (Some(root), Some(uses_hash)) if switching.is_hash(uses_hash, "true") => {
                let last = call.value().unwrap_or(root);
                switching.replace(root, &format!("location.origin + \"{}\"", switching.root));
                switching
                    .patches
                    .push(Patch { range: root.range().end..last.range().end, text: String::new() });
            }
            _ => switching.saw(Mode::RealPaths),
        }
    }
}

fn version_8(root: Node<'_>, options: Node<'_>, switching: &mut Switching<'_>) {
    let option = options.property("hash");
    let Some((option, value)) = option.zip(options.get("hash")) else {
        return switching.saw(Mode::RealPaths);
    };
    if !switching.is_hash(value, "true") {
        return;
    }
    switching.remove_option(option);
    // In hash mode the root is part of the route.
    match root.resolved().string().map(|inner| inner.trim_matches('/')) {
        _ if !switching.is_in_folder() => return,
        Some(inner) => switching.replace(root, &format!("\"{}{inner}\"", switching.root)),
        None => switching.by_hand(root, Obstacle::Folder),
    }
    let handlers = root.script().named(Syntax::Call, "on").filter_map(|call| call.argument(0));
    let is_function = |handler: &Node<'_>| {
        handler.resolved().is(Syntax::Function)
            || root.script().named(Syntax::Function, handler.text()).count() > 0
    };
    handlers.filter(is_function).for_each(|home| switching.insert_before(home, "\"/\", "));
}
