//! Whether each screen was really seen. Some of that shows only beside the app's other screens: a
//! menu and a footer say nothing of a route's own content.

use foldhash::{HashMap, HashSet};

use super::{Map, Results};
use crate::address::{document_of, has_route};
use crate::engine::content::is_waiting_line;
use crate::engine::reason::Reason;
use crate::engine::rendering::{DataRequest, RequestEnd};
use crate::engine::scope::MADE_UP_ROUTE;
use crate::site::read::lost_scripts;
use crate::site::saved::{Records, Step, Visit};

/// No more than a heading and a line such as “Something went wrong. Try again.”
const ERROR_WORDS: usize = 12;
/// No more than a heading.
const EMPTY_WORDS: usize = 2;
/// No more than an error message.
const APOLOGY_WORDS: u32 = 60;
const APOLOGIES: &[&str] = &[
    "went wrong",
    "could not",
    "couldn",
    "unable to",
    "failed",
    "error",
    "try again",
    "unavailable",
    "fehler",
    "erreur",
];
const NOT_FOUND: &[&str] = &["not found", "nicht gefunden", "introuvable", "no encontrad", "does not exist"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ScreenState {
    Seen,
    /// The app shows its not-found screen.
    Dead,
    Unknown(Reason),
}

/// What one document's screens have in common.
#[derive(Default)]
struct AppScreens<'a> {
    count: usize,
    /// How many of them have each line.
    lines: HashMap<&'a str, usize>,
    /// How many of them asked in vain for each file.
    missing_files: HashMap<&'a str, usize>,
    /// How many of them lost each script.
    lost_scripts: HashMap<&'a str, usize>,
    not_found: Option<&'a Visit>,
    like_not_found: usize,
}

pub(super) fn states(records: &Records) -> Map<'_, ScreenState> {
    let mut apps = HashMap::<&str, AppScreens>::default();
    let mut distinct = HashMap::default();
    for (address, visit) in records.of(Step::Screen).filter_map(|(at, outcome)| Some((at, outcome.visit()?)))
    {
        let app = apps.entry(document_of(address)).or_default();
        if distinct.insert(&*visit.landed, visit).is_none() {
            app.count += 1;
            let is_file = |request: &&DataRequest| {
                request.name().rsplit('/').next().is_some_and(|name| name.contains('.'))
            };
            for request in visit.unanswered().filter(|request| is_miss(request)).filter(is_file) {
                *app.missing_files.entry(&request.url).or_default() += 1;
            }
            let lost: HashSet<_> = visit.content.iter().flat_map(lost_scripts).collect();
            lost.into_iter().for_each(|script| *app.lost_scripts.entry(script).or_default() += 1);
            let lines: HashSet<_> = lines_of(visit).iter().collect();
            lines.into_iter().for_each(|line| *app.lines.entry(line).or_default() += 1);
        }
    }
    for (address, outcome) in records.of(Step::MadeUp) {
        let (document, home) = (document_of(address), records.visit(Step::Screen, document_of(address)));
        // Many apps answer an unknown route with their home screen, which tells nothing.
        let is_own_screen = |made_up: &&Visit| {
            matches!(made_up.doubt, None | Some(Reason::Empty | Reason::ScriptLost(_)))
                && home
                    .is_none_or(|home| home.landed != made_up.landed && lines_of(home) != lines_of(made_up))
        };
        let app = apps.entry(document).or_default();
        app.not_found = outcome.visit().filter(is_own_screen);
        let screens = distinct.iter().filter(|(landed, _)| document_of(landed) == document);
        let is_alike =
            |visit: &Visit| app.not_found.is_some_and(|made_up| lines_of(made_up) == lines_of(visit));
        app.like_not_found = screens.filter(|(_, visit)| is_alike(visit)).count();
    }
    let states = records.of(Step::Screen).map(|(address, outcome)| match outcome.visit() {
        Some(visit) => (address, apps[document_of(address)].state_of(address, visit)),
        None => (address, ScreenState::Unknown(outcome.reason())),
    });
    states.collect()
}

fn says(line: &str, phrases: &[&str]) -> bool {
    let line = line.to_lowercase();
    phrases.iter().any(|phrase| line.contains(phrase))
}

fn is_miss(request: &DataRequest) -> bool {
    matches!(request.end, RequestEnd::Status(404 | 410))
}

fn lines_of(visit: &Visit) -> &[String] {
    visit.content.as_ref().map_or(&[], |content| &content.lines)
}

impl AppScreens<'_> {
    fn state_of(&self, address: &str, visit: &Visit) -> ScreenState {
        let own = self.own_lines(visit);
        let words = own.iter().map(|line| line.split_whitespace().count()).sum::<usize>();
        let words = words.min(visit.main_words.map_or(usize::MAX, |words| words as usize));
        let doubt = visit.doubt.clone().filter(|doubt| {
            !(matches!(doubt, Reason::ScriptLost(_)) && self.runs_without_lost_scripts(visit))
        });
        let only_misses = visit.unanswered().all(is_miss);
        let is_not_found = self.is_like_not_found(address, visit)
            || visit.unanswered().next().is_some()
                && words <= ERROR_WORDS
                && own.iter().any(|line| says(line, NOT_FOUND));
        if has_route(address) && matches!(doubt, None | Some(Reason::Empty)) && only_misses && is_not_found {
            return ScreenState::Dead;
        }
        let complains = own.iter().any(|line| is_waiting_line(line))
            || visit.main_words.is_some_and(|words| words <= APOLOGY_WORDS)
                && lines_of(visit).iter().any(|line| says(line, APOLOGIES));
        let left_it_empty = |request: &&DataRequest| match request.end {
            _ if complains => true,
            RequestEnd::Open => words <= EMPTY_WORDS,
            _ => words <= ERROR_WORDS && !self.is_optional(request),
        };
        let doubt = doubt.or_else(|| visit.unanswered().find(left_it_empty).map(Reason::for_lack_of));
        doubt.map_or(ScreenState::Seen, ScreenState::Unknown)
    }

    /// A file that is missing on every screen of an app that has several is one that the app only looks for.
    fn is_optional(&self, request: &DataRequest) -> bool {
        self.count > 2 && self.missing_files.get(&*request.url).is_some_and(|on| *on == self.count)
    }

    /// An app that lacks the same scripts everywhere, and still shows several screens, does not need them.
    fn runs_without_lost_scripts(&self, visit: &Visit) -> bool {
        let is_lost_everywhere = |script| self.lost_scripts.get(script) == Some(&self.count);
        self.count > 2
            && lines_of(visit).iter().any(|line| self.lines.get(&**line).is_some_and(|on| *on < self.count))
            && visit.content.iter().flat_map(lost_scripts).all(is_lost_everywhere)
            && !self.own_lines(visit).into_iter().any(|line| is_waiting_line(line) || says(line, APOLOGIES))
    }

    /// Its lines that are neither on most screens nor made of links that are.
    fn own_lines<'a>(&self, visit: &'a Visit) -> Vec<&'a str> {
        let Some(content) = &visit.content else { return Vec::new() };
        let is_shared =
            |line: &str| self.count > 1 && self.lines.get(line).is_some_and(|on| on * 2 > self.count);
        let labels: HashSet<_> = content.links.iter().flat_map(|link| link.text.split_whitespace()).collect();
        let is_menu =
            |line: &str| self.count <= 1 && line.split_whitespace().all(|word| labels.contains(word));
        content.lines.iter().map(String::as_str).filter(|line| !is_shared(line) && !is_menu(line)).collect()
    }

    fn is_like_not_found(&self, address: &str, visit: &Visit) -> bool {
        let Some(not_found) = self.not_found else { return false };
        // The screen may name the route that it did not find.
        let route = address[document_of(address).len()..].trim_start_matches(|c: char| !c.is_alphanumeric());
        let echoes = lines_of(not_found).iter().any(|line| line.contains(MADE_UP_ROUTE));
        let expected = lines_of(not_found).iter().map(|line| line.replace(MADE_UP_ROUTE, route));
        let admits_it =
            self.own_lines(not_found).into_iter().any(|line| says(line, NOT_FOUND) || line.contains("404"));
        // An app that shows the same at most of its routes has no screen for unknown ones.
        let assets = |visit: &Visit| visit.content.as_ref().map(|content| content.assets.len());
        let stands_out =
            !echoes && assets(visit) == assets(not_found) && self.like_not_found * 2 < self.count;
        !route.is_empty() && (admits_it || stands_out) && expected.eq(lines_of(visit).iter().cloned())
    }
}

impl Results<'_> {
    pub fn state_of(&self, address: &str) -> ScreenState {
        let document =
            || self.records.get(Step::Page, document_of(address)).filter(|page| page.visit().is_none());
        let not_tried =
            || ScreenState::Unknown(document().map_or_else(|| self.not_reached(), |page| page.reason()));
        self.screens.get(address).cloned().unwrap_or_else(not_tried)
    }

    /// Why a screen was not rendered, or not in full.
    pub(super) fn doubt_about(&self, address: &str) -> Option<Reason> {
        if let ScreenState::Unknown(reason) = self.state_of(address) { Some(reason) } else { None }
    }

    pub(super) fn not_reached(&self) -> Reason {
        match (self.header.settings.walk, self.header.is_finished) {
            (false, _) => Reason::WalkOff,
            (_, true) => Reason::PastLimit,
            (_, false) => Reason::NotReached,
        }
    }
}
