//! The editor's second half: what will break, and the kit.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use super::editor::MapEditor;
use crate::kit::risks::ForecastView;
use crate::kit::{Kit, Prerendered, Server};
use crate::wasm::audit::SiteAudit;
use crate::wasm::site::Driver;
use crate::wasm::{JsResult, to_js};
use crate::wording::{count, name_of};

#[derive(Serialize, Tsify)]
pub struct KitArchive {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    zip: Vec<u8>,
    summary: String,
}

impl MapEditor {
    fn chosen_server(&self) -> Server {
        self.editor.server.as_deref().and_then(Server::named).unwrap_or(Server::Nginx)
    }
}

#[wasm_bindgen]
impl MapEditor {
    pub fn server(&self) -> String {
        name_of(self.chosen_server())
    }

    pub fn forecast(&self) -> JsResult<ForecastView> {
        let forecast = self.survey.borrow().forecast(self.map(), self.editor.sources(), self.chosen_server());
        to_js(&forecast.view(self.map()))
    }

    /// Not an `async fn`, which would keep the map borrowed while the user edits it.
    #[wasm_bindgen(js_name = askSite, unchecked_return_type = "Promise<void>")]
    pub fn ask_site(&self, driver: &Driver) -> Promise {
        let (driver, survey) = (driver.clone(), Rc::clone(&self.survey));
        let engine = Rc::new(RefCell::new(survey.borrow().inquire(self.map())));
        future_to_promise(async move {
            // An inquiry renders nothing.
            if driver.drive(&engine, JsValue::UNDEFINED.unchecked_ref()).await.is_none() {
                survey.borrow_mut().take_replies(&mut engine.borrow_mut().job);
            }
            Ok(JsValue::UNDEFINED)
        })
    }

    /// The addresses whose copies may go into a kit.
    pub fn prerenderable(&self, audit: &SiteAudit) -> Vec<String> {
        Prerendered::addresses_in(&audit.audit(), self.map()).into_iter().map(Into::into).collect()
    }

    /// `screens` holds a script-free copy of the screen at each of `addresses`.
    pub fn kit(&self, addresses: Vec<String>, screens: Vec<String>) -> JsResult<KitArchive> {
        let (map, copies) = (self.map(), addresses.iter().zip(screens));
        let prerendered: Vec<_> =
            copies.map(|(address, html)| Prerendered::new(map, address, html)).collect();
        let kit =
            Kit::new(map, self.editor.sources(), &self.survey.borrow(), self.chosen_server(), &prerendered)?;
        let mut summary =
            format!("Saved {}. Unzip them, and start with GUIDE.md.", count(kit.files.len() as u64, "file"));
        if !kit.omitted.is_empty() {
            summary +=
                &format!(" It names {} that could not be written.", count(kit.omitted.len() as u64, "route"));
        }
        to_js(&KitArchive { zip: kit.zip(), summary })
    }
}
