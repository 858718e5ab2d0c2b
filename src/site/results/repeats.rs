//! Links that stand on exactly the same pages come from one template, and are one fix.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::{Map, Results};
use crate::address::Class;
use crate::report::Link;

#[derive(Debug, Serialize, Tsify)]
pub struct Repeat {
    /// As the first of the pages has them.
    pub links: Vec<Link>,
    /// Pages and routes, two or more.
    pub addresses: Vec<String>,
}

impl Results<'_> {
    /// The widest first.
    pub fn repeats(&self) -> Vec<Repeat> {
        let mut visits = Map::<Vec<&Link>>::default();
        for (address, visit) in self.visits() {
            visits
                .entry(address)
                .or_default()
                .extend(visit.page.links.iter().filter(|link| link.class == Class::HashBang));
        }
        let mut by_href = Map::<(Link, Vec<usize>)>::default();
        for (index, links) in visits.values().enumerate() {
            for link in links {
                let href = link.value.as_ref().unwrap_or(&link.href);
                let (first, places) = by_href.entry(href).or_insert_with(|| ((*link).clone(), Vec::new()));
                (first.served, first.rendered) =
                    (first.served.max(link.served), first.rendered.max(link.rendered));
                places.extend((places.last() != Some(&index)).then_some(index));
            }
        }
        let mut groups = BTreeMap::<_, Vec<Link>>::new();
        for (link, places) in by_href.into_values().filter(|(_, places)| places.len() > 1) {
            groups.entry((usize::MAX - places.len(), places)).or_default().push(link);
        }
        let addresses: Vec<_> = visits.keys().collect();
        groups
            .into_iter()
            .map(|((_, places), links)| Repeat {
                links,
                addresses: places.iter().map(|&place| addresses[place].to_string()).collect(),
            })
            .collect()
    }
}
