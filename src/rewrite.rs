//! Replaces hrefs with their real paths, and keeps every other byte of the file.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};
use serde::Serialize;
use tsify::Tsify;

use crate::address::{Confidence, Kind, from_path, holes};
use crate::html::{Html, attribute_value};
use crate::report::{Link, Page};
use crate::{Error, Result};

pub struct Edit {
    /// In `Html::bytes`.
    pub range: Range<usize>,
    pub href: String,
}

/// A file with its links rewritten, and what was not.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Correction {
    /// In the file's own encoding; empty if nothing was rewritten.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub fixed: Vec<u8>,
    pub rewritten: usize,
    /// In the order of the file.
    pub left: Vec<Left>,
    /// Why no link of this file can be rewritten, as a sentence.
    pub refusal: Option<String>,
}

/// One place where a link stays as it is.
#[derive(Debug, Serialize, Tsify)]
pub struct Left {
    pub href: String,
    pub line: u32,
    pub column: u32,
    pub kind: Kind,
    /// The real address that was too unsure to write.
    pub guess: Option<String>,
    /// In full, as sentences.
    pub why: String,
}

impl Correction {
    /// `page` was checked from `html`, which was read from `file`.
    pub fn of(file: &[u8], html: &Html<'_>, page: &Page) -> Self {
        let (edits, left) = (edits(html, page), left_in(page));
        match (!edits.is_empty()).then(|| apply(file, html, &edits)) {
            None => Self { left, ..Self::default() },
            Some(Ok(fixed)) => Self { fixed, rewritten: edits.len(), left, refusal: None },
            Some(Err(error)) => Self { left, refusal: Some(error.to_string()), ..Self::default() },
        }
    }
}

fn left_in(page: &Page) -> Vec<Left> {
    let mut left = Vec::new();
    for link in page.links.iter().filter(|link| real_address(link).is_none()) {
        let guess = link.suggested.as_ref().map(|real| format!("{real} is only a guess. "));
        let why = guess.unwrap_or_default() + &link.reason;
        left.extend(link.places.iter().map(|place| Left {
            href: link.href.clone(),
            line: place.line,
            column: place.column,
            kind: link.kind,
            guess: link.suggested.clone(),
            why: why.clone(),
        }));
    }
    left.sort_by_key(|left| (left.line, left.column));
    left
}

/// The real address of a link that is safe to rewrite.
pub fn real_address(link: &Link) -> Option<&str> {
    link.suggested.as_deref().filter(|_| link.confidence >= Some(Confidence::Likely))
}

/// The edits for `page`, which was checked from `html`, in the order of the file.
pub fn edits(html: &Html<'_>, page: &Page) -> Vec<Edit> {
    let mut edits = Vec::new();
    for link in &page.links {
        let Some(real) = real_address(link) else { continue };
        for place in &link.places {
            let is_double_quoted = html.bytes()[place.bytes.start - 1] == b'"';
            let is_space = |byte: &&u8| **byte <= b' ';
            let value = &html.bytes()[place.bytes.clone()];
            let start = place.bytes.start + value.iter().take_while(is_space).count();
            let range = start..start.max(place.bytes.end - value.iter().rev().take_while(is_space).count());
            edits.push(Edit { href: new_href(&html.written(&range), link, real, is_double_quoted), range });
        }
    }
    edits.sort_by_cached_key(|edit| edit.range.start);
    // In broken markup, a template script's links may also have been read as the page's own.
    edits.dedup_by(|next, kept| next.range.start < kept.range.end);
    edits
}

/// `real` in the style of the href that it replaces.
fn new_href(written: &str, link: &Link, real: &str, is_double_quoted: bool) -> String {
    let value = attribute_value(Cow::Borrowed(written));
    let value = value.trim_matches(|c| c <= ' ');
    let path = from_path(real);
    let site = &real[..real.len() - path.len()];
    let href = match path.split_once('#') {
        Some((_, section)) if link.kind == Kind::Section && value.starts_with('#') => format!("#{section}"),
        _ => match written_site(value, site) {
            // A path that starts with two slashes would name a host.
            "" if path.starts_with("//") => format!("/.{path}"),
            site => format!("{site}{path}"),
        },
    };

    let written_holes = holes::find(written).into_iter().map(|hole| &written[hole]);
    let written_holes: foldhash::HashMap<_, _> =
        written_holes.map(|hole| (attribute_value(hole.into()), hole)).collect();
    let has_bare_ampersands = holes::Masked::new(written).text.contains('&') && !written.contains("&amp;");
    let escape = |text: &str| {
        let keeps_bare = has_bare_ampersands && attribute_value(text.into()) == text;
        let text = if keeps_bare { text.into() } else { text.replace('&', "&amp;") }.replace('"', "&quot;");
        if is_double_quoted {
            text
        } else {
            text.replace('\'', "&#39;").replace(' ', "&#32;").replace('>', "&gt;")
        }
    };
    let (mut escaped, mut copied) = (String::new(), 0);
    for hole in holes::find(&href) {
        if let Some(as_written) = written_holes.get(&href[hole.clone()]) {
            escaped.extend([&*escape(&href[copied..hole.start]), as_written]);
            copied = hole.end;
        }
    }
    escaped + &escape(&href[copied..])
}

/// The `https://Host` or `//Host` that an href starts with, in its own spelling, or nothing for a
/// relative one. `site` stands in for spellings that only a lenient parser accepts.
fn written_site<'a>(href: &'a str, site: &'a str) -> &'a str {
    let start = &href[..href.find(['?', '#']).unwrap_or(href.len())];
    let is_odd = |text: &str| text.contains(['\\', '\t', '\n', '\r']);
    let (scheme, rest) = start.split_once("//").unwrap_or((start, ""));
    let host = rest.split('/').next().unwrap_or_default();
    let is_web = ["", "http:", "https:"].iter().any(|web| web.eq_ignore_ascii_case(scheme));
    if is_web && !host.is_empty() && !is_odd(host) {
        &href[..scheme.len() + 2 + host.len()]
    } else if is_odd(start)
        || start.starts_with("//")
        || start.split('/').next().is_some_and(|first| first.contains(':'))
    {
        site
    } else {
        ""
    }
}

/// The file that `html` was read from, with `edits` made.
pub fn apply(file: &[u8], html: &Html<'_>, edits: &[Edit]) -> Result<Vec<u8>> {
    let encoding = html.encoding();
    let is_utf16 = encoding == UTF_16LE || encoding == UTF_16BE;
    if !is_utf16 && !encoding.is_ascii_compatible() {
        return Err(Error::NotRewritable(encoding.name()));
    }
    let length_in_file = |range: Range<usize>| {
        if is_utf16 { html.written(&range).encode_utf16().count() * 2 } else { range.len() }
    };
    let bom = encoding_rs::Encoding::for_bom(file).map_or(0, |(_, length)| length);
    let mut fixed = file[..bom].to_vec();
    let (mut rest, mut scanned) = (&file[bom..], 0);
    for edit in edits {
        let (kept, replaced) =
            (length_in_file(scanned..edit.range.start), length_in_file(edit.range.clone()));
        fixed.extend_from_slice(&rest[..kept]);
        if is_utf16 {
            fixed.extend(edit.href.encode_utf16().flat_map(if encoding == UTF_16LE {
                u16::to_le_bytes
            } else {
                u16::to_be_bytes
            }));
        } else {
            fixed.extend_from_slice(&encoding.encode(&edit.href).0);
        }
        (rest, scanned) = (&rest[kept + replaced..], edit.range.end);
    }
    fixed.extend_from_slice(rest);
    Ok(fixed)
}
