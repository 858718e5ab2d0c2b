//! What each record adds to the queues.

use std::collections::hash_map::Entry;

use url::Url;

use super::{Crawl, Sample, Template};
use crate::address::{document_of, has_hash_bang, has_route, with_route_like};
use crate::engine::reason::Reason;
use crate::engine::rendering::{DataRequest, RequestEnd, without_query};
use crate::engine::scope::{MADE_UP_ROUTE, is_file};
use crate::site::read::robots::Robots;
use crate::site::saved::{Outcome, Records, Step, Visit};

impl Crawl {
    pub(super) fn learn_from(&mut self, step: Step, address: &str) {
        // Lent out, so that the queues can change while a record is read.
        let records = std::mem::take(&mut self.audit.records);
        match (step, records.get(step, address)) {
            (Step::Robots, outcome) => self.learn_robots(outcome),
            (Step::Sitemap, Some(Outcome::Sitemap(listing))) => {
                listing.sitemaps.iter().for_each(|sitemap| self.queue(step).add(sitemap));
                self.listed.extend_from_slice(&listing.pages);
                self.queue(Step::Page).turn_away(listing.left_out as usize);
            }
            (Step::Page, Some(outcome)) => self.learn_page(address, outcome),
            (Step::Screen, outcome) => {
                if let Some(visit) = outcome.and_then(Outcome::visit) {
                    self.learn_screen(address, visit, &records);
                }
                self.compare_with_served(address, &records);
            }
            _ => {}
        }
        if step == Step::Page {
            std::mem::take(&mut self.listed).iter().for_each(|address| self.follow(address));
        }
        self.audit.records = records;
    }

    pub(super) fn follow(&mut self, address: &str) {
        let document = document_of(address);
        if !self.queue(Step::Page).has(document) {
            self.queue(if is_file(document) { Step::Head } else { Step::Page }).add(document);
        }
        if has_route(address) && !self.queue(Step::Screen).has(address) {
            if self.routes.len() < self.settings().route_limit as usize {
                self.queue(Step::Screen).add(address);
            }
            self.routes.insert(address.into());
        }
    }

    fn learn_robots(&mut self, outcome: Option<&Outcome>) {
        match outcome {
            Some(Outcome::Robots(text)) => {
                let (robots, site) = (Robots::parse(text), &self.audit.site);
                let adopts = self.audit.header.settings.adopt_sitemaps;
                for url in robots.sitemaps.iter().filter_map(|address| site.listed(address, adopts)) {
                    site.document(&url).inspect(|address| self.queues[Step::Sitemap as usize].add(address));
                }
                self.robots = Ok(robots);
            }
            // A robots.txt that needs a password forbids nothing.
            Some(Outcome::Failed(reason)) if *reason != Reason::Password => self.robots = Err(reason.clone()),
            _ => {}
        }
        self.queue(Step::Sitemap).add("/sitemap.xml");
    }

    fn learn_page(&mut self, address: &str, outcome: &Outcome) {
        match outcome {
            Outcome::Visit(visit) if self.pages.insert(visit.landed.clone()) => {
                visit.links.iter().for_each(|link| self.follow(link));
                if visit.is_shell
                    || visit.template.is_some_and(|template| self.must_render(template, address, visit))
                {
                    self.queue(Step::Screen).add(address);
                }
                if visit.has_meta_fragment() {
                    self.compare_ugly(address);
                }
            }
            Outcome::Failed(reason) => {
                self.pages.insert(address.into());
                if reason.turns_guests_away() {
                    self.queue(Step::Screen).add(address);
                    self.queue(Step::Head).add(address);
                }
            }
            Outcome::Absent => self.queue(Step::Head).add(address),
            _ => {}
        }
    }

    /// Counts a page to its template. The same text at another path is an app's, whose script makes each screen.
    fn must_render(&mut self, template: u32, address: &str, visit: &Visit) -> bool {
        let path = without_query(address);
        match self.templates.entry(template) {
            Entry::Vacant(place) => {
                let first = Sample { path: path.into(), text: visit.markup.clone() };
                place.insert(Template::Sampled { first, others: Vec::new() });
            }
            Entry::Occupied(mut known) => {
                if let Template::Sampled { first, others } = known.get_mut()
                    && (first.path == path || first.text != visit.markup)
                {
                    others.push(address.into());
                    return false;
                }
            }
        }
        true
    }

    fn learn_screen(&mut self, address: &str, visit: &Visit, records: &Records) {
        self.screens += 1;
        visit.leads_to().for_each(|link| self.follow(link));
        // A long poll would keep the audit waiting, as it did the page.
        let open: Vec<_> = visit
            .requests
            .iter()
            .filter(|request| request.end == RequestEnd::Open)
            .map(DataRequest::name)
            .collect();
        let reads = visit
            .requests
            .iter()
            .filter(|request| request.method == "GET" && !open.contains(&request.name()));
        for url in reads.filter_map(|request| Url::parse(&request.url).ok()) {
            self.audit.site.document(&url).inspect(|call| self.queues[Step::Head as usize].add(call));
        }
        if has_route(address) && self.apps.insert(document_of(address).into()) {
            self.queue(Step::MadeUp).add(&with_route_like(address, MADE_UP_ROUTE));
        }
        if let Some(served @ Visit { template: Some(template), .. }) = records.visit(Step::Page, address)
            && visit
                .page
                .links
                .iter()
                .any(|link| served.page.links.iter().all(|old| old.address != link.address))
            && let Some(Template::Sampled { others, .. }) =
                self.templates.insert(*template, Template::AddsLinks)
        {
            others.iter().for_each(|other| self.queue(Step::Screen).add(other));
        }
    }

    fn compare_with_served(&mut self, address: &str, records: &Records) {
        if records.get(Step::Screen, address) == Some(&Outcome::SignsOut) {
            // Its `_escaped_fragment_` address may sign out too.
        } else if has_hash_bang(address) && records.visit(Step::Page, document_of(address)).is_some() {
            self.compare_ugly(address);
        } else if has_route(address) && records.visit(Step::Screen, address).is_some() {
            self.queue(Step::Text).add(document_of(address));
        }
    }

    fn compare_ugly(&mut self, address: &str) {
        self.queue(Step::Text).add(document_of(address));
        if let Some(ugly) = self.audit.site.ugly(address) {
            self.queue(Step::Text).add(&ugly);
        }
    }
}
