use super::syntax::{Script, Syntax};
use super::{Known, Mode, Obstacle, Switch, Switching};

pub const KNOWN: Known = Known {
    title: "Angular",
    in_markup: |has| has("ng-version="),
    probe: r#"return document.querySelector("[ng-version]") && [];"#,
    words: WORDS,
    needs_base: true,
    ..Known::DEFAULT
};

const WORDS: &str = "\
Remove `useHash: true` from `RouterModule.forRoot`, `withHashLocation()` from `provideRouter`, and any
provider of `HashLocationStrategy`:

```ts
RouterModule.forRoot(routes); // or: provideRouter(routes)
```";

pub const SWITCH: Switch = Switch {
    triggers: &["useHash", "HashLocation", "RouterModule.forRoot", "provideRouter"],
    edit,
    ..Switch::DEFAULT
};

fn edit(script: &Script<'_>, switching: &mut Switching<'_>) {
    if !script.imports("angular") && (switching.version)("@angular/router").is_none() {
        return;
    }
    if script.all(Syntax::Call).any(|call| call.name() == "provideRouter" || call.owner() == "RouterModule") {
        switching.saw(Mode::RealByDefault);
    }
    for option in script.named(Syntax::Property, "useHash") {
        if option.value().is_some_and(|value| switching.is_hash(value.resolved(), "true")) {
            switching.remove_option(option);
        }
    }
    for import in script.all(Syntax::ImportName) {
        let (Some(export), Some(local)) = (import.child(0), import.value()) else { continue };
        if export.text() != "withHashLocation" {
            continue;
        }
        switching.remove(import);
        for call in script.named(Syntax::Call, local.text()) {
            switching.saw(Mode::Hash);
            match call.inside(Syntax::Call).or(call.inside(Syntax::Array)) {
                Some(_) => switching.remove(call),
                None => switching.by_hand(call, Obstacle::ComputedMode),
            }
        }
    }
    switching.rename(script, "HashLocationStrategy", "PathLocationStrategy");
}
