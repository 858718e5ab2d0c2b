//! What the popup needs: one tab's check, the advice and the exports.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsResult, from_js_as_json, to_js};
use crate::advice::glossary::{self, Term};
use crate::advice::{Advice, highlight};
use crate::page::tab::{Served, Snapshot, check_tab};
use crate::report::{Page, Report};
use crate::{formats, limits};

#[derive(Serialize, Tsify)]
pub struct Advised {
    report: Report,
    advice: Advice,
}

/// The advice comes with the report, as sending a long report back for it would slow the first paint.
impl Advised {
    pub(super) fn now(pages: Vec<Page>) -> Self {
        let report =
            Report { date: Some(js_sys::Date::new_0().to_iso_string().into()), ..Report::new(pages) };
        Self { advice: Advice::of(&report), report }
    }
}

fn page_of(
    snapshot: Ts<Snapshot>,
    served: Option<Ts<Served>>,
    root: Option<String>,
) -> Result<Page, JsError> {
    let served = served.map(|served| served.to_rust()).transpose()?;
    Ok(check_tab(&snapshot.to_rust()?, served.as_ref(), root.as_deref())?)
}

/// Leave `served` out where only the live DOM is wanted.
#[wasm_bindgen(js_name = checkTab)]
pub fn check(snapshot: Ts<Snapshot>, served: Option<Ts<Served>>, root: Option<String>) -> JsResult<Report> {
    to_js(&Report::new(vec![page_of(snapshot, served, root)?]))
}

#[wasm_bindgen(js_name = adviseOnTab)]
pub fn advise_on_tab(snapshot: Ts<Snapshot>, served: Ts<Served>, root: Option<String>) -> JsResult<Advised> {
    to_js(&Advised::now(vec![page_of(snapshot, Some(served), root)?]))
}

#[wasm_bindgen(js_name = reportCsv)]
pub fn report_csv(report: Ts<Report>) -> Result<String, JsError> {
    Ok(formats::csv::render(&from_js_as_json(report)?))
}

#[wasm_bindgen(js_name = reportMarkdown)]
pub fn report_markdown(report: Ts<Report>) -> Result<String, JsError> {
    Ok(formats::markdown::render(&from_js_as_json(report)?))
}

#[wasm_bindgen(js_name = reportJson)]
pub fn report_json(report: Ts<Report>) -> Result<Vec<u8>, JsError> {
    let mut json = Vec::new();
    formats::json::write(&mut json, &from_js_as_json(report)?)?;
    Ok(json)
}

#[wasm_bindgen]
pub fn advise(report: Ts<Report>) -> JsResult<Advice> {
    to_js(&Advice::of(&from_js_as_json(report)?))
}

#[derive(Serialize, Tsify)]
pub struct Glossary(Vec<Term>);

#[wasm_bindgen]
pub fn glossary(report: Ts<Report>) -> JsResult<Glossary> {
    to_js(&Glossary(glossary::terms(&from_js_as_json(report)?)))
}

#[wasm_bindgen(js_name = hrefsToHighlight)]
pub fn hrefs_to_highlight(page: &str, base: &str, hrefs: Vec<String>) -> Result<Vec<String>, JsError> {
    Ok(highlight::among(page, base, hrefs)?)
}

/// The build writes this into the content script, where wasm cannot run.
#[wasm_bindgen(js_name = pageByteLimit)]
pub fn page_byte_limit() -> usize {
    limits::PAGE_BYTES
}
