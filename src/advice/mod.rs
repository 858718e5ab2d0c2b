//! What to tell the user about a report. Every view and export says the same, as it comes from here.

mod cure;
pub mod glossary;
pub mod highlight;
mod situation;
mod tally;
mod words;

use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

pub use situation::Situation;
use tally::LinkTotals;

use crate::report::{Report, Verdict};

/// What is wrong, how much, and what to do. The report's `verdict` is only about `#!` links.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    pub situation: Situation,
    pub tone: Tone,
    /// One word to put before the headline.
    pub label: &'static str,
    pub headline: String,
    /// What is wrong, for a site's owner. Empty where nothing is.
    pub explanation: &'static str,
    /// How much was found, as sentences.
    pub extent: Vec<String>,
    /// What to do, in order.
    pub steps: Vec<&'static str>,
    /// What unbang can do next. The first is the main one.
    pub actions: Vec<NextStep>,
    /// For the toolbar icon.
    pub badge: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Green,
    Amber,
    Red,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum NextStep {
    /// Move the app to real paths.
    Fix,
    /// Look at the whole site.
    Audit,
    /// Check a move that was made.
    Verify,
}

impl Advice {
    pub fn of(report: &Report) -> Self {
        let totals = LinkTotals::of(report);
        let situation = Situation::of(report, &totals);
        let tone = match (situation, report.verdict) {
            (Situation::Clean, _) => Tone::Green,
            (Situation::HashBangRoutes, _) => Tone::Red,
            (Situation::OutOfReach, _) if totals.hash_bang_routes > 0 => Tone::Red,
            _ => Tone::Amber,
        };
        Self {
            situation,
            tone,
            label: match (report.verdict, situation) {
                (Verdict::Fail, _) => "Fail",
                (_, Situation::Clean) => "Pass",
                (_, Situation::Unknown | Situation::NoLinks) => "Unknown",
                _ => "Warning",
            },
            headline: words::headline(situation, report, &totals),
            explanation: words::explanation(situation),
            extent: words::extent(report, &totals),
            steps: cure::steps(situation, &totals),
            actions: actions(situation, report, &totals),
            badge: badge(situation, &totals),
        }
    }
}

fn actions(situation: Situation, report: &Report, totals: &LinkTotals) -> Vec<NextStep> {
    use NextStep::{Audit, Fix, Verify};
    let mut actions = match situation {
        Situation::OutOfReach if totals.are_mostly_panels() => vec![Verify],
        Situation::OutOfReach | Situation::HashBangRoutes | Situation::HashRoutes => vec![Fix, Audit],
        // One screen shows too little of the app to move it.
        _ if situation.is_only_a_sign() => vec![Audit, Fix],
        _ => vec![Audit, Verify],
    };
    let is_site_audit = report.routes.is_some();
    actions.retain(|action| *action != Audit || !is_site_audit);
    actions
}

fn badge(situation: Situation, totals: &LinkTotals) -> String {
    let number = match situation {
        _ if situation.is_only_a_sign() => return "!".into(),
        Situation::Unknown | Situation::NoLinks => return "?".into(),
        Situation::HashBangRoutes => totals.hash_bangs,
        Situation::HashRoutes => totals.hash_routes,
        _ => totals.listed,
    };
    // A badge has room for four characters.
    if number > 9999 { "10k+".into() } else { number.to_string() }
}
