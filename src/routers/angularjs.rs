//! With ngRoute or ui-router, which share `$location`.

use super::syntax::{Node, Script, Syntax};
use super::{Known, Mode, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "AngularJS 1.x",
    in_markup: |has| has("ng-app") || has("ng-scope"),
    scripts: &["angular.", "angular-route.", "angular-ui-router."],
    probe: PROBE,
    words: WORDS,
    needs_base: true,
    ..Known::DEFAULT
};

const PROBE: &str = r#"
    const start = document.querySelector("[ng-app], [data-ng-app], .ng-scope") ?? document;
    const injector = page.angular.element(start).injector();
    const routes = injector.has("$route") ? injector.get("$route").routes : {};
    const states = injector.has("$state") ? injector.get("$state").get() : [];
    const pathOf = (state) => {
      const parent = state.parent?.name ?? state.parent ?? state.name.split(".").slice(0, -1).join(".");
      const own = typeof state.url === "string" ? state.url.split("?")[0].replace(/\{(\w+)[^}]*\}/g, ":$1") : "";
      const above = parent && !own.startsWith("^") && states.find(({ name }) => name === parent);
      return (above ? pathOf(above) : "") + own.replace(/^\^/, "");
    };
    return [
      ...Object.keys(routes).filter((path) => !routes[path].redirectTo),
      ...states.filter((state) => state.url !== undefined && !state.abstract && !state.redirectTo).map(pathOf),
    ];"#;

/// Every app loads `ng`, so the words work where the app's own module is not known.
pub const ANY_MODULE: &str = r#"module("ng")"#;

const WORDS: &str = r#"Add this to the app's scripts. If the app sets `hashPrefix`, keep that.

```js
angular.module("ng").config([
  "$locationProvider",
  function ($locationProvider) {
    $locationProvider.html5Mode(true);
  },
]);
```

AngularJS now takes every click on a link under `__ROOT__`. Give `target="_self"` to the links that the server
answers, such as a sign-in or a download."#;

pub fn is_plain_module(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-".contains(&b))
}

pub fn module_in(markup: &[u8]) -> Option<String> {
    memchr::memmem::find_iter(markup, "ng-app=").find_map(|at| {
        let value = &markup[at + "ng-app=".len()..];
        let value = value.strip_prefix(b"\"").or(value.strip_prefix(b"'")).unwrap_or(value);
        let name = value[..value.len().min(128)].split(|b| b"\"'> \t\r\n".contains(b)).next()?;
        str::from_utf8(name).ok().filter(|name| is_plain_module(name)).map(Into::into)
    })
}

const PROVIDERS: [&str; 3] = ["$routeProvider", "$urlRouterProvider", "$stateProvider"];
const MODULES: [&str; 2] = ["ngRoute", "ui.router"];

pub const SWITCH: Switch = Switch {
    triggers: &["$locationProvider", PROVIDERS[0], PROVIDERS[1], PROVIDERS[2], MODULES[0], MODULES[1]],
    edit,
    unparsed_signs: &[
        ("html5Mode(true", Mode::RealPaths),
        ("html5Mode true", Mode::RealPaths),
        (PROVIDERS[0], Mode::HashByDefault),
        (PROVIDERS[1], Mode::HashByDefault),
    ],
    takes_every_link: true,
    ..Switch::DEFAULT
};

const CONFIG: &str =
    r#".config(["$locationProvider", function ($locationProvider) { $locationProvider.html5Mode(true); }])"#;

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    let declared = script.named(Syntax::Call, "when").filter_map(|call| call.argument(0));
    let states = script.named(Syntax::Call, "state").filter_map(|call| call.value()?.get("url"));
    switching.routes.extend(declared.chain(states).filter_map(Node::string).map(Into::into));

    for argument in script.named(Syntax::Call, "html5Mode").filter_map(|call| call.argument(0)) {
        let argument = argument.resolved();
        let enabled = if argument.is(Syntax::Object) { argument.get("enabled") } else { Some(argument) };
        if let Some(enabled) = enabled.filter(|enabled| switching.is_hash(*enabled, "false")) {
            switching.replace(enabled, "true");
        }
    }
    if switching.mode.is_some() {
        return;
    }
    let provider = script.named(Syntax::Call, "hashPrefix").find_map(|call| call.child(0)?.child(0));
    if let Some(provider) = provider {
        switching.insert_after(provider, ".html5Mode(true)");
    } else if let Some(module) = module_with_routes(script) {
        switching.insert_after(module, CONFIG);
    } else {
        return;
    }
    switching.saw(Mode::HashByDefault);
}

/// A call that gives a module which uses the router, so that `.config` can follow it.
fn module_with_routes<'s>(script: &'s Script<'s>) -> Option<Node<'s>> {
    let mentions = |node: Node<'_>, names: &[&str]| node.descendants().any(|it| names.contains(&it.name()));
    let needs_the_router = |call: &Node<'_>| {
        call.owner() == "angular"
            && call.argument(1).is_some_and(|needs| mentions(needs.resolved(), &MODULES))
    };
    let sets_routes = |call: &Node<'_>| call.argument(0).is_some() && mentions(script.top(), &PROVIDERS);
    let module = script.named(Syntax::Call, "module").find(needs_the_router);
    module.or_else(|| {
        let is_a_modules = |call: &Node<'_>| !["require", "requirejs", "System"].contains(&call.owner());
        script.named(Syntax::Call, "config").filter(is_a_modules).find(sets_routes)
    })
}
