//! The link graph, laid out twice on one circle.
//!
//! Visitors get a dot for each page and route. A crawler gets one for each address, in the middle of
//! the dots that collapse onto it. A large site is folded by folder until every dot has room for a label.

use std::f32::consts::TAU;

use serde::Serialize;
use tsify::Tsify;

use super::{Map, Results};
use crate::address::{after_mark, document_of};
use crate::report::Verdict;

const DOTS: usize = 64;
/// For pages with routes.
const APP_DOTS: usize = 12;
/// Left to the other pages, however many routes there are.
const PAGE_DOTS: usize = 16;
const DEEPEST_FOLDER: usize = 4;
const REST: &str = "others";

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Dot {
    pub label: String,
    /// On or inside the unit circle.
    pub x: f32,
    pub y: f32,
    pub pages: u32,
    pub routes: u32,
    /// The worst among its pages.
    pub verdict: Verdict,
    /// For a visitor's dot, the crawler's dot that it becomes.
    pub becomes: usize,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct GraphView {
    pub dots: Vec<Dot>,
    /// Pairs of places in `dots`, whichever way the links run.
    pub edges: Vec<(usize, usize)>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct GraphLayout {
    pub visitor: GraphView,
    pub crawler: GraphView,
}

impl<'a> Results<'a> {
    pub fn graph_layout(&self) -> GraphLayout {
        let mut documents: Map<Vec<&str>> = self.pages.keys().map(|address| (*address, Vec::new())).collect();
        let hidden = self.hidden_screens();
        for route in &hidden {
            documents.entry(self.landing(document_of(route))).or_default().push(route);
        }
        // The graph is there to show hidden routes, so the start page and the apps get dots of their own.
        let (mut apps, mut plain) = (Vec::new(), Vec::new());
        for (index, (address, routes)) in documents.iter().enumerate() {
            let list = if index == 0 || !routes.is_empty() { &mut apps } else { &mut plain };
            list.push((*address, 1 + routes.len()));
        }
        let mut folders = fold(&apps, APP_DOTS);
        let hosts = folders.len();
        folders.extend(fold(&plain, PAGE_DOTS.max(DOTS.saturating_sub(hidden.len() + 2 * hosts))));
        let spare = (DOTS - folders.len()).saturating_sub(hosts);

        let (mut visitor, mut crawler) = (GraphView::default(), GraphView::default());
        let mut dot_of = Map::<usize>::default();
        for (becomes, (label, members)) in folders.into_iter().enumerate() {
            let verdicts =
                members.iter().map(|page| self.page(page).map_or(Verdict::Unknown, |page| page.verdict));
            let verdict = verdicts.max().unwrap_or_default();
            let routes: Vec<_> =
                members.iter().flat_map(|page| &documents[page]).map(|route| (*route, 1)).collect();
            let dot = Dot { label, x: 0.0, y: 0.0, pages: members.len() as u32, routes: 0, verdict, becomes };
            dot_of.extend(members.iter().map(|page| (*page, visitor.dots.len())));
            visitor.dots.push(dot.clone());
            for (label, members) in
                fold(&routes, 1 + (spare * routes.len()).checked_div(hidden.len()).unwrap_or(0))
            {
                dot_of.extend(members.iter().map(|route| (*route, visitor.dots.len())));
                let label = label[label.find('#').unwrap_or(0)..].into();
                visitor.dots.push(Dot { label, pages: 0, routes: members.len() as u32, ..dot.clone() });
            }
            crawler.dots.push(Dot { routes: routes.len() as u32, ..dot });
        }
        place(&mut visitor.dots, &mut crawler.dots);

        let size = visitor.dots.len();
        let (mut seen, mut seen_by_crawler) = (vec![false; size * size], vec![false; size * size]);
        // A route that is no screen of its own stands for its page.
        let dot_at = |address| dot_of.get(address).or_else(|| dot_of.get(self.landing(document_of(address))));
        for (from, visit) in self.visits() {
            let Some(&from) = dot_at(from) else { continue };
            for &to in visit.links.iter().filter_map(dot_at) {
                let collapsed = (visitor.dots[from].becomes, visitor.dots[to].becomes);
                for (edges, seen, (a, b)) in [
                    (&mut visitor.edges, &mut seen, (from, to)),
                    (&mut crawler.edges, &mut seen_by_crawler, collapsed),
                ] {
                    if a != b && !std::mem::replace(&mut seen[a.min(b) * size + a.max(b)], true) {
                        edges.push((a, b));
                    }
                }
            }
        }
        GraphLayout { visitor, crawler }
    }
}

/// Clockwise from the top.
fn place(visitor: &mut [Dot], crawler: &mut [Dot]) {
    let (step, mut members) = (TAU / visitor.len() as f32, vec![0.0; crawler.len()]);
    visitor.iter().for_each(|dot| members[dot.becomes] += 1.0);
    for (index, dot) in visitor.iter_mut().enumerate() {
        let angle = step * index as f32;
        (dot.x, dot.y) = (angle.sin(), -angle.cos());
        crawler[dot.becomes].x += dot.x / members[dot.becomes];
        crawler[dot.becomes].y += dot.y / members[dot.becomes];
    }
}

/// Groups addresses by the deepest folders that fit in `room`. If the top folders are too many, the
/// lightest share one group. If room is left, the largest are cut into parts.
fn fold<'a>(addresses: &[(&'a str, usize)], room: usize) -> Vec<(String, Vec<&'a str>)> {
    let mut groups = Map::<(Vec<&str>, usize)>::default();
    for depth in [usize::MAX].into_iter().chain((1..=DEEPEST_FOLDER).rev()) {
        groups.clear();
        for (address, weight) in addresses {
            let (members, total) = groups.entry(folder_of(address, depth)).or_default();
            members.push(address);
            *total += weight;
            if groups.len() > room && depth > 1 {
                break;
            }
        }
        if groups.len() <= room {
            break;
        }
    }
    let mut rest = Vec::new();
    if groups.len() > room {
        let mut is_kept = vec![false; groups.len()];
        for _ in 1..room {
            let heaviest =
                (0..groups.len()).rev().filter(|&index| !is_kept[index]).max_by_key(|&index| groups[index].1);
            is_kept[heaviest.unwrap_or(0)] = true;
        }
        groups
            .values_mut()
            .zip(is_kept)
            .filter(|(_, is_kept)| !is_kept)
            .for_each(|((members, _), _)| rest.append(members));
    }
    let spare = room.saturating_sub(groups.len());
    let mut folded = Vec::new();
    for (folder, (members, _)) in groups.iter().filter(|(_, (members, _))| !members.is_empty()) {
        let parts = 1 + spare * members.len() / addresses.len();
        for part in members.chunks(members.len().div_ceil(parts)) {
            let label = match part {
                [only] => only.to_string(),
                _ => format!("{}…", if parts == 1 { folder } else { part[0] }),
            };
            folded.push((label, part.to_vec()));
        }
    }
    folded.extend((!rest.is_empty()).then(|| (REST.into(), rest)));
    folded
}

/// An address up to the end of its `depth`-th folder, counted in its route if it has one.
fn folder_of(address: &str, depth: usize) -> &str {
    let path = after_mark(address.split_once('#').map_or(address, |(_, route)| route));
    let start = address.len() - path.len();
    path.match_indices(['/', '?']).nth(depth - 1).map_or(address, |(end, _)| &address[..=start + end])
}
