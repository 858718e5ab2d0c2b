//! An audit as a report, and its link graph as CSV.

use super::{Map, Results};
use crate::address::document_of;
use crate::formats::csv;
use crate::report::{Outlinks, Report};

impl<'a> Results<'a> {
    pub fn report(&self) -> Report {
        let mut graph = Map::<Map<()>>::default();
        for (from, visit) in self.visits() {
            graph
                .entry(document_of(from))
                .or_default()
                .extend(visit.links.iter().map(|to| (document_of(to), ())));
        }
        let outlinks = |(from, to): (&&str, &Map<()>)| Outlinks {
            from: self.site.absolute(from),
            to: to.keys().map(|to| self.site.absolute(to)).collect(),
        };
        Report { graph: Some(graph.iter().map(outlinks).collect()), ..self.report_without_graph() }
    }

    pub(super) fn report_without_graph(&self) -> Report {
        let (verdict, summary) = self.conclusion();
        Report {
            version: crate::report::VERSION,
            verdict,
            summary,
            date: Some(self.header.started.clone()),
            reach: Some(self.reach()),
            score: self.score(),
            not_checked: Some(self.not_checked()),
            pages: self.pages.values().map(|audited| audited.page.clone().into_owned()).collect(),
            routes: Some(self.site_routes()),
            leftovers: Some(self.leftovers()),
            broken_links: Some(self.broken_links()),
            graph: None,
        }
    }

    /// A row for each link: its ends as a crawler sees them, then as a visitor does. `write` gets it in parts.
    pub fn graph_csv(&self, write: &mut dyn FnMut(&str)) {
        const HEADER: [&str; 4] = ["from", "to", "visitor from", "visitor to"];
        let header = csv::write::<[&str; 4]>(&HEADER, []);
        write(&header);
        let mut seen = foldhash::HashSet::default();
        for (from, visit) in self.visits() {
            // A page that was rendered too would give its served links twice.
            let is_alone = self.pages.get(from).is_none_or(|page| page.screens.is_empty());
            let links = visit.links.iter().filter(|to| is_alone || seen.insert((from, *to)));
            let rows = links
                .map(|to| [document_of(from), document_of(to), from, to].map(|at| self.site.absolute(at)));
            write(&csv::write(&HEADER, rows)[header.len()..]);
        }
    }
}
