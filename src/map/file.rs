//! A map as versioned JSON, and as CSV for a spreadsheet.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{RouteMap, Row, pattern, redirect_of};
use crate::Refusal;
use crate::address::Root;
use crate::formats::csv::write;
use crate::limits::MB;
use crate::map::limits;
use crate::page::file::unknown_site;
use crate::routers::Router;
use crate::wording::name_of;

pub const VERSION: u32 = 1;

const HEADER: [&str; 5] = ["old address", "real path", "left out", "root", "router"];

/// Every field is optional, so that the version can be judged before the rest.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    version: u32,
    site: Option<String>,
    root: Option<String>,
    router: Option<String>,
    routes: Option<Vec<SavedRow>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
struct SavedRow {
    old: String,
    path: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    left_out: bool,
    /// As a spreadsheet numbers it.
    #[serde(skip)]
    line: Option<usize>,
}

impl RouteMap {
    pub fn to_json(&self) -> String {
        let row = |Row { old, path, left_out, .. }: &Row| SavedRow {
            old: old.clone(),
            path: path.clone(),
            left_out: *left_out,
            line: None,
        };
        let saved = Saved {
            version: VERSION,
            site: self.origin().map(Into::into),
            root: Some(self.root.as_str().into()),
            router: self.router.map(name_of),
            routes: Some(self.rows.iter().map(row).collect()),
        };
        serde_json::to_string_pretty(&saved).expect("strings and numbers") + "\n"
    }

    pub fn to_csv(&self) -> String {
        let router = self.router.map(name_of).unwrap_or_default();
        let cells = |row: &Row| {
            let left_out = if row.is_used() { "no" } else { "yes" };
            [&*row.old, &row.path, left_out, self.root.as_str(), &router].map(str::to_owned).to_vec()
        };
        write(&HEADER, self.rows.iter().map(cells).collect::<Vec<_>>())
    }

    /// Reads either format, and refuses a map with a fault. `current` gives the site, and what the file leaves unsaid.
    pub fn import(file: &[u8], current: &Self) -> Result<Self, Refusal> {
        Self::read(file, Some(current), true)
    }

    /// Reads work in progress, whose paths may have faults.
    pub fn restore(json: &str) -> Result<Self, Refusal> {
        Self::read(json.as_bytes(), None, false)
    }

    fn read(file: &[u8], current: Option<&Self>, is_strict: bool) -> Result<Self, Refusal> {
        if file.len() > limits::MAP_BYTES {
            return Err(Refusal(format!(
                "The map is larger than the limit of {} MB.",
                limits::MAP_BYTES / MB
            )));
        }
        let text = decode(file)?;
        let saved = if text.trim_start().starts_with('{') { from_json(&text)? } else { from_csv(&text)? };
        let Some(routes) = saved.routes else {
            return Err(Refusal("This is not a route map: it has no “routes”.".into()));
        };
        if routes.len() > limits::ROUTES {
            return Err(Refusal(format!("The map has more routes than the limit of {}.", limits::ROUTES)));
        }

        let named = saved.site.iter().chain(routes.iter().map(|route| &route.old));
        let named = named.filter_map(|address| Url::parse(address.trim()).ok()).find(Url::has_host);
        let known = current.filter(|map| map.origin().is_some()).map(|map| map.site.clone());
        let site = known.or(named).unwrap_or_else(unknown_site);
        let root = saved.root.as_deref().or(current.map(|map| map.root.as_str()));
        let mut map = Self::new(&site, Root::parse(root.unwrap_or("/"), &site)?);
        map.router = match saved.router {
            Some(name) => Some(router_named(&name)?),
            None => current.and_then(|map| map.router),
        };

        let mut firsts = HashMap::default();
        for (index, SavedRow { old, path, left_out, line }) in routes.iter().enumerate() {
            let refuse = |why: &str| match line {
                Some(line) => Refusal(format!("Row {line}: {why}")),
                None => Refusal(format!("Route {}: {why}", index + 1)),
            };
            let mut row = Row::new(old, &map.site, &map.root).map_err(|refusal| refuse(&refusal.0))?;
            row.set_path(path, &map.site, &map.root);
            row.left_out = *left_out;
            let first = *firsts.entry(pattern::shape(&row.key)).or_insert(map.rows.len());
            match (map.rows.get(first), row.fault) {
                (_, Some(fault)) if is_strict && !left_out => return Err(refuse(fault)),
                (Some(first), _) if *first == row => {}
                (Some(first), _)
                    if is_strict
                        && first.page() == row.page()
                        && redirect_of(first).1 != redirect_of(&row).1 =>
                {
                    return Err(refuse(&format!("{} is in the map twice, with different paths.", row.old)));
                }
                _ => map.rows.push(row),
            }
        }
        map.check_size()?;
        Ok(map)
    }
}

fn router_named(name: &str) -> Result<Router, Refusal> {
    Router::named(name.trim()).ok_or_else(|| Refusal(format!("“{name}” is not a known router.")))
}

/// UTF-8, or what a BOM names.
pub(crate) fn decode(file: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    let (text, _, is_malformed) = UTF_8.decode(file);
    if file.starts_with(b"PK\x03\x04") {
        return Err(Refusal("This is a workbook or a zip file. Save it as “CSV UTF-8” first.".into()));
    }
    match text.find(['\0', if is_malformed { '\u{fffd}' } else { '\0' }]) {
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(Refusal(format!("Line {line} is not UTF-8 text. Save the file as UTF-8.")))
        }
        None => Ok(text),
    }
}

fn from_json(text: &str) -> Result<Saved, Refusal> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let damaged = |error| Refusal(format!("This is not a route map: {error}."));
    match serde_json::from_str(text).map_err(damaged)? {
        Versioned { version: VERSION } => serde_json::from_str(text).map_err(damaged),
        Versioned { version } => {
            Err(Refusal(format!("The map has format version {version}, and this unbang reads {VERSION}.")))
        }
    }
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
