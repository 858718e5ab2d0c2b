//! What the web checker needs: files and pasted HTML, their fixes, and single addresses.

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::page::{Advised, advised};
use super::{JsResult, to_js};
use crate::address::{self, AddressForms, Root, parse_address};
use crate::html::Html;
use crate::page::file::{File, address_in, shown_address, unknown_site};
use crate::report::{Page, ServedFrom};
use crate::rewrite;
use crate::{Error, Result, limits};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckOptions {
    /// Absent for pasted HTML.
    #[tsify(optional)]
    name: Option<String>,
    /// Whether `url` is the address of the file's folder and not its own.
    in_folder: bool,
    #[tsify(optional)]
    url: Option<String>,
    #[tsify(optional)]
    root: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Checked {
    page: Page,
    rewritten: usize,
    /// The corrected file in its own encoding; empty if nothing was rewritten.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    fixed: Vec<u8>,
}

/// Fails only on a bad address or root; a file that cannot be read is unknown.
#[wasm_bindgen(js_name = checkBlob)]
pub async fn check_blob(blob: Blob, options: Ts<CheckOptions>) -> JsResult<Checked> {
    let CheckOptions { name, in_folder, url, root } = options.to_rust()?;
    let site = url.as_deref().map(parse_address).transpose()?.unwrap_or_else(unknown_site);
    let chosen_root = root.map(|root| Root::parse(&root, &site)).transpose()?;
    let address = if in_folder { address_in(&site, name.as_deref()) } else { site.clone() };
    let (from, charset) =
        if name.is_some() { (ServedFrom::File, None) } else { (ServedFrom::Pasted, Some("utf-8")) };

    let check = |bytes: Vec<u8>| -> Result<Checked> {
        let html = Html::source(&bytes, charset)?;
        let page =
            File { html: &html, from, url: address.clone(), chosen_root, app: site.clone() }.check()?;
        let edits = rewrite::edits(&html, &page);
        // The findings still stand for a file whose encoding cannot be rewritten.
        let fixed = if edits.is_empty() { None } else { rewrite::apply(&bytes, &html, &edits).ok() };
        Ok(Checked {
            page,
            rewritten: fixed.as_ref().map_or(0, |_| edits.len()),
            fixed: fixed.unwrap_or_default(),
        })
    };
    let checked = read(&blob).await.and_then(|bytes| check(bytes).map_err(|error| error.to_string()));
    let mut checked = checked.unwrap_or_else(|reason| Checked {
        page: Page::unknown(shown_address(address.as_str()).into(), reason),
        rewritten: 0,
        fixed: Vec::new(),
    });
    checked.page.file = name;
    to_js(&checked)
}

/// The size is checked first, so a huge file is never loaded.
async fn read(blob: &Blob) -> Result<Vec<u8>, String> {
    if blob.size() > limits::PAGE_BYTES as f64 {
        return Err(Error::PageTooLarge.to_string());
    }
    let buffer = wasm_bindgen_futures::JsFuture::from(blob.array_buffer()).await;
    Ok(Uint8Array::new(&buffer.map_err(|_| "The browser could not read this file.")?).to_vec())
}

#[wasm_bindgen(js_name = adviseOnPages)]
pub fn advise_on_pages(pages: Vec<Ts<Page>>) -> JsResult<Advised> {
    advised(pages.iter().map(Ts::to_rust).collect::<Result<_, _>>()?)
}

#[wasm_bindgen(js_name = addressForms)]
pub fn address_forms(address: &str, root: Option<String>) -> JsResult<AddressForms> {
    to_js(&address::address_forms(address, root.as_deref())?)
}

#[wasm_bindgen(js_name = deployFirst)]
pub fn deploy_first() -> String {
    crate::wording::DEPLOY_FIRST.into()
}
