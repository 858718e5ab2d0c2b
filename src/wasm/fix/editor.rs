use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::address::parse_address;
use crate::kit::{Kit, Prerendered, SERVERS, Server};
use crate::map::{RouteMap, limits};
use crate::report::Page;
use crate::routers::{self, Detection, ROUTERS, Router, Running};
use crate::wasm::{JsResult, to_js};
use crate::wording::{count, name_of};

#[derive(Deserialize, Tsify)]
pub struct MapSources {
    url: String,
    /// As the user set it in the popup.
    #[tsify(optional)]
    root: Option<String>,
    /// Absent where the tab could not be read.
    #[tsify(optional)]
    page: Option<Page>,
    /// What the page's own world said of its router.
    running: String,
    /// The pages of a site audit, and the addresses of the routes that it walked.
    audited: Vec<Page>,
    walked: Vec<String>,
}

#[wasm_bindgen]
pub struct MapEditor {
    pub(super) map: RouteMap,
    /// The map before any change, to start over from.
    fresh: RouteMap,
    pages: Vec<Page>,
    table: Vec<String>,
    walked: Vec<String>,
    detected: Detection,
    other_apps: Vec<String>,
    clashes: Vec<Option<usize>>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MapView {
    root: String,
    summary: String,
    used: usize,
    problems: usize,
    router: Router,
    /// The evidence for the router, and whether to draw attention to it.
    evidence: String,
    is_thin: bool,
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RowView {
    old: String,
    path: String,
    left_out: bool,
    is_pattern: bool,
    #[tsify(type = "string | null")]
    problem: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FixChoices {
    /// Each one's name and title.
    routers: Vec<(String, &'static str)>,
    servers: Vec<(String, &'static str)>,
    map_bytes: usize,
}

#[wasm_bindgen(js_name = fixChoices)]
pub fn fix_choices() -> JsResult<FixChoices> {
    to_js(&FixChoices {
        routers: ROUTERS.iter().map(|known| (name_of(known.router), known.title)).collect(),
        servers: SERVERS.iter().map(|(server, title)| (name_of(server), *title)).collect(),
        map_bytes: limits::MAP_BYTES,
    })
}

#[derive(Serialize, Tsify)]
pub struct KitArchive {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    zip: Vec<u8>,
    summary: String,
}

#[wasm_bindgen]
impl MapEditor {
    #[wasm_bindgen(constructor)]
    pub fn new(sources: Ts<MapSources>) -> Result<Self, JsError> {
        let MapSources { url, root, page, running, audited, walked } = sources.to_rust()?;
        let pages: Vec<_> = page.into_iter().chain(audited).collect();
        let of = |pages| RouteMap::of(pages, Some(&parse_address(&url)?), root.as_deref());
        // The app is the first page's, if that has routes.
        let map = of(&pages[..pages.len().min(1)])?;
        let mut map = if map.rows().is_empty() { of(&pages)? } else { map };

        let Running { mut signs, routes: table } = Running::read(&running);
        let in_markup: Vec<_> =
            pages.iter().flat_map(|page| &page.app).flat_map(|app| app.signs.clone()).collect();
        signs.extend_from_slice(&in_markup);
        let (detected, by_report) = (routers::detect(&signs), routers::detect(&in_markup));
        // `unbang kit` has only the report and the map, so the map carries what the report cannot tell.
        if !detected.is_thin && (by_report.is_thin || by_report.router != detected.router) {
            map.router = Some(detected.router);
        }
        let (other_apps, clashes) = Default::default();
        Ok(Self { fresh: map.clone(), map, pages, table, walked, detected, other_apps, clashes })
    }

    /// Takes up a stored map as it is.
    pub fn restore(&mut self, draft: &str) -> Result<(), JsError> {
        self.map = RouteMap::restore(draft)?;
        Ok(())
    }

    /// Adds the routes that the sources have and the map lacks.
    pub fn fill(&mut self) -> Result<(), JsError> {
        // The router's table is of no use to the map of another app than the page's.
        if self.map.add_pages(&self.pages[..self.pages.len().min(1)])?.is_empty() {
            self.map.add_routes(&self.table)?;
        }
        self.other_apps = self.map.add_pages(&self.pages)?;
        Ok(self.map.add_routes(&self.walked)?)
    }

    #[wasm_bindgen(js_name = startOver)]
    pub fn start_over(&mut self) -> Result<(), JsError> {
        self.map = self.fresh.clone();
        self.fill()
    }

    pub fn load(&mut self, file: &[u8]) -> Result<(), JsError> {
        self.map = RouteMap::import(file, &self.map)?;
        Ok(())
    }

    pub fn draft(&self) -> String {
        self.map.to_json()
    }

    /// Refuses a map that would not load again.
    pub fn save(&self, as_csv: bool) -> Result<String, JsError> {
        let faulty =
            self.map.rows().iter().find_map(|row| Some((&row.old, row.fault.filter(|_| !row.left_out)?)));
        match faulty {
            Some((old, fault)) => {
                Err(JsError::new(&format!("{old}: {fault} Correct it or leave it out first.")))
            }
            None => Ok(if as_csv { self.map.to_csv() } else { self.map.to_json() }),
        }
    }

    #[wasm_bindgen(js_name = setRoot)]
    pub fn set_root(&mut self, root: &str) -> Result<(), JsError> {
        Ok(self.map.set_root(root)?)
    }

    #[wasm_bindgen(js_name = setRouter)]
    pub fn set_router(&mut self, name: &str) {
        self.map.router = Router::named(name);
    }

    pub fn add(&mut self, old: &str, path: &str) -> Result<(), JsError> {
        Ok(self.map.add(old, path)?)
    }

    #[wasm_bindgen(js_name = tryPath)]
    pub fn try_path(&self, index: usize, path: &str) -> Option<String> {
        self.map.try_path(index, path)
    }

    #[wasm_bindgen(js_name = setPath)]
    pub fn set_path(&mut self, index: usize, path: &str) {
        self.map.set_path(index, path);
    }

    #[wasm_bindgen(js_name = leaveOut)]
    pub fn leave_out(&mut self, index: usize, left_out: bool) {
        self.map.leave_out(index, left_out);
    }

    /// Call it after each change, before `matching` and `row`.
    pub fn view(&mut self) -> JsResult<MapView> {
        self.clashes = self.map.clashes();
        let rows = self.map.rows();
        let left_out = rows.iter().filter(|row| row.left_out).count();
        let mut summary = count(rows.len() as u64, "route");
        if left_out > 0 {
            summary += &format!(", {left_out} left out");
        }
        let other = |root| {
            format!(
                "Another app lives at {root}. To map that one, save this map and start over from one of its pages."
            )
        };
        let mut notes: Vec<_> = self.other_apps.iter().map(other).collect();
        notes.extend(
            rows.is_empty()
                .then(|| "No #! routes were found on this page. Add some below, or load a map.".into()),
        );
        to_js(&MapView {
            root: self.map.root().as_str().into(),
            summary,
            used: rows.len() - left_out,
            problems: self.matching("", true).len(),
            router: self.map.router.unwrap_or(self.detected.router),
            evidence: self.detected.evidence.clone(),
            is_thin: self.detected.is_thin && self.map.router.is_none(),
            notes,
        })
    }

    /// The index of each row that holds `text`.
    pub fn matching(&self, text: &str, only_problems: bool) -> Vec<u32> {
        let text = text.trim().to_lowercase();
        let holds = |cell: &String| text.is_empty() || cell.to_lowercase().contains(&text);
        let rows = self.map.rows().iter().zip(&self.clashes).zip(0..).filter(|((row, clash), _)| {
            let has_problem = !row.left_out && (row.fault.is_some() || clash.is_some());
            (has_problem || !only_problems) && (holds(&row.old) || holds(&row.path))
        });
        rows.map(|(_, index)| index).collect()
    }

    pub fn row(&self, index: usize) -> JsResult<RowView> {
        let rows = self.map.rows();
        let row = rows.get(index).ok_or_else(|| JsError::new("The map has no such row."))?;
        to_js(&RowView {
            old: row.old.clone(),
            path: row.path.clone(),
            left_out: row.left_out,
            is_pattern: row.is_pattern(),
            problem: row.problem(self.clashes.get(index).and_then(|other| rows.get((*other)?))),
        })
    }

    /// `screens` holds a script-free copy of the screen at each of `addresses`.
    pub fn kit(
        &self,
        server: Ts<Server>,
        addresses: Vec<String>,
        screens: Vec<String>,
    ) -> JsResult<KitArchive> {
        let prerendered: Vec<_> =
            addresses.into_iter().zip(screens).map(|(old, html)| Prerendered { old, html }).collect();
        let kit = Kit::new(&self.map, &self.pages, server.to_rust()?, &prerendered)?;
        let mut summary =
            format!("Saved {}. Unzip them, and start with GUIDE.md.", count(kit.files.len() as u64, "file"));
        if !kit.omitted.is_empty() {
            summary +=
                &format!(" It names {} that could not be written.", count(kit.omitted.len() as u64, "route"));
        }
        to_js(&KitArchive { zip: kit.zip(), summary })
    }
}
