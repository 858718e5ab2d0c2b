//! When two addresses name one place. All are from their paths on.

use percent_encoding::percent_decode_str;

/// Hosts and routers add a slash or an index's name, and escape different characters.
pub(super) fn plain_path(address: &str) -> String {
    let path = address.split(['?', '#']).next().unwrap_or_default();
    percent_decode_str(path.trim_end_matches("/index.html").trim_end_matches('/')).decode_utf8_lossy().into()
}
