//! What the renderer and the prompt for access need to know of a site.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::fetch::Client;
use super::{JsResult, to_js};
use crate::address::parse_address;
use crate::engine::limits;
use crate::engine::rendering::Framing;
use crate::site::scope;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SiteScope {
    origins: Vec<String>,
    policy_sources: String,
    render_seconds: u32,
}

#[wasm_bindgen(js_name = siteScope)]
pub fn site_scope(url: &str) -> JsResult<SiteScope> {
    let site = parse_address(url)?;
    to_js(&SiteScope {
        origins: scope::origins(&site),
        policy_sources: scope::policy_sources(&site).unwrap_or_else(|| "*".into()),
        render_seconds: limits::RENDER_SECONDS,
    })
}

/// An address that does not answer forbids nothing.
#[wasm_bindgen(js_name = framingAt)]
pub async fn framing_at(url: String) -> JsResult<Framing> {
    let url = parse_address(&url)?;
    to_js(&Client::new(&url).framing(&url).await.unwrap_or(Framing::Anyone))
}
