//! Also version 5, and Nuxt 3 and Quasar, which set it up from their own config.

use super::syntax::{Node, Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "Vue Router 4 or 5",
    in_markup: |has| has("data-v-app") && has("router-link-active"),
    scripts: &["vue-router.global."],
    probe: "const app = elements.find((element) => element?.__vue_app__).__vue_app__;
        const routes = app.config.globalProperties.$router.getRoutes();
        return routes.filter((route) => !route.redirect).map((route) => route.path);",
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"Replace `createWebHashHistory()`:

```js
const router = createRouter({ history: createWebHistory("__ROOT__"), routes });
```

In Nuxt, remove `hashMode` and set `app.baseURL`. In Quasar, set `vueRouterMode: "history"` and `publicPath`."#;

pub const SWITCH: Switch = Switch {
    triggers: &["createWebH", "hashMode", "vueRouterMode"],
    config_file: Some("quasar.conf"),
    edit,
    ..Switch::DEFAULT
};

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    match switching.file_name().split('.').collect::<Vec<_>>()[..] {
        ["quasar", "conf" | "config", _] => quasar(script, switching),
        ["nuxt", "config", _] | ["router", "options", _] => nuxt(script, switching),
        _ => {}
    }
    // A router file may overrule the config.
    if switching.mode == Some(Mode::RealPaths) {
        switching.mode = Some(Mode::RealByDefault);
    }
    // Quasar's own router file names both kinds of history, and its config picks one.
    if script.text.contains("VUE_ROUTER_MODE") {
        return;
    }
    for call_site in switching.rename(script, "createWebHashHistory", "createWebHistory") {
        let root = switching.root;
        match call_site.argument(0).filter(|_| call_site.is(Syntax::Call)) {
            Some(base) if base.string().is_some() => switching.replace_string(base, root),
            // The bundler's base, which becomes the root.
            Some(base) if base.name() == "BASE_URL" => {}
            Some(base) => switching.by_hand(base, Obstacle::Folder),
            None if !switching.is_in_folder() => {}
            None if call_site.is(Syntax::Call) => switching.add_argument(call_site, &format!("\"{root}\"")),
            None => switching.by_hand(call_site, Obstacle::Folder),
        }
    }
}

fn quasar(script: &Script<'_>, switching: &mut Switching<'_>) {
    if script.named(Syntax::Property, "vueRouterMode").next().is_none() {
        switching.saw(Mode::HashByDefault);
        let mut builds = script.named(Syntax::Property, "build").filter_map(Node::value);
        let Some(build) = builds.find(|build| build.is(Syntax::Object)) else {
            return switching.obstacles.push((script.top().range().start, Obstacle::ComputedMode));
        };
        let mode = ("vueRouterMode", "\"history\"".into());
        let options: Vec<_> =
            [mode].into_iter().chain(switching.root_option(Some(build), "publicPath")).collect();
        return switching.set(build, &options);
    }
    for option in script.named(Syntax::Property, "vueRouterMode") {
        let (Some(mode), Some(build)) = (option.value(), option.parent()) else { continue };
        if switching.is_hash(mode, "hash") {
            switching.replace_string(mode, "history");
            switching.set(build, switching.root_option(Some(build), "publicPath").as_slice());
        }
    }
}

fn nuxt(script: &Script<'_>, switching: &mut Switching<'_>) {
    for option in script.named(Syntax::Property, "hashMode") {
        let Some(mode) = option.value().filter(|mode| switching.is_hash(*mode, "true")) else { continue };
        switching.replace(mode, "false");
        let is_router = |node: &Node<'_>| node.is(Syntax::Property) && node.name() == "router";
        let Some(config) = option.ancestors().find(is_router).and_then(Node::parent) else { continue };
        match (config.get("app"), switching.root_option(config.get("app"), "baseURL")) {
            (_, None) => {}
            (Some(app), Some(base)) if app.is(Syntax::Object) => switching.set(app, &[base]),
            (Some(app), Some(_)) => switching.by_hand(app, Obstacle::Folder),
            (None, Some((key, root))) => switching.set(config, &[("app", format!("{{ {key}: {root} }}"))]),
        }
    }
}
