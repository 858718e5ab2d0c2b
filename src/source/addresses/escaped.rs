//! This site's old addresses where they are escaped, as in a link that shares one, or in JSON.

use percent_encoding::percent_decode_str;

use crate::address::looks_old;
use crate::source::Cause;
use crate::source::extract::Extract;
use crate::source::spot::Spot;
use crate::source::text::start_of;

/// `host` is the site's.
pub fn addresses(extract: &Extract<'_>, host: &str) -> Vec<Spot> {
    if found_in(extract.text, host).next().is_none() {
        return Vec::new();
    }
    let ranges = extract.literals().flat_map(|(start, text)| {
        found_in(text, host).map(move |(at, length)| start + at..start + at + length)
    });
    ranges.map(|range| Spot::by_hand(range, Cause::Encoded)).collect()
}

/// The offset and the length of each, from its host on.
pub fn found_in<'a>(text: &'a str, host: &'a str) -> impl Iterator<Item = (usize, usize)> {
    memchr::memmem::find_iter(text.as_bytes(), host).filter_map(|at| {
        let lead = text.get(..at)?.trim_end_matches("www.");
        let is_whole_host = ["/", "%2F", "%2f"].iter().any(|slash| lead.ends_with(slash));
        let mut parts =
            start_of(&text[at..], 300).split(|c: char| c.is_whitespace() || "\"'`<>()&".contains(c));
        let address = parts.next().filter(|_| is_whole_host)?;
        let is_escaped = !address.contains('#') || address.contains("#\\/");
        let is_old = || looks_old(&percent_decode_str(address).decode_utf8_lossy().replace('\\', ""));
        (is_escaped && is_old()).then_some((at, address.len()))
    })
}
