//! A file as text that turns back into the same bytes.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::routers::Patch;

pub struct SourceText<'a> {
    /// With its BOM, if it has one.
    pub text: Cow<'a, str>,
    encoding: &'static Encoding,
    /// Whether each line ends in a CR alone, which `text` has as LF.
    ends_lines_with_cr: bool,
}

impl<'a> SourceText<'a> {
    /// `None` for binary data. Windows-1252 stands in for every legacy encoding, as it keeps any byte.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).filter(|marked| *marked != UTF_8);
        let encodings = marked.map_or([UTF_8, WINDOWS_1252], |marked| [marked; 2]);
        let (mut text, encoding) = encodings.into_iter().find_map(|encoding| {
            Some((encoding.decode_without_bom_handling_and_without_replacement(bytes)?, encoding))
        })?;
        let ends_lines_with_cr = !text.contains('\n') && text.contains('\r');
        if ends_lines_with_cr {
            text = text.replace('\r', "\n").into();
        }
        let is_binary = encoding == WINDOWS_1252 && text.contains('\0');
        (!is_binary).then_some(Self { text, encoding, ends_lines_with_cr })
    }

    /// `patches` are in order, and do not overlap.
    pub fn patched(&self, patches: &[Patch]) -> String {
        let (mut patched, mut copied) = (String::with_capacity(self.text.len()), 0);
        for patch in patches {
            patched.extend([&self.text[copied..patch.range.start], &patch.text]);
            copied = patch.range.end;
        }
        patched + &self.text[copied..]
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text: Cow<'_, str> =
            if self.ends_lines_with_cr { text.replace('\n', "\r").into() } else { text.into() };
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }
}

const IGNORE: &str = "unbang-ignore";
const IGNORE_NEXT: &str = "unbang-ignore-next-line";

pub struct LineIndex {
    starts: Vec<usize>,
    /// In order.
    silenced: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let starts = [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
        let mut index = Self { starts: starts.collect(), silenced: Vec::new() };
        let comments = memchr::memmem::find_iter(text.as_bytes(), IGNORE);
        index.silenced =
            comments.map(|at| index.line(at) + u32::from(text[at..].starts_with(IGNORE_NEXT))).collect();
        index.silenced.sort_unstable();
        index
    }

    /// From 1.
    pub fn line(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// In bytes, from 1.
    pub fn column(&self, offset: usize) -> u32 {
        (offset - self.starts[self.line(offset) as usize - 1] + 1) as u32
    }

    pub fn is_silenced(&self, offset: usize) -> bool {
        self.silenced.binary_search(&self.line(offset)).is_ok()
    }
}

/// At most the first `length` bytes.
pub fn start_of(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

/// At most the last `length` bytes before `at`.
pub fn before(text: &str, at: usize, length: usize) -> &str {
    &text[text.ceil_char_boundary(at.saturating_sub(length))..at]
}

pub fn rest_of_line(text: &str, at: usize) -> Range<usize> {
    at..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// `length` bytes or so on each side of `at`.
pub fn around(text: &str, at: usize, length: usize) -> &str {
    &text[text.ceil_char_boundary(at.saturating_sub(length))..text.floor_char_boundary(at + length)]
}

/// The words of a name or an expression in lower case: `base` and `url` for `this.baseURL`.
pub fn words(code: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for c in code.chars() {
        if c.is_alphabetic() {
            match words.last_mut() {
                Some(word) if previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase()) => {
                    word.push(c.to_ascii_lowercase());
                }
                _ => words.push(c.to_ascii_lowercase().into()),
            }
        }
        previous = c;
    }
    words
}
