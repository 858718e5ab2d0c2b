//! The router table: for each router, how it is recognised, how its routes are read, and its switch
//! to real paths, as words and as an edit.
//!
//! To add a router, write its file and give it a line in the table below.

mod detection;
mod running;
mod switch;
pub mod syntax;

mod angular;
mod angularjs;
mod backbone;
mod docsify;
mod ember;
mod flutter;
mod gwt;
mod home_made;
mod mithril;
mod navigo;
mod page_js;
mod react_router;
mod sammy;
mod svelte_spa_router;
mod tanstack_router;
mod vue_router_0;
mod vue_router_3;
mod vue_router_4;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use detection::{Detection, SeenIn, Sign, detect};
pub(crate) use detection::{add_signs, shows_a_router_of_bare_fragments};
pub use running::{Running, probe_source};
pub use switch::{Mode, Obstacle, Patch, Switch, Switching};

use crate::wording::name_of;

macro_rules! table {
    ($($variant:ident $stored_name:literal $file:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
        #[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
        pub enum Router {$(
            #[serde(rename = $stored_name)]
            #[cfg_attr(not(target_family = "wasm"), value(name = $stored_name))]
            $variant,
        )*}

        const COUNT: usize = [$($stored_name),*].len();

        pub const ROUTERS: [Known; COUNT] = [$(Known { router: Router::$variant, ..$file::KNOWN }),*];

        /// Apart from [`ROUTERS`], so that the wasm module, which edits no source, leaves this code out.
        pub const SWITCHES: [(Router, Switch); COUNT] = [$((Router::$variant, $file::SWITCH)),*];
    };
}

table! {
    Angularjs "angularjs" angularjs,
    Angular "angular" angular,
    VueRouter0 "vue-router-0" vue_router_0,
    VueRouter3 "vue-router-3" vue_router_3,
    VueRouter4 "vue-router-4" vue_router_4,
    ReactRouter "react-router" react_router,
    TanstackRouter "tanstack-router" tanstack_router,
    Backbone "backbone" backbone,
    Ember "ember" ember,
    Mithril "mithril" mithril,
    PageJs "page-js" page_js,
    Navigo "navigo" navigo,
    Docsify "docsify" docsify,
    SvelteSpaRouter "svelte-spa-router" svelte_spa_router,
    Sammy "sammy" sammy,
    Flutter "flutter" flutter,
    Gwt "gwt" gwt,
    HomeMade "home-made" home_made,
}

/// Whether a word stands inside one of the page's tags.
type HasMark<'a> = &'a dyn Fn(&str) -> bool;

pub struct Known {
    pub router: Router,
    pub title: &'static str,
    /// Whether the page's markup is that of this router's apps alone.
    in_markup: fn(HasMark<'_>) -> bool,
    /// What its script's file name starts with.
    scripts: &'static [&'static str],
    /// The body of a function in `probe.js` that gives the routes. It throws, or gives no list, if the
    /// router is not running.
    probe: &'static str,
    /// A route from the probe, written as `/phones/:id`.
    read_route: fn(&str) -> String,
    words: &'static str,
    needs_base: bool,
    reads_bare_fragments: bool,
}

impl Known {
    const DEFAULT: Self = Self {
        router: Router::HomeMade,
        title: "",
        in_markup: |_| false,
        scripts: &[],
        probe: "",
        read_route: str::to_owned,
        words: "",
        needs_base: false,
        reads_bare_fragments: false,
    };
}

impl Router {
    fn known(self) -> &'static Known {
        &ROUTERS[self as usize]
    }

    pub fn title(self) -> &'static str {
        self.known().title
    }

    /// How to switch it to real paths, in Markdown, with `__ROOT__`, `__BARE_ROOT__` and `__SITE__` to fill in.
    pub fn switch(self) -> &'static str {
        self.known().words
    }

    /// [`Self::switch`], naming the app's own AngularJS module if one of `signs` has it.
    pub fn switch_for(self, signs: &[Sign]) -> String {
        match signs.iter().find_map(|sign| sign.module.as_deref()) {
            Some(module) => self.switch().replace(angularjs::ANY_MODULE, &format!("module(\"{module}\")")),
            None => self.switch().into(),
        }
    }

    /// Whether it refuses to use real paths in a page with no `<base>`.
    pub fn needs_base(self) -> bool {
        self.known().needs_base
    }

    /// Whether a fragment like `#list` is a route to it, and not a section of the page.
    pub fn reads_bare_fragments(self) -> bool {
        self.known().reads_bare_fragments
    }

    pub fn named(name: &str) -> Option<Self> {
        ROUTERS.iter().map(|known| known.router).find(|router| name_of(router).eq_ignore_ascii_case(name))
    }
}
