//! A site audit and its results.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use js_sys::{Function, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::site::Driver;
use super::{JsResult, to_js};
use crate::engine::{Engine, Halt};
use crate::report::{Page, Report};
use crate::site;
use crate::site::crawl::Crawl;
use crate::site::results::compare::{Comparison, compare};
use crate::site::results::overview::Overview;
use crate::site::results::routes::{self, RouteSides};
use crate::site::saved::file::{self, ScreenCopy};
use crate::site::saved::{AuditHeader, Settings};

/// What there is to store.
#[derive(Default, Serialize, Tsify)]
pub struct Additions {
    /// Each a JSON array of records. A later record replaces an earlier one of the same address.
    batches: Vec<String>,
    #[tsify(type = "[address: string, html: string][]")]
    snapshots: Vec<ScreenCopy>,
}

impl Additions {
    fn of(records: Vec<String>, snapshots: Vec<ScreenCopy>) -> Self {
        Self { batches: records.chunks(200).map(file::batch).collect(), snapshots }
    }
}

#[wasm_bindgen]
pub struct SiteAudit(Rc<RefCell<Engine<Crawl>>>);

impl SiteAudit {
    fn of(audit: site::SiteAudit, copies: Vec<ScreenCopy>) -> Self {
        let mut engine = Crawl::start(audit, false);
        engine.job.copies = copies;
        Self(Rc::new(RefCell::new(engine)))
    }

    pub(super) fn audit(&self) -> Ref<'_, site::SiteAudit> {
        Ref::map(self.0.borrow(), |engine| &engine.job.audit)
    }
}

#[wasm_bindgen]
impl SiteAudit {
    pub fn create(start: String, root: Option<String>, started: String) -> Result<SiteAudit, JsError> {
        Ok(Self::of(site::SiteAudit::new(AuditHeader::new(start, root, started))?, Vec::new()))
    }

    /// Takes a saved audit's JSON, which may hold its header alone.
    pub fn open(file: &[u8]) -> Result<SiteAudit, JsError> {
        let saved = file::read(file)?;
        Ok(Self::of(saved.audit, saved.copies))
    }

    pub fn restore(&self, batch: &str) -> Result<(), JsError> {
        Ok(self.0.borrow_mut().job.audit.restore(batch)?)
    }

    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&self, settings: Ts<Settings>) -> Result<(), JsError> {
        Ok(self.0.borrow_mut().job.audit.set_settings(settings.to_rust()?)?)
    }

    /// Starts a run, or goes on from what the records hold. Gives nothing if it finished or was
    /// stopped, and otherwise why it could not go on.
    pub async fn run(
        &self,
        driver: &Driver,
        #[wasm_bindgen(unchecked_param_type = "Render")] render: Function,
    ) -> Option<String> {
        Crawl::restart(&mut self.0.borrow_mut(), driver.as_user);
        self.0.borrow_mut().job.unsaved.get_or_insert_default();
        let halt = driver.drive(&self.0, &render).await;
        self.0.borrow_mut().job.update_header(halt.is_none());
        halt.filter(|halt| *halt != Halt::Stopped).map(|halt| halt.to_string())
    }

    /// For use during a run.
    pub fn progress(&self) -> JsResult<AuditHeader> {
        self.0.borrow_mut().job.update_header(false);
        self.header()
    }

    /// What has come since the last call or, with `all`, every record.
    #[wasm_bindgen(js_name = takeUnsaved)]
    pub fn take_unsaved(&self, all: bool) -> JsResult<Additions> {
        let crawl = &mut self.0.borrow_mut().job;
        let new = crawl.unsaved.as_mut().map(std::mem::take).unwrap_or_default();
        let records = if all { crawl.audit.records.as_json().collect() } else { new };
        to_js(&Additions::of(records, std::mem::take(&mut crawl.copies)))
    }

    pub fn file(&self, addresses: Vec<String>, snapshots: Vec<String>) -> Result<Vec<u8>, JsError> {
        let mut bytes = Vec::new();
        file::write(&self.audit(), addresses.into_iter().zip(snapshots).map(Ok), &mut bytes)?;
        Ok(bytes)
    }

    pub fn header(&self) -> JsResult<AuditHeader> {
        to_js(&self.audit().header)
    }

    pub fn overview(&self) -> JsResult<Overview> {
        to_js(&self.audit().results().overview())
    }

    pub fn report(&self) -> JsResult<Report> {
        to_js(&self.audit().results().report())
    }

    /// In parts, so that the whole never has to fit in the module's memory.
    #[wasm_bindgen(js_name = graphCsv, unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn graph_csv(&self) -> Vec<Uint8Array> {
        let mut parts = Vec::new();
        self.audit().results().graph_csv(&mut |part| parts.push(part.as_bytes().into()));
        parts
    }

    pub fn page(&self, address: &str) -> JsResult<Page> {
        to_js(
            self.audit()
                .results()
                .page(address)
                .ok_or_else(|| JsError::new("The audit has no such page."))?,
        )
    }

    /// Takes an address from its path on.
    pub fn sides(&self, address: &str) -> JsResult<RouteSides> {
        to_js(&routes::sides(&self.audit().records, address))
    }

    #[wasm_bindgen(js_name = changesSince)]
    pub fn changes_since(&self, earlier: &SiteAudit) -> JsResult<Comparison> {
        to_js(&compare(&earlier.audit().results(), &self.audit().results()))
    }
}

/// Throws for a file that is too large to read.
#[wasm_bindgen(js_name = checkAuditSize)]
pub fn check_audit_size(bytes: f64) -> Result<(), JsError> {
    Ok(file::check_size(bytes)?)
}
