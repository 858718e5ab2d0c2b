//! Whether a page has an element with some id, mostly without a look at every element.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::{Html, Visibility};

/// The hash of whatever follows `id=` or `name=` anywhere in the bytes, in markup or not: more than the real ids.
fn candidates(html: &Html<'_>) -> HashSet<u64> {
    let bytes = html.bytes();
    let value_after = |sign: usize| {
        let before = bytes[..sign].trim_ascii_end();
        if !matches!(before, [.., b'i' | b'I', b'd' | b'D'] | [.., b'a' | b'A', b'm' | b'M', b'e' | b'E']) {
            return None;
        }
        let start = bytes.len() - bytes[sign + 1..].trim_ascii_start().len();
        let window = &bytes[start..bytes.len().min(start + LONGEST_ID)];
        let range = match window {
            [quote @ (b'"' | b'\''), rest @ ..] => start + 1..start + 1 + memchr::memchr(*quote, rest)?,
            _ => start..start + window.iter().position(|b| b.is_ascii_whitespace() || *b == b'>')?,
        };
        let written = &bytes[range.clone()];
        let is_plain = written.iter().all(|byte| (b' '..=b'~').contains(byte) && *byte != b'&');
        Some(if is_plain { hash(written) } else { hash(html.value(&range).as_bytes()) })
    };
    memchr::memchr_iter(b'=', bytes).filter_map(value_after).collect()
}

fn hash(id: &[u8]) -> u64 {
    FixedState::default().hash_one(id)
}

/// Bounds the work for each `id=`. No panel is named at such length.
const LONGEST_ID: usize = 128;

impl Html<'_> {
    /// `None` if no element that a fragment could scroll to has this id.
    pub fn visibility_of(&self, id: &str) -> Option<Visibility> {
        let may_be_there = self.id_candidates.get_or_init(|| candidates(self)).contains(&hash(id.as_bytes()));
        may_be_there.then(|| self.details().ids.get(id).copied())?
    }
}
