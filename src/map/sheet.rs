//! A map as CSV that has been through a spreadsheet.

use encoding_rs::UTF_8;

use super::file::{HEADER, Saved, SavedRow, router_named};
use super::limits;
use super::versioned::{decode, not_utf8};
use crate::Refusal;
use crate::address::looks_old;

/// Bytes that are not UTF-8 matter only in the cells that are read.
pub(super) fn read(file: &[u8]) -> Result<Saved, Refusal> {
    if file.starts_with(b"PK\x03\x04") {
        return Err(Refusal("This is a workbook or a zip file. Save it as “CSV UTF-8” first.".into()));
    }
    let text = UTF_8.decode(file).0;
    from_csv(&if text.contains('\0') { decode(file)? } else { text })
}

/// What a formula that failed shows, in any language: `#N/A`, `#REF!`, `#NAME?`, `#NV`, `Err:502`, `####`.
fn is_formula_error(cell: &str) -> bool {
    let is_code = |code: &str| {
        let is_marked =
            code.ends_with(['!', '?', '#']) || code.contains('/') || ["NV", "SAKNAS", "YOK"].contains(&code);
        is_marked && !code.contains(char::is_lowercase)
    };
    !looks_old(cell) && cell.strip_prefix('#').is_some_and(is_code) || cell.starts_with("Err:")
}

/// A spreadsheet may have changed the separator, the columns' order and case, and added rows above the header.
fn from_csv(text: &str) -> Result<Saved, Refusal> {
    const MOST_TITLE_ROWS: usize = 50;
    let letters = |name: &str| name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
    for separator in *b",;\t|" {
        let mut builder = csv::ReaderBuilder::new();
        let reader =
            builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let mut records = reader.into_records().map_while(Result::ok);
        let columns = records.by_ref().take(MOST_TITLE_ROWS).find_map(|record| {
            let columns = HEADER.map(|name| record.iter().position(|cell| letters(cell) == letters(name)));
            (columns[0].is_some() && columns[1].is_some()).then_some((columns, record.len()))
        });
        if let Some((columns, width)) = columns {
            return rows_of(text, records, columns, width);
        }
    }
    Err(Refusal("This is not a route map: no row has the headings “old address” and “real path”.".into()))
}

fn rows_of(
    text: &str,
    records: impl Iterator<Item = csv::StringRecord>,
    columns: [Option<usize>; HEADER.len()],
    width: usize,
) -> Result<Saved, Refusal> {
    let (mut saved, mut routes) = (Saved::default(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    for record in records.filter(|record| record.iter().any(|cell| !cell.trim().is_empty())) {
        // The reader's own position is that of the line breaks before a row.
        let after_last = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        counted = start;

        let refuse = |why: &str| Err(Refusal(format!("Row {line}: {why}")));
        let [old, path, left_out, root, router] = columns.map(|column| {
            let cell = column.and_then(|column| record.get(column)).unwrap_or_default().trim();
            cell.strip_prefix('\'').unwrap_or(cell)
        });
        if record.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            return refuse(
                "It has more cells than there are headings. Put quotes around a cell that holds the separator.",
            );
        } else if [old, path].iter().any(|cell| cell.contains(['\r', '\n'])) {
            return refuse("An address holds a line break, or a quote is not closed.");
        } else if [old, path, root].iter().any(|cell| cell.contains('\u{fffd}')) {
            return Err(not_utf8(line));
        } else if let Some(cell) = [old, path, root].into_iter().find(|cell| is_formula_error(cell)) {
            return refuse(&format!("“{cell}” is what a spreadsheet shows for a formula that failed."));
        } else if !old.contains(['#', '/']) {
            return refuse("The old address is missing. Write it like #!/products.");
        }
        let left_out = match &*left_out.to_ascii_lowercase() {
            "yes" | "y" | "true" | "x" | "1" => true,
            "no" | "n" | "false" | "0" | "" => false,
            _ => return refuse(&format!("“{left_out}” under “left out” is neither yes nor no.")),
        };
        if !router.is_empty()
            && let Err(refusal) = router_named(router)
        {
            return refuse(&refusal.0);
        }
        for (setting, cell) in [(&mut saved.root, root), (&mut saved.router, &router.to_ascii_lowercase())] {
            if !cell.is_empty() && setting.get_or_insert_with(|| cell.into()) != cell {
                return refuse(&format!(
                    "“{cell}” differs from the rows above. A map has one root and one router."
                ));
            }
        }
        routes.push(SavedRow { old: old.into(), path: path.into(), left_out, line: Some(line) });
        if routes.len() > limits::ROUTES {
            break;
        }
    }
    if routes.is_empty() {
        return Err(Refusal("The file has headings, but no routes.".into()));
    }
    Ok(Saved { routes: Some(routes), ..saved })
}
