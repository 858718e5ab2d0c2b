use wasm_bindgen::prelude::wasm_bindgen;

/// The build writes this to `router-probe.js`.
#[wasm_bindgen(js_name = routerProbe)]
pub fn router_probe() -> String {
    crate::routers::probe_source()
}
