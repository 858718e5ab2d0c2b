//! Which served pages would get the same from their scripts, so that rendering one stands for them all.

use memchr::memmem;

use crate::engine::fingerprint::mix;
use crate::html::Html;

/// Enough of an inline script to tell it from another.
const SCRIPT_BYTES: usize = 1_000;
const TAG_BYTES: usize = 200;

/// A hash of the page's top folder, its scripts, and the empty elements that a script could fill.
pub(super) fn of(html: &Html<'_>, address: &str) -> Option<u32> {
    if !html.outline.has_script {
        return None;
    }
    let bytes = html.bytes();
    let path = address.split('?').next().unwrap_or_default().trim_matches('/');
    let folder = path.split_once('/').map_or("", |(first, _)| first);
    let mut hash = letters(0, folder.bytes());
    for source in &html.outline.scripts {
        hash = letters(hash, bytes[source.clone()].iter().copied().take_while(|byte| *byte != b'?'));
    }
    for start in memmem::find_iter(bytes, b"<script") {
        let script = &bytes[start..bytes.len().min(start + SCRIPT_BYTES)];
        let script = &script[..memmem::find(script, b"</script").unwrap_or(script.len())];
        // Quoted text and numbers are this page's own data.
        let code = script.split(|byte| matches!(byte, b'"' | b'\'')).step_by(2).flatten();
        hash = letters(hash, code.copied());
    }
    let mut mounts: Vec<_> =
        memmem::find_iter(bytes, b"></div>").filter_map(|end| id_before(bytes, end)).collect();
    mounts.sort_unstable();
    mounts.dedup();
    Some(mounts.into_iter().fold(hash, mix))
}

/// The hash of the id in the start tag that ends at `end`.
fn id_before(bytes: &[u8], end: usize) -> Option<u32> {
    let window = &bytes[end.saturating_sub(TAG_BYTES)..end];
    let tag = &window[memchr::memrchr(b'<', window)?..];
    let value = &tag[memmem::find(tag, b" id=")? + 4..];
    Some(letters(0, value.iter().copied().take_while(|byte| !byte.is_ascii_digit() && *byte != b' ')))
}

fn letters(hash: u32, bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.filter(u8::is_ascii_alphabetic).map(u32::from).fold(hash, mix)
}
