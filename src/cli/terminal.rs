//! Colour, progress, messages and diffs.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use encoding_rs::Encoding;
use indicatif::ProgressBar;
use rayon::prelude::*;
use similar::TextDiff;

pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const BLUE: Style = AnsiColor::Blue.on_default().bold();

/// For standard output. Honours `NO_COLOR`.
pub fn paint(style: Style, text: impl Display) -> String {
    static COLOURED: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    if *COLOURED { format!("{style}{text}{style:#}") } else { text.to_string() }
}

/// Text from a page or a file name, on one line and unable to command the terminal.
pub fn inert(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.replace(['\t', '\n', '\r'], " ").replace(char::is_control, "\u{fffd}").into()
}

pub fn say(message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", inert(message));
}

pub fn complain(message: &str) {
    say(&format!("unbang: {message}"));
}

/// Maps in parallel and in order, with a progress bar if standard error is a terminal.
pub fn map_with_progress<Item: Sync, Done: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    if let [only] = items {
        return vec![work(only)];
    }
    let bar = io::stderr().is_terminal().then(|| ProgressBar::new(items.len() as u64));
    let done = items.par_iter().map(&work).inspect(|_| bar.iter().for_each(|bar| bar.inc(1))).collect();
    bar.iter().for_each(ProgressBar::finish_and_clear);
    done
}

/// The file's own bytes, so that `patch` can apply it; as text for a terminal, and for UTF-16.
pub fn diff(name: &str, encoding: &'static Encoding, old: &[u8], new: &[u8]) -> io::Result<Vec<u8>> {
    let is_terminal = io::stdout().is_terminal();
    let [old, new] = [old, new].map(|bytes| match is_terminal || !encoding.is_ascii_compatible() {
        true => encoding.decode(bytes).0.into_owned().into_bytes(),
        false => bytes.to_vec(),
    });
    let mut diff = format!("--- {name}\n+++ {name}\n", name = inert(name)).into_bytes();
    TextDiff::from_lines(&old, &new).unified_diff().to_writer(&mut diff)?;
    if !is_terminal {
        return Ok(diff);
    }
    let coloured = |line: &str| match line.bytes().next() {
        Some(b'-') => paint(RED, inert(line)) + "\n",
        Some(b'+') => paint(GREEN, inert(line)) + "\n",
        _ => format!("{}\n", inert(line)),
    };
    Ok(String::from_utf8_lossy(&diff).lines().map(coloured).collect::<String>().into_bytes())
}
