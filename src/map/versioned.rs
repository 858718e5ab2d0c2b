//! Reads a JSON file that has a `version`.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Refusal;

/// The version is judged first, so that a newer file is not called damaged. `noun` is like `report`.
pub fn read_versioned<T: DeserializeOwned>(file: &[u8], noun: &str, known: u32) -> Result<T, Refusal> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let text = decode(file)?;
    let damaged = |error| Refusal(format!("This is not a {noun}: {error}."));
    let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
    if version != known {
        return Err(Refusal(format!(
            "The {noun} has format version {version}, and this unbang reads {known}."
        )));
    }
    serde_json::from_str(&text).map_err(damaged)
}

/// UTF-8, or what a BOM names.
pub(crate) fn decode(file: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    let (text, _, is_malformed) = UTF_8.decode(file);
    match if is_malformed { text.find(['\0', '\u{fffd}']) } else { memchr::memchr(0, text.as_bytes()) } {
        Some(at) => Err(not_utf8(text[..at].matches('\n').count() + 1)),
        None => Ok(text),
    }
}

pub(super) fn not_utf8(line: usize) -> Refusal {
    Refusal(format!("Line {line} is not UTF-8 text. Save the file as UTF-8."))
}
