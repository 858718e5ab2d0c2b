//! Also Nuxt 1 and 2, which set it up from their own config.

use super::syntax::{Script, Syntax};
use super::{Known, Switch, Switching, vue_router_0};

pub const KNOWN: Known = Known {
    title: "Vue Router 2 or 3",
    in_markup: |has| !has("data-v-app") && has("router-link-active") && !has("ng-version="),
    scripts: &["vue-router.js", "vue-router.min."],
    probe: "return paths(vueRouter().getRoutes?.() ?? vueRouter().options.routes);",
    words: WORDS,
    ..Known::DEFAULT
};

const WORDS: &str = r#"```js
const router = new VueRouter({ mode: "history", base: "__ROOT__", routes });
```

In Nuxt 2, these two options go under `router` in `nuxt.config.js`."#;

pub const SWITCH: Switch =
    Switch { triggers: &["vue-router", "VueRouter", "'hash'", "\"hash\""], edit, ..Switch::DEFAULT };

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    // Quasar passes on the mode from its config.
    if script.text.contains("VUE_ROUTER_MODE") {
        return;
    }
    for (call, _) in vue_router_0::constructions(script, switching).into_iter().filter(|(_, is_old)| !is_old)
    {
        switching.turn_on(call, ("mode", "hash", "\"history\""), "base");
    }
    if !switching.file_name().starts_with("nuxt.config.") {
        return;
    }
    for router in script.named(Syntax::Property, "router").filter_map(|router| router.value()) {
        if let Some(mode) = router.get("mode").filter(|mode| switching.is_hash(*mode, "hash")) {
            switching.replace_string(mode, "history");
            switching.set(router, switching.root_option(Some(router), "base").as_slice());
        }
    }
}
