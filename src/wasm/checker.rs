//! What the web checker needs: files, folders and pasted HTML, their fixes, and single addresses.

use foldhash::HashSet;
use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use url::Url;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::page::Advised;
use super::{JsResult, to_js};
use crate::address::{self, AddressForms, Root, TypedAddress, shown_address, unknown_site};
use crate::html::Html;
use crate::page::file::{self, File, address_in};
use crate::page::{Clashes, NotHtml};
use crate::report::{Page, ServedFrom};
use crate::rewrite::Correction;
use crate::{Error, Result, limits};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckOptions {
    /// Each blob's path, like `admin/index.html`. Empty for pasted HTML.
    paths: Vec<String>,
    /// Whether the blobs are the HTML files that a folder held.
    is_folder: bool,
    /// The address of the one file, or else of the folder.
    #[tsify(optional)]
    url: Option<String>,
    #[tsify(optional)]
    root: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    advised: Advised,
    /// One for each of the report's pages.
    corrections: Vec<Correction>,
    /// Set where some input was no HTML: the address that it held, or else nothing.
    to_convert: Option<String>,
}

/// What the blobs of one check share.
struct Batch<'a> {
    site: Url,
    chosen_root: Option<Root>,
    options: &'a CheckOptions,
    /// The folders that have an index, each with its last slash.
    apps: HashSet<&'a str>,
    not_html: Option<NotHtml>,
}

impl<'a> Batch<'a> {
    fn new(options: &'a CheckOptions) -> Result<Self> {
        let site = options.url.as_deref().map(TypedAddress::site).transpose()?.unwrap_or_else(unknown_site);
        let chosen_root = options.root.as_deref().map(|root| Root::parse(root, &site)).transpose()?;
        let parts = options.paths.iter().map(|path| path.split_at(path.rfind('/').map_or(0, |at| at + 1)));
        let apps = parts.filter(|(_, name)| file::is_index_name(name)).map(|(folder, _)| folder).collect();
        Ok(Self { site, chosen_root, options, apps, not_html: None })
    }

    fn address_of(&self, path: Option<&str>) -> Url {
        let is_in_folder = self.options.is_folder || self.options.paths.len() > 1;
        path.filter(|_| is_in_folder)
            .map_or(self.site.clone(), |path| address_in(&self.site, path.split('/')))
    }

    /// A partial is shown by the nearest index above it.
    fn app_of(&self, path: &str) -> Url {
        let mut folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]);
        self.address_of(Some(folders.find(|folder| self.apps.contains(folder)).unwrap_or_default()))
    }

    fn html<'b>(&self, bytes: &'b [u8]) -> Result<Html<'b>> {
        Html::source(bytes, self.options.paths.is_empty().then_some("utf-8"))
    }

    fn check(&mut self, bytes: &[u8], path: Option<&str>) -> Result<Page, String> {
        let html = self.html(bytes).map_err(|error| error.to_string())?;
        // In a folder, an empty index or a partial of plain text is as it should be.
        if let Some(found) = NotHtml::of(&html).filter(|_| !self.options.is_folder) {
            return Err(self.not_html.insert(found).to_string());
        }
        let file = File {
            html: &html,
            from: if path.is_some() { ServedFrom::File } else { ServedFrom::Pasted },
            url: self.address_of(path),
            chosen_root: self.chosen_root.clone(),
            app: self.app_of(path.unwrap_or_default()),
        };
        file.check().map_err(|error| error.to_string())
    }

    /// Reads the file again, so that only one is in memory at a time.
    async fn correct(&self, blob: &Blob, page: &Page) -> Result<Correction, String> {
        if page.links.is_empty() {
            return Ok(Correction::default());
        }
        let bytes = read(blob).await?;
        Ok(Correction::of(&bytes, &self.html(&bytes).map_err(|error| error.to_string())?, page))
    }
}

/// Fails only on a bad address or root; a file that cannot be read is unknown.
#[wasm_bindgen(js_name = checkBlobs)]
pub async fn check_blobs(blobs: Vec<Blob>, options: Ts<CheckOptions>) -> JsResult<Checked> {
    let options = options.to_rust()?;
    let mut batch = Batch::new(&options)?;
    let mut pages = Vec::new();
    for (index, blob) in blobs.iter().enumerate() {
        let path = options.paths.get(index).map(String::as_str);
        let page = read(blob).await.and_then(|bytes| batch.check(&bytes, path)).unwrap_or_else(|reason| {
            Page::unknown(shown_address(batch.address_of(path).as_str()).into(), reason)
        });
        pages.push(Page { file: path.map(Into::into), ..page });
    }
    let clashes = Clashes::among(pages.iter().flat_map(|page| &page.links), batch.chosen_root.is_some());
    let mut corrections = Vec::new();
    for (blob, page) in blobs.iter().zip(&mut pages) {
        clashes.mark(&mut page.links);
        let refused = |reason| Correction { refusal: Some(reason), ..Correction::default() };
        corrections.push(batch.correct(blob, page).await.unwrap_or_else(refused));
    }
    let to_convert = batch.not_html.map(|found| match found {
        NotHtml::Address(address) => address,
        NotHtml::Empty | NotHtml::Text => String::new(),
    });
    to_js(&Checked { advised: Advised::now(pages), corrections, to_convert })
}

/// Whether a file or folder of this name, found in a dropped folder, may be or hold a page.
#[wasm_bindgen(js_name = mayHoldPages)]
pub fn may_hold_pages(name: &str, is_folder: bool) -> bool {
    if is_folder { !file::NEVER_ENTERED.contains(&name) } else { file::is_html_name(name) }
}

/// The size is checked first, so a huge file is never loaded.
async fn read(blob: &Blob) -> Result<Vec<u8>, String> {
    if blob.size() > limits::PAGE_BYTES as f64 {
        return Err(Error::PageTooLarge.to_string());
    }
    let buffer = wasm_bindgen_futures::JsFuture::from(blob.array_buffer()).await;
    Ok(Uint8Array::new(&buffer.map_err(|_| "The browser could not read this file.")?).to_vec())
}

#[wasm_bindgen(js_name = addressForms)]
pub fn address_forms(address: &str, root: Option<String>) -> JsResult<AddressForms> {
    to_js(&address::address_forms(address, root.as_deref())?)
}

#[wasm_bindgen(js_name = deployFirst)]
pub fn deploy_first() -> String {
    crate::wording::DEPLOY_FIRST.into()
}
