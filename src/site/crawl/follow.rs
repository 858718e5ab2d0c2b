//! What each record adds to the queues.

use super::Crawl;
use crate::site::record::{Outcome, Records, Step, Visit};
use crate::site::robots::Robots;
use crate::site::scope::{document_of, is_file, is_route};

impl Crawl {
    pub(super) fn learn_from(&mut self, step: Step, address: &str, records: &Records) {
        match (step, records.get(step, address)) {
            (Step::Robots, outcome) => self.learn_robots(outcome),
            (Step::Sitemap, Some(Outcome::Sitemap(listing))) => {
                listing.sitemaps.iter().for_each(|sitemap| self.lane(step).add(sitemap));
                self.listed.extend_from_slice(&listing.pages);
                self.lane(Step::Page).turn_away(listing.left_out as usize);
            }
            (Step::Page, Some(Outcome::Visit(visit))) => self.learn_page(address, visit),
            (Step::Page, Some(Outcome::Failed(_))) => drop(self.pages.insert(address.into())),
            (Step::Screen, outcome) => {
                if let Some(visit) = outcome.and_then(Outcome::visit) {
                    self.screens += 1;
                    visit.leads_to().for_each(|link| self.follow(link));
                }
                self.compare_with_served(address, records);
            }
            _ => {}
        }
        if step == Step::Page {
            std::mem::take(&mut self.listed).iter().for_each(|address| self.follow(address));
        }
    }

    pub(super) fn follow(&mut self, address: &str) {
        let document = document_of(address);
        if !self.lane(Step::Page).has(document) && !is_file(document) {
            self.lane(Step::Page).add(document);
        }
        if is_route(address) && !self.lane(Step::Screen).has(address) {
            if self.routes.len() < self.settings.route_limit as usize {
                self.lane(Step::Screen).add(address);
            }
            self.routes.insert(address.into());
        }
    }

    fn learn_robots(&mut self, outcome: Option<&Outcome>) {
        match outcome {
            Some(Outcome::Robots(text)) => {
                let robots = Robots::parse(text);
                for url in robots.sitemaps.iter().filter_map(|address| self.site.start.join(address).ok()) {
                    if let Some(address) = self.site.document(&url) {
                        self.lanes[Step::Sitemap as usize].add(address);
                    }
                }
                self.pace.set_gap(if self.settings.obey_robots { robots.delay_seconds() } else { 0.0 });
                self.robots = Ok(robots);
            }
            Some(Outcome::Failed(reason)) => self.robots = Err(reason.clone()),
            _ => {}
        }
        self.lane(Step::Sitemap).add("/sitemap.xml");
    }

    fn learn_page(&mut self, address: &str, visit: &Visit) {
        if !self.pages.insert(visit.landed.clone()) {
            return;
        }
        visit.links.lines().for_each(|link| self.follow(link));
        if visit.is_shell {
            self.lane(Step::Screen).add(address);
        }
        if visit.has_meta_fragment() {
            self.compare_ugly(address);
        }
    }

    fn compare_with_served(&mut self, address: &str, records: &Records) {
        if address.contains("#!") && records.visit(Step::Page, document_of(address)).is_some() {
            self.compare_ugly(address);
        } else if is_route(address) && records.visit(Step::Screen, address).is_some() {
            self.lane(Step::Text).add(document_of(address));
        }
    }

    fn compare_ugly(&mut self, address: &str) {
        self.lane(Step::Text).add(document_of(address));
        if let Some(ugly) = self.site.ugly(address) {
            self.lane(Step::Text).add(&ugly);
        }
    }
}
