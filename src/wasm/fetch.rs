//! Requests to one site: no cookies, no cache, a time limit and a size limit.
//!
//! `fetch` hides where a redirect points until it has followed it. So the client gives its page a
//! Content-Security-Policy that names only the site, and the browser then refuses each hop that
//! would leave it, before anything is sent. A policy cannot be lifted: a page gets one site for life.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Once;

use js_sys::{Array, Date, Promise, Uint8Array};
use url::Url;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, AbortSignal, Blob, ReadableStream, RequestCache, RequestCredentials, RequestInit,
    RequestRedirect, ResponseType,
};

use crate::address::{is_internal, without_fragment};
use crate::engine::credentials::Credentials;
use crate::engine::limits::REQUEST_SECONDS;
use crate::engine::response::{Body, Failure, Fetched, Response};
use crate::engine::scope::policy_sources;

#[wasm_bindgen]
extern "C" {
    fn fetch(url: &str, init: &RequestInit) -> Promise;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(action: &JsValue, milliseconds: u32);
    #[wasm_bindgen(js_name = addEventListener)]
    fn listen(event: &str, listener: &JsValue);

    type Element;
    #[wasm_bindgen(js_namespace = document, js_name = createElement)]
    fn create_element(name: &str) -> Element;
    #[wasm_bindgen(method, js_name = setAttribute)]
    fn set(this: &Element, name: &str, value: &str);
    #[wasm_bindgen(js_namespace = ["document", "head"], js_name = append)]
    fn add_to_head(element: &Element);

    type Violation;
    /// After a redirect, the address first asked for.
    #[wasm_bindgen(method, getter, js_name = blockedURI)]
    fn blocked(this: &Violation) -> String;

    type DecompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> DecompressionStream;
    type Stream;
    #[wasm_bindgen(method, js_name = pipeThrough)]
    fn pipe_through(this: &Stream, transform: &DecompressionStream) -> ReadableStream;

    type Chunk;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Chunk) -> Option<Uint8Array>;
}

thread_local! {
    /// Addresses whose redirects the policy has stopped, until their requests ask why they failed.
    static FENCED_IN: RefCell<Vec<String>> = RefCell::default();
}

#[derive(Clone)]
pub struct Client {
    site: Url,
    credentials: Credentials,
    /// `Error` for a site that no policy can name.
    redirects: RequestRedirect,
    stop: AbortController,
    deadline: Rc<RefCell<Option<Deadline>>>,
}

/// Requests that start within a second share one, as signals are slow to make.
struct Deadline {
    made: f64,
    signal: AbortSignal,
}

impl Client {
    pub fn new(site: &Url, credentials: Credentials) -> Self {
        static FENCE: Once = Once::new();
        let sources = policy_sources(site);
        let redirects = if sources.is_some() { RequestRedirect::Follow } else { RequestRedirect::Error };
        if let Some(sources) = sources {
            FENCE.call_once(|| fence(&sources));
        }
        Self {
            site: site.clone(),
            credentials,
            redirects,
            stop: AbortController::new().unwrap_throw(),
            deadline: Rc::default(),
        }
    }

    /// Ends this client's requests, and its clones', with [`Failure::Stopped`].
    pub fn stop(&self) {
        self.stop.abort();
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.signal().aborted()
    }

    pub async fn get(&self, url: &Url, body: Body) -> Fetched {
        let signal = self.signal();
        self.exchange(url, body, &signal).await.map_err(|failure| match failure {
            _ if self.is_stopped() => Failure::Stopped,
            _ if signal.aborted() => Failure::TimedOut,
            failure => failure,
        })
    }

    fn signal(&self) -> AbortSignal {
        let (mut deadline, now) = (self.deadline.borrow_mut(), Date::now());
        deadline.take_if(|deadline| !(0.0..1000.0).contains(&(now - deadline.made)));
        let fresh = || {
            let timeout = AbortSignal::timeout_with_u32((REQUEST_SECONDS + 1) * 1000);
            Deadline { made: now, signal: AbortSignal::any(&Array::of2(&timeout, &self.stop.signal())) }
        };
        deadline.get_or_insert_with(fresh).signal.clone()
    }

    async fn exchange(&self, url: &Url, body: Body, signal: &AbortSignal) -> Fetched {
        let response = match self.send(url, body, self.redirects, signal).await {
            Err(Failure::Unreachable) => return Err(self.diagnose(url, body, signal).await),
            response => response?,
        };
        let mut answer = Response {
            url: response.url(),
            redirected: response.redirected(),
            status: response.status(),
            content_type: header(&response, "content-type"),
            robots_tag: header(&response, "x-robots-tag"),
            ..Response::default()
        };
        if answer.is_busy() {
            answer.retry_after_seconds = seconds_until(&header(&response, "retry-after"));
        }
        match body.limit_for(&answer).zip(response.body()) {
            Some((limit, stream)) => {
                answer.body = read(stream, limit).await?;
                if body.wants_unpacked(&answer.body) {
                    answer.body = unpack(&answer.body, limit).await?;
                }
            }
            None => discard(&response),
        }
        Ok(answer)
    }

    async fn send(
        &self,
        url: &Url,
        body: Body,
        redirects: RequestRedirect,
        signal: &AbortSignal,
    ) -> Result<web_sys::Response, Failure> {
        if !is_internal(&self.site, url) {
            return Err(Failure::OffSite);
        }
        let init = RequestInit::new();
        // A browser drops `Authorization` at a redirect to another origin.
        let given = self.credentials.headers_for(url).iter().map(|(name, value)| (&**name, &**value));
        let headers = given
            .chain([("Accept", body.accept())])
            .map(|(name, value)| Array::of2(&name.into(), &value.into()));
        init.set_headers(&headers.collect::<Array>());
        init.set_credentials(RequestCredentials::Omit);
        init.set_cache(RequestCache::NoStore);
        init.set_redirect(redirects);
        init.set_signal(Some(signal));
        let response = JsFuture::from(fetch(without_fragment(url), &init)).await;
        response.map(JsCast::unchecked_into).map_err(|_| Failure::Unreachable)
    }

    /// Every failed fetch looks the same. Asking again, without following, shows whether a redirect was the cause.
    async fn diagnose(&self, url: &Url, body: Body, signal: &AbortSignal) -> Failure {
        let response = self.send(url, body, RequestRedirect::Manual, signal).await;
        let is_redirect = response.inspect(discard).is_ok_and(|r| r.type_() == ResponseType::Opaqueredirect);
        // The violation is reported in a task of its own.
        let _ = JsFuture::from(timer(0)).await;
        let left_the_site = FENCED_IN.with_borrow_mut(|list| {
            let before = list.len();
            list.retain(|blocked| blocked != without_fragment(url));
            list.len() < before
        });
        match (is_redirect, left_the_site) {
            (true, true) => Failure::OffSite,
            (true, false) => Failure::BadRedirect,
            (false, _) => Failure::Unreachable,
        }
    }
}

fn fence(sources: &str) {
    let policy = create_element("meta");
    policy.set("http-equiv", "Content-Security-Policy");
    policy.set("content", &format!("connect-src 'self' blob: {sources}"));
    add_to_head(&policy);
    let note = |violation: Violation| FENCED_IN.with_borrow_mut(|list| list.push(violation.blocked()));
    listen("securitypolicyviolation", &Closure::<dyn Fn(Violation)>::new(note).into_js_value());
}

pub fn timer(milliseconds: u32) -> Promise {
    Promise::new(&mut |wake, _| set_timeout(&wake, milliseconds))
}

fn header(response: &web_sys::Response, name: &str) -> String {
    response.headers().get(name).ok().flatten().unwrap_or_default()
}

/// `Retry-After` holds seconds or a date.
fn seconds_until(retry_after: &str) -> Option<u32> {
    retry_after.trim().parse().ok().or_else(|| {
        let seconds = (Date::parse(retry_after) - Date::now()) / 1000.0;
        seconds.is_finite().then(|| seconds.ceil() as u32)
    })
}

fn discard(response: &web_sys::Response) {
    if let Some(stream) = response.body() {
        drop(JsFuture::from(stream.cancel()));
    }
}

async fn read(stream: ReadableStream, limit: usize) -> Result<Vec<u8>, Failure> {
    let reader: web_sys::ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
    let mut bytes = Vec::new();
    loop {
        let chunk = JsFuture::from(reader.read()).await.map_err(|_| Failure::CutShort)?;
        let Some(chunk) = chunk.unchecked_into::<Chunk>().value() else { return Ok(bytes) };
        let start = bytes.len();
        let end = start + chunk.length() as usize;
        if end > limit {
            drop(JsFuture::from(reader.cancel()));
            return Err(Failure::TooLarge(limit));
        }
        bytes.resize(end, 0);
        chunk.copy_to(&mut bytes[start..]);
    }
}

async fn unpack(bytes: &[u8], limit: usize) -> Result<Vec<u8>, Failure> {
    let packed = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).unwrap_throw();
    let stream = packed.stream().unchecked_into::<Stream>().pipe_through(&DecompressionStream::new("gzip"));
    read(stream, limit)
        .await
        .map_err(|failure| if failure == Failure::CutShort { Failure::BadGzip } else { failure })
}
