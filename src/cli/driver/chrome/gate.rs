//! The last word on what leaves the browser. The monitor holds back a page's own writes, but it does not
//! run in workers or in other sites' frames.

use serde_json::{Value, json};
use url::Url;

use super::locked;
use super::pipe::Pipe;
use crate::cli::driver::options::SiteAccess;

/// Scripts, styles and images are only ever read, and pausing them would slow each page.
const MAY_WRITE: [&str; 6] = ["Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other"];

pub(super) fn settings(access: &SiteAccess) -> Value {
    let patterns = match access.credentials.headers_for(&access.site) {
        [] => MAY_WRITE.map(|kind| json!({ "resourceType": kind })).into(),
        _ => vec![json!({ "urlPattern": "*" })],
    };
    json!({ "patterns": patterns })
}

pub(super) fn pass(pipe: &Pipe, access: &SiteAccess, paused: &Value) {
    let (id, request) = (&paused["requestId"], &paused["request"]);
    let [method, url, body] =
        ["method", "url", "postData"].map(|name| request[name].as_str().unwrap_or_default());
    let is_top = || paused["frameId"].as_str().is_some_and(|frame| locked(&pipe.top_frames).contains(frame));
    let is_allowed = match paused["resourceType"].as_str() {
        Some("Ping" | "CSPViolationReport") => false,
        Some("Document") if is_top() && !access.rules.is_on_site(url) => false,
        _ => access.rules.may_send(method, url, body),
    };
    if !is_allowed {
        return pipe.tell(
            None,
            "Fetch.failRequest",
            json!({ "requestId": id, "errorReason": "BlockedByClient" }),
        );
    }
    let mut leave = json!({ "requestId": id });
    let added = Url::parse(url).map_or(&[][..], |url| access.credentials.headers_for(&url));
    if !added.is_empty() {
        // Cookies come from the lane's jar. These headers do not follow a redirect.
        let mut headers: Vec<_> = request["headers"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| (&**name, value.as_str().unwrap_or_default()))
            .collect();
        for (name, value) in added.iter().filter(|(name, _)| name != "Cookie") {
            // An app's own token wins over the staging site's password.
            if !headers.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)) {
                headers.push((name, value));
            }
        }
        leave["headers"] =
            headers.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect();
    }
    pipe.tell(None, "Fetch.continueRequest", leave);
}
