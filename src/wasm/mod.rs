//! The core as JavaScript sees it: plain data in and out, with TypeScript types generated from Rust's.

mod audit;
mod checker;
mod fetch;
mod fix;
mod page;
mod routers;
mod site;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

type JsResult<T> = Result<Ts<T>, JsError>;

/// Maps become objects and `None` becomes null, so the value is what the JSON format holds.
fn to_js<T: Tsify + Serialize>(value: &T) -> JsResult<T> {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true).serialize_missing_as_null(true);
    Ok(Ts::new_unchecked(value.serialize(&serializer)?))
}

/// For values that hold pages. Saved audits need their JSON reader anyway, and a second one is large.
fn from_js_as_json<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T, JsError> {
    let json = js_sys::JSON::stringify(&value.js_value()).ok().and_then(|json| json.as_string());
    Ok(serde_json::from_str(&json.unwrap_or_default())?)
}
