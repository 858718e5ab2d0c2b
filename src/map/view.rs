//! What the Fix tab shows of a map.

use serde::Serialize;
use tsify::Tsify;

use super::{Editor, RouteMap};
use crate::routers::Router;
use crate::wording::count;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MapView {
    pub root: String,
    pub summary: String,
    pub used: usize,
    pub problems: usize,
    pub router: Router,
    /// The evidence for the router, and whether to draw attention to it.
    pub evidence: String,
    pub is_thin: bool,
    pub notes: Vec<String>,
    pub has_earlier: bool,
    /// See [`RouteMap::digest`].
    pub digest: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RowView {
    pub old: String,
    pub path: String,
    pub left_out: bool,
    pub is_pattern: bool,
    #[tsify(type = "string | null")]
    pub problem: Option<String>,
}

/// A map's rows with their clashes, which are found once for each change.
pub struct Table<'a> {
    pub map: &'a RouteMap,
    pub clashes: &'a [Option<usize>],
}

impl Table<'_> {
    /// The index of each row that holds `text`.
    pub fn matching(&self, text: &str, only_problems: bool) -> Vec<u32> {
        let text = text.trim().to_lowercase();
        let holds = |cell: &String| text.is_empty() || cell.to_lowercase().contains(&text);
        let rows = self.map.rows.iter().zip(self.clashes).zip(0..).filter(|((row, clash), _)| {
            let has_problem = !row.left_out && (row.fault.is_some() || clash.is_some());
            (has_problem || !only_problems) && (holds(&row.old) || holds(&row.path))
        });
        rows.map(|(_, index)| index).collect()
    }

    pub fn row(&self, index: usize) -> Option<RowView> {
        let row = self.map.rows.get(index)?;
        Some(RowView {
            old: row.old.clone(),
            path: row.path.clone(),
            left_out: row.left_out,
            is_pattern: row.is_pattern(),
            problem: row.problem(self.clashes.get(index).and_then(|other| self.map.rows.get((*other)?))),
        })
    }
}

impl Editor {
    pub fn view(&self, clashes: &[Option<usize>]) -> MapView {
        let map = self.map();
        let left_out = map.rows.iter().filter(|row| row.left_out).count();
        let mut summary = count(map.rows.len() as u64, "route");
        if left_out > 0 {
            summary += &format!(", {left_out} left out");
        }
        let other = |root| {
            format!(
                "Another app lives at {root}. To map that one, save this map and start over from one of its pages."
            )
        };
        let mut notes: Vec<_> = self.other_apps.iter().map(other).collect();
        if map.rows.is_empty() {
            notes.push("The map has no routes. Add some below, or load a map.".into());
        }
        let detected = self.sources().detection(map);
        let router = map.router.unwrap_or(detected.router);
        let is_unseen = self.sources().signs(map).is_empty() && map.router.is_some();
        MapView {
            root: map.root.as_str().into(),
            summary,
            used: map.rows.len() - left_out,
            problems: Table { map, clashes }.matching("", true).len(),
            router,
            evidence: if is_unseen {
                format!("The map’s router is {}.", router.title())
            } else {
                detected.evidence
            },
            is_thin: detected.is_thin && map.router.is_none(),
            notes,
            has_earlier: self.has_earlier(),
            digest: map.digest(),
        }
    }
}
