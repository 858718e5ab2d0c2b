//! A map as versioned JSON, and as CSV for a spreadsheet.

use encoding_rs::UTF_8;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{RouteMap, Row, pattern, read_versioned, redirect_of, sheet};
use crate::Refusal;
use crate::address::Root;
use crate::formats::csv::write;
use crate::limits::MB;
use crate::map::limits;
use crate::page::file::unknown_site;
use crate::routers::Router;
use crate::wording::name_of;

pub const VERSION: u32 = 1;

pub(super) const HEADER: [&str; 5] = ["old address", "real path", "left out", "root", "router"];

/// Every field is optional, so that the version can be judged before the rest.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Saved {
    pub version: u32,
    pub site: Option<String>,
    pub root: Option<String>,
    pub router: Option<String>,
    pub routes: Option<Vec<SavedRow>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub(super) struct SavedRow {
    pub old: String,
    pub path: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub left_out: bool,
    /// As a spreadsheet numbers it.
    #[serde(skip)]
    pub line: Option<usize>,
}

impl RouteMap {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.saved()).expect("strings and numbers") + "\n"
    }

    /// Refuses a map that would not load again.
    pub fn check_paths(&self) -> Result<(), Refusal> {
        match self.rows.iter().find_map(|row| Some((&row.old, row.fault.filter(|_| !row.left_out)?))) {
            Some((old, fault)) => Err(Refusal(format!("{old}: {fault} Correct it or leave it out first."))),
            None => Ok(()),
        }
    }

    pub(super) fn saved(&self) -> Saved {
        let row = |Row { old, path, left_out, .. }: &Row| SavedRow {
            old: old.clone(),
            path: path.clone(),
            left_out: *left_out,
            line: None,
        };
        Saved {
            version: VERSION,
            site: self.origin().map(Into::into),
            root: Some(self.root.as_str().into()),
            router: self.router.map(name_of),
            routes: Some(self.rows.iter().map(row).collect()),
        }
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
        if file.len() > limits::MAP_BYTES {
            return Err(Refusal(format!(
                "The map is larger than the limit of {} MB.",
                limits::MAP_BYTES / MB
            )));
        }
        let is_json = UTF_8.decode(file).0.trim_start().starts_with('{');
        let saved: Saved =
            if is_json { read_versioned(file, "route map", VERSION)? } else { sheet::read(file)? };
        Self::of_saved(saved, Some(current), true)
    }

    /// Work in progress is not read strictly, as its paths may have faults.
    pub(super) fn of_saved(saved: Saved, current: Option<&Self>, is_strict: bool) -> Result<Self, Refusal> {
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

pub(super) fn router_named(name: &str) -> Result<Router, Refusal> {
    Router::named(name.trim()).ok_or_else(|| Refusal(format!("“{name}” is not a known router.")))
}
