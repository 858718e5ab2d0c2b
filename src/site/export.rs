//! An audit as a report, and its link graph as CSV.

use super::scope::document_of;
use super::survey::{Map, Survey};
use crate::formats::csv;
use crate::report::{Outlinks, Report};

impl<'a> Survey<'a> {
    pub fn report(&self) -> Report {
        let (verdict, summary) = self.conclusion();
        let mut graph = Map::<Map<()>>::default();
        for (from, visit) in self.visits() {
            graph
                .entry(document_of(from))
                .or_default()
                .extend(visit.links.lines().map(|to| (document_of(to), ())));
        }
        let outlinks = |(from, to): (&&str, &Map<()>)| Outlinks {
            from: self.site.absolute(from),
            to: to.keys().map(|to| self.site.absolute(to)).collect(),
        };
        Report {
            version: crate::report::VERSION,
            verdict,
            summary,
            date: Some(self.header.started.clone()),
            reach: None,
            score: self.score(),
            not_checked: Some(self.not_checked()),
            pages: self.pages.values().map(|surveyed| surveyed.page.clone().into_owned()).collect(),
            routes: Some(self.site_routes()),
            leftovers: Some(self.leftovers()),
            graph: Some(graph.iter().map(outlinks).collect()),
        }
    }

    /// A row for each link: its ends as a crawler sees them, then as a visitor does.
    pub fn graph_csv(&self) -> String {
        let mut seen = foldhash::HashSet::default();
        let links =
            self.visits().into_iter().flat_map(|(from, visit)| visit.links.lines().map(move |to| (from, to)));
        // A page that was drawn too would give its served links twice.
        let is_new = |link: &(&'a str, &'a str)| {
            self.pages.get(link.0).is_none_or(|page| page.screens.is_empty()) || seen.insert(*link)
        };
        let rows = links.filter(is_new).map(|(from, to)| {
            [document_of(from), document_of(to), from, to].map(|address| self.site.absolute(address))
        });
        csv::write(&["from", "to", "visitor from", "visitor to"], rows)
    }
}
