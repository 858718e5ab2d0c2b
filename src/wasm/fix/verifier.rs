use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Function;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::editor::MapEditor;
use crate::engine::Engine;
use crate::engine::fingerprint::Fingerprint;
use crate::verify::{self, Verification, Verify};
use crate::wasm::audit::SiteAudit;
use crate::wasm::site::Driver;
use crate::wasm::{JsResult, to_js};

/// One run of Verify, on the map as it was at the start.
#[wasm_bindgen]
pub struct Verifier(Rc<RefCell<Engine<Verify>>>);

#[wasm_bindgen]
impl Verifier {
    #[wasm_bindgen(constructor)]
    pub fn new(editor: &MapEditor) -> Self {
        Self(Rc::new(RefCell::new(Verify::start(editor.map().clone()))))
    }

    /// Says what an old address showed in a site audit.
    pub fn expect(&self, old: &str, screen: Ts<Fingerprint>) -> Result<(), JsError> {
        self.0.borrow_mut().job.expect(old, screen.to_rust()?);
        Ok(())
    }

    /// Routes that a stop leaves unchecked are unknown.
    pub async fn run(
        &self,
        driver: &Driver,
        #[wasm_bindgen(unchecked_param_type = "Render")] render: Function,
    ) -> JsResult<Verification> {
        driver.drive(&self.0, &render).await;
        to_js(&self.0.borrow().job.verification())
    }

    /// How many routes are checked, and how many there are.
    pub fn progress(&self) -> Vec<usize> {
        self.0.borrow().job.progress().into()
    }

    pub fn csv(&self) -> String {
        self.0.borrow().job.verification().to_csv()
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
