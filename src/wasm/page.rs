//! What the popup needs: one tab's audit, and the exports.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsResult, to_js};
use crate::formats;
use crate::page::tab::{Served, Snapshot, check_tab};
use crate::report::Report;
use crate::{limits, wording};

/// Leave `served` out where only the live DOM is wanted.
#[wasm_bindgen(js_name = checkTab)]
pub fn check(snapshot: Ts<Snapshot>, served: Option<Ts<Served>>, root: Option<String>) -> JsResult<Report> {
    let served = served.map(|served| served.to_rust()).transpose()?;
    to_js(&Report::new(vec![check_tab(&snapshot.to_rust()?, served.as_ref(), root.as_deref())?]))
}

#[wasm_bindgen(js_name = reportCsv)]
pub fn report_csv(report: Ts<Report>) -> Result<String, JsError> {
    Ok(formats::csv::render(&report.to_rust()?))
}

#[wasm_bindgen(js_name = reportMarkdown)]
pub fn report_markdown(report: Ts<Report>) -> Result<String, JsError> {
    Ok(formats::markdown::render(&report.to_rust()?))
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Guidance {
    why: &'static str,
    cure: Vec<&'static str>,
    deploy_first: &'static str,
}

#[wasm_bindgen]
pub fn guidance() -> JsResult<Guidance> {
    to_js(&Guidance {
        why: wording::WHY,
        cure: crate::advice::CURE.into(),
        deploy_first: wording::DEPLOY_FIRST,
    })
}

/// The build writes this into the content script, where wasm cannot run.
#[wasm_bindgen(js_name = pageByteLimit)]
pub fn page_byte_limit() -> usize {
    limits::PAGE_BYTES
}
