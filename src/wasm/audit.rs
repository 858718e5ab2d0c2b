//! A site audit: the crawl joined to `fetch`, and its results.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Date, Function};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::fetch::{Body, Client};
use super::{JsResult, to_js};
use crate::engine::rendering::Rendering;
use crate::limits::PAGE_BYTES;
use crate::report::{Page, Report};
use crate::site::compare::{Comparison, compare};
use crate::site::crawl::{Crawl, Next, Task};
use crate::site::limits;
use crate::site::overview::Overview;
use crate::site::record::{Record, Records, Step};
use crate::site::routes::{self, RouteSides};
use crate::site::saved::{self, AuditHeader, Settings};
use crate::site::scope::Site;
use crate::site::survey::Survey;

/// What the page is to do before it calls `advance` again.
#[derive(Serialize, Tsify)]
#[serde(tag = "until", rename_all = "kebab-case")]
pub enum Advance {
    Drawn { url: String, address: String },
    Time { milliseconds: u32 },
    Woken,
    Resumed { reason: String },
    Never,
}

struct State {
    header: AuditHeader,
    site: Site,
    records: Records,
    crawl: Crawl,
    /// Made only for a run, as it ties the page to this site.
    client: Option<Client>,
    drawing: Option<Task>,
}

impl State {
    fn survey(&self) -> Survey<'_> {
        Survey::new(&self.header, &self.site, &self.records)
    }
}

#[wasm_bindgen]
pub struct SiteAudit(Rc<RefCell<State>>);

#[wasm_bindgen]
impl SiteAudit {
    pub fn create(start: String, root: Option<String>, started: String) -> Result<SiteAudit, JsError> {
        Self::of(AuditHeader::new(start, root, started))
    }

    /// Takes a saved audit's JSON, which may hold its header alone.
    pub fn open(file: &[u8]) -> Result<SiteAudit, JsError> {
        Self::of(saved::import(file)?.header)
    }

    fn of(header: AuditHeader) -> Result<Self, JsError> {
        let site = header.site()?;
        let crawl = Crawl::new(site.clone(), header.settings);
        Ok(Self(Rc::new(RefCell::new(State {
            header,
            site,
            records: Records::default(),
            crawl,
            client: None,
            drawing: None,
        }))))
    }

    /// Takes a batch of records from `takeUnsaved`.
    pub fn restore(&self, batch: &str) -> Result<(), JsError> {
        let records = &mut self.0.borrow_mut().records;
        saved::records_in(batch)?.into_iter().for_each(|record| records.insert(record));
        records.bytes += batch.len();
        Ok(())
    }

    /// Starts a run, or goes on from what the records hold. No task of an earlier run may be under way.
    pub fn begin(&self, settings: Ts<Settings>, as_user: bool) -> Result<(), JsError> {
        let state = &mut *self.0.borrow_mut();
        state.header.settings = settings.to_rust()?.checked()?;
        state.header.walked_as_user |= as_user;
        (state.header.is_finished, state.header.score) = (false, None);
        state.crawl = Crawl::new(state.site.clone(), state.header.settings).after(&state.crawl);
        state.client = Some(Client::new(&state.site.start));
        Ok(())
    }

    /// Starts every request that may start. Each calls `wake` when it ends.
    pub fn advance(&self, wake: &Function) -> JsResult<Advance> {
        let state = &mut *self.0.borrow_mut();
        let client = state.client.as_ref().ok_or_else(|| JsError::new("The audit has not begun."))?;
        let advance = loop {
            match state.crawl.next(&mut state.records, Date::now()) {
                Next::Do(task) if task.step == Step::Screen => {
                    let address = state.drawing.insert(task).address.clone();
                    break Advance::Drawn { url: state.site.absolute(&address), address };
                }
                Next::Do(task) => {
                    self.spawn(client.clone(), state.site.url(&task.address), task, wake.clone())
                }
                Next::Wait(milliseconds) => break Advance::Time { milliseconds },
                Next::Busy => break Advance::Woken,
                Next::Halt(reason) => break Advance::Resumed { reason },
                Next::Done => break Advance::Never,
            }
        };
        state.header.progress = state.crawl.progress();
        if matches!(advance, Advance::Never) {
            state.header.is_finished = true;
            state.header.score = state.survey().score();
        }
        to_js(&advance)
    }

    fn spawn(&self, client: Client, url: url::Url, task: Task, wake: Function) {
        let state = Rc::clone(&self.0);
        let body = match task.step {
            Step::Robots => Body::Any(limits::ROBOTS_BYTES),
            Step::Sitemap => Body::Any(limits::SITEMAP_BYTES),
            _ => Body::Html(PAGE_BYTES),
        };
        wasm_bindgen_futures::spawn_local(async move {
            let fetched = client.get(&url, body).await;
            {
                let State { crawl, records, .. } = &mut *state.borrow_mut();
                crawl.fetched(task, &fetched, records, Date::now());
            }
            wake.call0(&JsValue::NULL).unwrap_throw();
        });
    }

    pub fn drawn(&self, rendering: Ts<Rendering>) -> Result<(), JsError> {
        let State { crawl, records, drawing, .. } = &mut *self.0.borrow_mut();
        if let Some(task) = drawing.take() {
            crawl.rendered(task, &rendering.to_rust()?, records, Date::now());
        }
        Ok(())
    }

    /// Drops the requests under way. Keep calling `advance` until it says that the run has ended.
    pub fn halt(&self, reason: String) {
        let state = &mut *self.0.borrow_mut();
        state.crawl.halt(reason);
        state.client.iter().for_each(Client::stop);
    }

    #[wasm_bindgen(js_name = takeUnsaved)]
    pub fn take_unsaved(&self) -> Option<String> {
        let records = self.0.borrow_mut().crawl.take_unsaved();
        (!records.is_empty()).then(|| batch(&records))
    }

    pub fn header(&self) -> JsResult<AuditHeader> {
        to_js(&self.0.borrow().header)
    }

    pub fn overview(&self) -> JsResult<Overview> {
        to_js(&self.0.borrow().survey().overview())
    }

    pub fn report(&self) -> JsResult<Report> {
        to_js(&self.0.borrow().survey().report())
    }

    #[wasm_bindgen(js_name = graphCsv)]
    pub fn graph_csv(&self) -> String {
        self.0.borrow().survey().graph_csv()
    }

    pub fn page(&self, address: &str) -> JsResult<Page> {
        to_js(
            self.0
                .borrow()
                .survey()
                .page(address)
                .ok_or_else(|| JsError::new("The audit has no such page."))?,
        )
    }

    /// Takes an address from its path on.
    pub fn sides(&self, address: &str) -> JsResult<RouteSides> {
        to_js(&routes::sides(&self.0.borrow().records, address))
    }

    #[wasm_bindgen(js_name = changesSince)]
    pub fn changes_since(&self, earlier: &SiteAudit) -> JsResult<Comparison> {
        to_js(&compare(&earlier.0.borrow().survey(), &self.0.borrow().survey()))
    }
}

fn batch(records: &[String]) -> String {
    format!("[{}]", records.join(","))
}

#[derive(Serialize, Tsify)]
pub struct ImportedAudit {
    header: AuditHeader,
    batches: Vec<String>,
    snapshots: Vec<(String, String)>,
}

#[wasm_bindgen(js_name = importAudit)]
pub fn import_audit(file: &[u8]) -> JsResult<ImportedAudit> {
    let saved = saved::import(file)?;
    let batches = saved
        .records
        .chunks(200)
        .map(|records| batch(&records.iter().map(Record::to_json).collect::<Vec<_>>()));
    to_js(&ImportedAudit { batches: batches.collect(), header: saved.header, snapshots: saved.snapshots })
}

/// Throws for a file that is too large to read.
#[wasm_bindgen(js_name = checkAuditSize)]
pub fn check_audit_size(bytes: f64) -> Result<(), JsError> {
    Ok(saved::check_size(bytes)?)
}
