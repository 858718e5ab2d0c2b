//! CSV that a spreadsheet opens as it is, with no cell that runs as a formula.

use std::borrow::Cow;

use crate::advice::Advice;
use crate::report::{BrokenLink, Link, Page, Report};
use crate::wording::name_of;

/// Writes rows as UTF-8 with a BOM, which Excel needs to read anything but ASCII.
pub fn write<Row: IntoIterator<Item: AsRef<str>>>(
    header: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut builder = csv::WriterBuilder::new();
    // Quotes keep a cell whole where the spreadsheet's own separator is a semicolon.
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric);
    let write = || -> Result<String, Box<dyn std::error::Error>> {
        let mut writer = builder.from_writer(Vec::from("\u{feff}"));
        writer.write_record(header)?;
        for row in rows {
            for cell in row {
                writer.write_field(&*as_text(cell.as_ref()))?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    };
    write().expect("rows of text as wide as the header, written to memory")
}

/// A leading apostrophe makes a spreadsheet take the cell as text.
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.starts_with(['\t', '\r'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { Cow::Owned(format!("'{cell}")) } else { Cow::Borrowed(cell) }
}

const ROW_COLUMNS: [&str; 14] = [
    "page",
    "verdict",
    "href",
    "text",
    "class",
    "kind",
    "suggested",
    "confidence",
    "reason",
    "count",
    "served",
    "rendered",
    "places",
    "not checked",
];

const REPORT_COLUMNS: [&str; 3] = ["date", "headline", "cure"];

/// One row a link, and one for each page that has none to list. Then a site audit's broken links,
/// a row for each place that has one, and what it left out.
pub fn render(report: &Report) -> String {
    let rows = report.pages.iter().flat_map(|page| {
        let links = page.links.iter().map(Some).chain(page.links.is_empty().then_some(None));
        links.map(move |link| row(page, link))
    });
    let broken = report.broken_links.iter().flatten();
    let broken = broken.flat_map(|link| link.from.iter().map(move |from| broken_row(link, from)));
    let notes = report.not_checked.iter().flatten().map(|note| {
        let mut cells = vec![String::new(); ROW_COLUMNS.len() - 1];
        cells.push(note.clone());
        cells
    });
    let advice = Advice::of(report);
    let mut cure = advice.steps.join(" ");
    let rows = rows.chain(broken).chain(notes).map(|mut cells| {
        let date = report.date.clone().unwrap_or_default();
        // The cure is long, so only the first row has it.
        cells.extend([date, advice.headline.clone(), std::mem::take(&mut cure)]);
        cells
    });
    write(&[&ROW_COLUMNS[..], &REPORT_COLUMNS].concat(), rows)
}

fn broken_row(link: &BrokenLink, from: &str) -> Vec<String> {
    let cell = |column| match column {
        "page" => from.into(),
        "href" => link.address.clone(),
        "kind" => "broken".into(),
        "reason" => link.problem(),
        _ => String::new(),
    };
    ROW_COLUMNS.map(cell).into()
}

fn row(page: &Page, link: Option<&Link>) -> Vec<String> {
    let mut cells = vec![page.name().into(), name_of(page.verdict)];
    if let Some(link) = link {
        let places: Vec<_> =
            link.places.iter().map(|place| format!("line {} column {}", place.line, place.column)).collect();
        cells.extend([
            link.href.clone(),
            link.text.clone(),
            name_of(link.class),
            name_of(link.kind),
            link.suggested.clone().unwrap_or_default(),
            link.confidence.map(name_of).unwrap_or_default(),
            link.reason.clone(),
            link.count().to_string(),
            link.served.to_string(),
            link.rendered.to_string(),
            places.join(", "),
        ]);
    }
    cells.resize(ROW_COLUMNS.len() - 1, String::new());
    cells.push(page.notes());
    cells
}
