//! Runs an engine in the browser: requests go to `fetch`, and pages to the extension's renderer.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Date, Function, Promise};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use url::Url;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::fetch::{Client, timer};
use super::{JsResult, to_js};
use crate::address::{is_internal, parse_address};
use crate::engine::credentials::Credentials;
use crate::engine::limits::RENDER_SECONDS;
use crate::engine::rendering::{NotRendered, RenderedPage, Rendering};
use crate::engine::watch::{Activity, Move, RenderRules, Watch};
use crate::engine::{Answer, Engine, Halt, Job, Next, Task, scope};

#[wasm_bindgen(typescript_custom_section)]
const RENDER: &str =
    "export type Render = (url: string, watch: PageWatch) => Promise<RenderedPage | NotRendered>;";

/// What the user allows for one run. None of it is saved.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Access {
    as_user: bool,
    allows_posts: bool,
    name: String,
    password: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SiteScope {
    origin: String,
    origins: Vec<String>,
    policy_sources: String,
    render_seconds: u32,
    /// For requests to `origin` alone.
    headers: Vec<(String, String)>,
}

fn scope_of(site: &Url, headers: &[(String, String)]) -> JsResult<SiteScope> {
    to_js(&SiteScope {
        origin: site.origin().ascii_serialization(),
        origins: scope::origins(site),
        policy_sources: scope::policy_sources(site).unwrap_or_else(|| "*".into()),
        render_seconds: RENDER_SECONDS,
        headers: headers.into(),
    })
}

#[wasm_bindgen(js_name = siteScope)]
pub fn site_scope(url: &str) -> JsResult<SiteScope> {
    scope_of(&parse_address(url)?, &[])
}

#[wasm_bindgen(js_name = isSameSite)]
pub fn is_same_site(one: &str, other: &str) -> bool {
    Url::parse(one).is_ok_and(|one| Url::parse(other).is_ok_and(|other| is_internal(&one, &other)))
}

#[wasm_bindgen]
pub struct PageWatch(Rc<RefCell<Watch>>);

#[wasm_bindgen]
impl PageWatch {
    pub fn next(&self, activity: Option<Ts<Activity>>, documents: u32) -> JsResult<Move> {
        let activity = activity.and_then(|activity| activity.to_rust().ok());
        to_js(&self.0.borrow_mut().next(activity, documents, Date::now()))
    }
}

/// The line to one site for one run. Making one ties the page to that site for life.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Driver {
    site: Url,
    credentials: Credentials,
    client: Client,
    rules: RenderRules,
    #[wasm_bindgen(readonly, js_name = asUser)]
    pub as_user: bool,
    /// Ends the wait of the loop in `drive`.
    wake: Rc<Cell<Option<Function>>>,
    waits_until: Rc<Cell<f64>>,
}

#[wasm_bindgen]
impl Driver {
    #[wasm_bindgen(constructor)]
    pub fn new(url: &str, access: Ts<Access>) -> Result<Self, JsError> {
        let (site, Access { as_user, allows_posts, name, password }) =
            (parse_address(url)?, access.to_rust()?);
        let mut credentials = Credentials::new(&site);
        if !name.is_empty() || !password.is_empty() {
            credentials.add_password(&name, &password);
        }
        let (client, rules) =
            (Client::new(&site, credentials.clone()), RenderRules::new(&site, allows_posts));
        Ok(Self {
            site,
            credentials,
            client,
            rules,
            as_user,
            wake: Rc::default(),
            waits_until: Rc::default(),
        })
    }

    pub fn scope(&self) -> JsResult<SiteScope> {
        scope_of(&self.site, self.credentials.headers_for(&self.site))
    }

    /// How long the pace keeps the next request waiting.
    #[wasm_bindgen(js_name = waitSeconds)]
    pub fn wait_seconds(&self) -> u32 {
        ((self.waits_until.get() - Date::now()) / 1000.0).round() as u32
    }

    /// Drops the requests under way. Close the renderer next, and the run ends.
    pub fn stop(&self) {
        self.client.stop();
        self.wake();
    }
}

impl Driver {
    /// Gives why the run ended early, if it did.
    pub(super) async fn drive<Work: Job + 'static>(
        &self,
        engine: &Rc<RefCell<Engine<Work>>>,
        render: &Function,
    ) -> Option<Halt> {
        loop {
            if self.client.is_stopped() {
                engine.borrow_mut().halt(Halt::Stopped);
            }
            let next = engine.borrow_mut().next(Date::now());
            let woken = || Promise::new(&mut |wake, _| self.wake.set(Some(wake)));
            let pause = match next {
                Next::Start(id, task) => {
                    let (driver, engine, render) = (self.clone(), Rc::clone(engine), render.clone());
                    spawn_local(async move {
                        let answer = driver.answer(task, &render).await;
                        if driver.client.is_stopped() {
                            engine.borrow_mut().halt(Halt::Stopped);
                        }
                        engine.borrow_mut().answer(id, answer, Date::now());
                        driver.wake();
                    });
                    continue;
                }
                Next::Wait(milliseconds) => {
                    self.waits_until.set(Date::now() + f64::from(milliseconds));
                    Promise::race(&Array::of2(&woken(), &timer(milliseconds)))
                }
                Next::Busy => woken(),
                Next::Halted(halt) => return Some(halt),
                Next::Finished => return None,
            };
            let _ = JsFuture::from(pause).await;
        }
    }

    fn wake(&self) {
        self.wake.take().map(|wake| wake.call0(&JsValue::NULL));
    }

    async fn answer(&self, task: Task, render: &Function) -> Answer {
        match task {
            Task::Fetch { url, body } => Answer::Fetched(self.client.get(&url, body).await),
            Task::Render { url, click } => Answer::Rendered(self.render(&url, click, render).await),
        }
    }

    async fn render(&self, url: &Url, click: Option<String>, render: &Function) -> Rendering {
        let watch = Rc::new(RefCell::new(self.rules.watch(click, Date::now())));
        let promise =
            render.call2(&JsValue::NULL, &url.as_str().into(), &PageWatch(Rc::clone(&watch)).into());
        let promise: Promise = promise.map_err(|_| NotRendered::Interrupted)?.unchecked_into();
        let result = JsFuture::from(promise).await.map_err(|_| NotRendered::Interrupted)?;
        if result.is_string() {
            return Err(Ts::<NotRendered>::new_unchecked(result).to_rust().unwrap_or(NotRendered::NotLoaded));
        }
        let page = Ts::<RenderedPage>::new_unchecked(result).to_rust().map_err(|_| NotRendered::NotLoaded)?;
        watch.borrow().finish(page)
    }
}
