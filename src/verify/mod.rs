//! Whether the cure worked, route by route. The caller fetches and draws; this judges.

mod checks;
mod choice;
mod job;
mod place;
mod seen;

use serde::Serialize;
use tsify::Tsify;

pub use checks::{Evidence, Rivals};
pub use choice::{BaselineChoice, is_unmoved};
pub use job::Verify;
pub use seen::{Seen, Sight};

use crate::formats::csv;
use crate::map::{RouteMap, Row, pattern};
use crate::report::Verdict;
use crate::wording::{count, name_of};

pub const VERSION: u32 = 1;

/// A step of the kit's guide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum CureStep {
    Server,
    Assets,
    Router,
    Redirect,
    Links,
}

const STEPS: [(CureStep, &str); 5] = [
    (CureStep::Server, "Have the server answer each path (step 1 of the guide)."),
    (CureStep::Assets, "Make the page load from a deeper path (step 2 of the guide)."),
    (CureStep::Router, "Switch the router to real paths, and give it each route (step 3 of the guide)."),
    (CureStep::Redirect, "Load redirect.js before the router (step 3 of the guide)."),
    (CureStep::Links, "Update the links (step 4 of the guide)."),
];

const CHECKS: [&str; 5] =
    ["Path answers", "Scripts load", "Own screen", "Old address arrives", "No #! links left"];

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Check {
    pub name: &'static str,
    pub verdict: Verdict,
    pub evidence: String,
    /// For a failure, the step that is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<CureStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<&'static str>,
    /// The title and digest of a screen that passed only for being unlike its rivals.
    #[serde(skip)]
    rests_on: Option<(String, u32)>,
}

impl Check {
    fn pass(evidence: impl Into<String>) -> Self {
        Self { verdict: Verdict::Pass, ..Self::unknown(evidence) }
    }

    fn unknown(evidence: impl Into<String>) -> Self {
        Self {
            name: "",
            verdict: Verdict::Unknown,
            evidence: evidence.into(),
            step: None,
            advice: None,
            rests_on: None,
        }
    }

    fn fail(step: CureStep, evidence: impl Into<String>) -> Self {
        let advice = Some(STEPS[step as usize].1);
        Self { verdict: Verdict::Fail, step: Some(step), advice, ..Self::unknown(evidence) }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RouteResult {
    pub old: String,
    pub path: String,
    /// The worst of the checks' verdicts.
    pub verdict: Verdict,
    pub checks: Vec<Check>,
}

impl RouteResult {
    fn new(row: &Row, checks: Vec<Check>) -> Self {
        let verdict = checks.iter().map(|check| check.verdict).max().unwrap_or_default();
        Self { old: row.old.clone(), path: row.path.clone(), verdict, checks }
    }

    pub fn judge(evidence: &Evidence<'_>) -> Self {
        let named = |(check, name)| Check { name, ..check };
        Self::new(evidence.row, evidence.checks().into_iter().zip(CHECKS).map(named).collect())
    }

    pub fn unchecked(row: &Row, why: &str) -> Self {
        Self::new(row, vec![Check { name: "Not checked", ..Check::unknown(why) }])
    }
}

/// The rows to give a result for, each with the reason if it cannot be checked. A pattern stands or
/// falls with the routes that fit it.
pub fn plan(map: &RouteMap) -> Vec<(&Row, Option<&'static str>)> {
    let rows = || map.rows().iter().filter(|row| !row.left_out);
    let has_example = |pattern: &Row| {
        rows().any(|row| pattern::values(&pattern.key, &row.key).is_some() && !row.is_pattern())
    };
    let no_example = "A pattern is not an address. Add a route that fits it to the map.";
    let wanted = rows().filter(|row| !row.is_pattern() || !row.is_used() || !has_example(row));
    wanted.map(|row| (row, row.fault.or(row.is_pattern().then_some(no_example)))).collect()
}

/// The old address with a query before the `#`, as campaign links have. Some routers upgrade only one without.
pub fn old_address(row: &Row) -> String {
    format!("{}?unbang=verify{}", row.page(), &row.old[row.page().len()..])
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Verification {
    pub version: u32,
    pub site: String,
    pub verdict: Verdict,
    pub summary: String,
    /// The steps that are missing, in the order to take them.
    pub missing: Vec<&'static str>,
    pub routes: Vec<RouteResult>,
}

/// Two paths that draw one screen may both be showing an error.
fn doubt_shared_screens(routes: &mut [RouteResult]) {
    let mut paths = foldhash::HashMap::<_, (String, bool)>::default();
    for route in &*routes {
        for screen in route.checks.iter().filter_map(|check| check.rests_on.clone()) {
            let (first, is_shared) = paths.entry(screen).or_insert((route.path.clone(), false));
            *is_shared |= *first != route.path;
        }
    }
    for route in routes {
        for check in route
            .checks
            .iter_mut()
            .filter(|check| check.rests_on.as_ref().is_some_and(|screen| paths[screen].1))
        {
            check.verdict = Verdict::Unknown;
            check.evidence =
                "Another path draws the same screen. If they are one page, map both to one path.".into();
            route.verdict = route.verdict.max(Verdict::Unknown);
        }
    }
}

impl Verification {
    pub fn new(map: &RouteMap, mut routes: Vec<RouteResult>) -> Self {
        doubt_shared_screens(&mut routes);
        let with = |verdict| routes.iter().filter(|route| route.verdict == verdict).count();
        let all = count(routes.len() as u64, "route");
        let summary = match (with(Verdict::Pass), with(Verdict::Fail), with(Verdict::Unknown)) {
            (0, 0, 0) => "The map has no routes to verify".into(),
            (passed, 0, 0) => format!("{passed} of {all} passed"),
            (passed, failed, unknown) => {
                format!("Of {all}: {passed} passed, {failed} failed, {unknown} unknown")
            }
        };
        let is_missing =
            |step| routes.iter().flat_map(|route| &route.checks).any(|check| check.step == Some(step));
        Self {
            version: VERSION,
            site: map.address(map.root().as_str()).into(),
            verdict: routes.iter().map(|route| route.verdict).max().unwrap_or_default(),
            summary,
            missing: STEPS.iter().filter(|(step, _)| is_missing(*step)).map(|(_, advice)| *advice).collect(),
            routes,
        }
    }

    /// One row a check.
    pub fn to_csv(&self) -> String {
        let rows = self.routes.iter().flat_map(|route| {
            route.checks.iter().map(|Check { name, verdict, evidence, advice, .. }| {
                let cells =
                    [&*route.old, &route.path, name, &name_of(*verdict), evidence, advice.unwrap_or("")];
                cells.map(str::to_owned).to_vec()
            })
        });
        let header = ["old address", "real path", "check", "verdict", "evidence", "missing step"];
        csv::write(&header, rows.collect::<Vec<_>>())
    }
}
