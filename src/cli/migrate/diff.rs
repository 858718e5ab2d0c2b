use std::io::{self, IsTerminal};

use similar::TextDiff;

use crate::cli::terminal::{GREEN, RED, inert, paint};

/// The file's own bytes, so that `patch` can apply it; as text for a terminal, and for UTF-16.
pub fn diff(
    name: &str,
    encoding: &'static encoding_rs::Encoding,
    old: &[u8],
    new: &[u8],
) -> io::Result<Vec<u8>> {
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
