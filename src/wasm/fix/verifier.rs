//! Verify, and the baseline that it compares with.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Date, Function};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::editor::MapEditor;
use crate::engine::Engine;
use crate::site::saved::{Record, file};
use crate::verify::limits::RECENT_DAYS;
use crate::verify::{self, Retake, Verification, Verify};
use crate::wasm::audit::SiteAudit;
use crate::wasm::site::Driver;
use crate::wasm::{JsResult, to_js};
use crate::wording::{count, moment};

const DAY_MS: f64 = 86_400_000.0;

/// One run of Verify, on the map as it was at the start.
#[wasm_bindgen]
pub struct Verifier(Rc<RefCell<Engine<Verify>>>);

#[derive(Serialize, Tsify)]
pub struct VerifyOutput {
    shown: Verification,
    /// With nothing of the user's own screens, as are the three texts.
    shared: Verification,
    json: String,
    csv: String,
    markdown: String,
    /// Why the run ended early.
    #[tsify(type = "string | null")]
    halt: Option<String>,
}

#[wasm_bindgen]
impl Verifier {
    /// It keeps to the pace that the baseline was recorded at.
    pub fn against(
        url: &str,
        editor: &MapEditor,
        driver: &Driver,
        baseline: &SiteAudit,
    ) -> Result<Self, JsError> {
        let audit = baseline.audit();
        let engine = Verify::start(
            url,
            editor.map().clone(),
            Some(&audit),
            audit.header.settings.pace,
            driver.as_user,
        )?;
        Ok(Self(Rc::new(RefCell::new(engine))))
    }

    #[wasm_bindgen(js_name = withNoBaseline)]
    pub fn with_no_baseline(url: &str, editor: &MapEditor, driver: &Driver) -> Result<Self, JsError> {
        let engine = Verify::start(url, editor.map().clone(), None, Default::default(), driver.as_user)?;
        Ok(Self(Rc::new(RefCell::new(engine))))
    }

    pub async fn run(
        &self,
        driver: &Driver,
        #[wasm_bindgen(unchecked_param_type = "Render")] render: Function,
    ) -> JsResult<VerifyOutput> {
        let halt = driver.drive(&self.0, &render).await.map(|halt| halt.to_string());
        let shown = self.0.borrow().job.verification();
        let shared = shown.clone().shareable();
        let (json, csv, markdown) = (shared.to_json(), shared.to_csv(), shared.to_markdown());
        to_js(&VerifyOutput { shown, shared, json, csv, markdown, halt })
    }

    /// How many questions are answered, and how many are known.
    pub fn progress(&self) -> Vec<usize> {
        self.0.borrow().job.progress().into()
    }
}

#[wasm_bindgen]
pub struct BaselineChoice(verify::BaselineChoice);

#[wasm_bindgen]
impl BaselineChoice {
    #[wasm_bindgen(constructor)]
    pub fn new(as_user: bool) -> Self {
        Self(verify::BaselineChoice::new(as_user))
    }

    /// Give a site's audits the oldest first. The last that this accepts is the baseline.
    pub fn offer(&mut self, audit: &SiteAudit) -> bool {
        self.0.offer(&audit.audit())
    }
}

#[derive(Serialize, Tsify)]
pub struct BaselineView {
    summary: String,
    /// Why to record again, if the site has not moved.
    gaps: Vec<String>,
}

#[wasm_bindgen(js_name = baselineView)]
pub fn baseline_view(baseline: &SiteAudit, editor: &MapEditor) -> JsResult<BaselineView> {
    let audit = baseline.audit();
    let header = &audit.header;
    let unrecorded = Retake::unrecorded(&audit, editor.map()).len() as u64;
    let is_old = Date::now() - Date::parse(&header.started) > f64::from(RECENT_DAYS) * DAY_MS;
    let gaps = [
        (is_old, format!("It is more than {} old.", count(RECENT_DAYS, "day"))),
        (!header.is_finished, "It was stopped before its end.".into()),
        (unrecorded > 0, format!("It lacks {} of the map.", count(unrecorded, "route"))),
    ];
    let visitor = if header.walked_as_user { ", signed in" } else { "" };
    to_js(&BaselineView {
        summary: format!(
            "Recorded on {}{visitor}: {}.",
            moment(&header.started),
            count(header.reach.as_ref().map_or(header.progress.screens, |reach| reach.screens), "screen")
        ),
        gaps: gaps.into_iter().filter(|(holds, _)| *holds).map(|(_, gap)| gap).collect(),
    })
}

/// Renders the map's routes that no link led the audit to. Gives their records as a batch.
#[wasm_bindgen(js_name = recordUnlinked, unchecked_return_type = "Promise<string>")]
pub fn record_unlinked(
    audit: &SiteAudit,
    editor: &MapEditor,
    driver: &Driver,
    #[wasm_bindgen(unchecked_param_type = "Render")] render: Function,
) -> js_sys::Promise {
    let (audit, driver) = (audit.audit(), driver.clone());
    // Not an async function, which would keep the map from being edited until its end.
    let engine = Rc::new(RefCell::new(Retake::unlinked(&audit, editor.map())));
    wasm_bindgen_futures::future_to_promise(async move {
        driver.drive(&engine, &render).await;
        let records: Vec<_> = engine.borrow().job.records.iter().map(Record::to_json).collect();
        Ok(file::batch(&records).into())
    })
}
