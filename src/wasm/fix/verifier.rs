use std::cell::{Cell, RefCell};

use foldhash::HashMap;
use js_sys::{Date, Function, Promise};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::editor::MapEditor;
use crate::engine::rendering::Rendering;
use crate::engine::response::{Failure, Fetched};
use crate::engine::screen::Screen;
use crate::map::limits::{VERIFY_BACK_OFF_SECONDS, VERIFY_PAUSE_MS};
use crate::map::{Lookup, RouteMap, Row};
use crate::verify::{Evidence, Rivals, RouteResult, Seen, Sight, Verification, old_address, plan};
use crate::wasm::fetch::{Body, Client, sleep};
use crate::wasm::{JsResult, to_js};

/// One run of Verify, on the map as it was at the start.
#[wasm_bindgen]
pub struct Verifier {
    map: RouteMap,
    client: Client,
    draw: Function,
    walked: HashMap<String, Screen>,
    is_stopped: Cell<bool>,
    /// When the next address may be asked for.
    next_turn: Cell<f64>,
    csv: RefCell<String>,
}

#[wasm_bindgen]
impl Verifier {
    #[wasm_bindgen(constructor)]
    pub fn new(
        editor: &MapEditor,
        #[wasm_bindgen(unchecked_param_type = "(url: string) => Promise<Rendering>")] draw: Function,
    ) -> Self {
        Self {
            map: editor.map.clone(),
            client: Client::new(&editor.map.address("/")),
            draw,
            walked: HashMap::default(),
            is_stopped: Cell::default(),
            next_turn: Cell::default(),
            csv: RefCell::default(),
        }
    }

    /// Says what an old address drew in a site audit.
    pub fn expect(&mut self, old: &str, screen: Ts<Screen>) -> Result<(), JsError> {
        let screen = screen.to_rust()?;
        self.walked.extend(self.map.key_for(old).map(|key| (key, screen)));
        Ok(())
    }

    /// Routes that a stop leaves unchecked are unknown.
    pub async fn run(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(result: RouteResult, total: number) => void")]
        report: Function,
    ) -> JsResult<Verification> {
        let (plan, lookup) = (plan(&self.map), self.map.lookup());
        let mut rivals = None;
        let mut results = Vec::new();
        for &(row, obstacle) in &plan {
            let checked = match obstacle {
                Some(why) => Some(RouteResult::unchecked(row, why)),
                None if self.is_stopped.get() => None,
                None => Some(self.check(row, &lookup, &mut rivals).await).filter(|_| !self.is_stopped.get()),
            };
            if let Some(result) = &checked {
                let _ = report.call2(&JsValue::NULL, &to_js(result)?.into(), &plan.len().into());
            }
            results
                .push(checked.unwrap_or_else(|| RouteResult::unchecked(row, &Failure::Stopped.to_string())));
        }
        let verification = Verification::new(&self.map, results);
        self.csv.replace(verification.to_csv());
        to_js(&verification)
    }

    pub fn stop(&self) {
        self.is_stopped.set(true);
        self.client.stop();
    }

    /// The finished run's results.
    pub fn csv(&self) -> String {
        self.csv.borrow().clone()
    }
}

impl Verifier {
    /// `rivals` holds those of the last route, with the page that they are for.
    async fn check(
        &self,
        row: &Row,
        lookup: &Lookup<'_>,
        rivals: &mut Option<(String, Rivals)>,
    ) -> RouteResult {
        let root = self.map.root().as_str();
        let home = if row.target().starts_with('/') { root } else { row.page() };
        let answer = self.fetch(&row.path).await;
        let (_, rivals) = match rivals.take().filter(|(page, _)| page == home) {
            Some(known) => rivals.insert(known),
            None => {
                let (first, made_up) = (self.see(home, lookup).await, format!("{root}{}", Rivals::MADE_UP));
                let (made_up, home_again) = (self.see(&made_up, lookup).await, self.see(home, lookup).await);
                rivals.insert((home.into(), Rivals { home: first, home_again, made_up }))
            }
        };
        let (real, old) = match &answer {
            Err(failure @ (Failure::TimedOut | Failure::Unreachable)) => {
                (Err(failure.to_string()), Err(failure.to_string()))
            }
            Ok(answer) if answer.is_busy() => (Err(BUSY.into()), Err(BUSY.into())),
            _ => (self.see(&row.path, lookup).await, self.see(&old_address(row), lookup).await),
        };
        let walked = self.walked.get(&row.key);
        RouteResult::judge(&Evidence {
            map: &self.map,
            row,
            answer: &answer,
            real: &real,
            old: &old,
            rivals,
            walked,
        })
    }

    async fn wait_for_turn(&self) {
        while !self.is_stopped.get() && Date::now() < self.next_turn.get() {
            sleep(((self.next_turn.get() - Date::now()) as u32).min(VERIFY_PAUSE_MS)).await;
        }
        self.next_turn.set(Date::now() + f64::from(VERIFY_PAUSE_MS));
    }

    async fn fetch(&self, path: &str) -> Fetched {
        let mut may_retry = true;
        loop {
            self.wait_for_turn().await;
            let answer = self.client.get(&self.map.address(path), Body::None).await?;
            if answer.is_busy() {
                let seconds = answer.retry_after_seconds.unwrap_or(5).clamp(1, VERIFY_BACK_OFF_SECONDS);
                self.next_turn.set(Date::now() + f64::from(seconds * 1000));
            }
            if !answer.is_busy() || !std::mem::take(&mut may_retry) {
                return Ok(answer);
            }
        }
    }

    async fn see(&self, path: &str, lookup: &Lookup<'_>) -> Sight {
        self.wait_for_turn().await;
        let stopped = |_| Failure::Stopped.to_string();
        let promise =
            self.draw.call1(&JsValue::NULL, &self.map.address(path).as_str().into()).map_err(stopped)?;
        let rendering = JsFuture::from(promise.unchecked_into::<Promise>()).await.map_err(stopped)?;
        let rendering =
            Ts::<Rendering>::new_unchecked(rendering).to_rust().map_err(|error| error.to_string())?;
        Seen::of(rendering, &self.map, lookup)
    }
}

const BUSY: &str = "The server is busy, so it was not asked again.";
