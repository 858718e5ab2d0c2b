//! The five checks of one route. One that cannot be judged until an earlier one passes is unknown,
//! so that a failure names only the step that is missing.

use percent_encoding::percent_decode_str;
use url::Url;

use super::CureStep::{Assets, Links, Redirect, Router, Server};
use super::seen::FailedRequest;
use super::seen::{Seen, Sight, is_same_path};
use super::{Check, old_address};
use crate::address::{from_path, is_internal};
use crate::engine::fingerprint::Fingerprint;
use crate::engine::response::{Failure, Fetched};
use crate::map::{RouteMap, Row};
use crate::report::Verdict;
use crate::wording::count;

/// The screens that a route's own must differ from, as a catch-all server answers 200 to anything.
pub struct Rivals {
    pub home: Sight,
    /// Shows how much the screen changes by itself.
    pub home_again: Sight,
    /// At the root plus [`Rivals::MADE_UP`].
    pub made_up: Sight,
}

impl Rivals {
    pub const MADE_UP: &str = "unbang-made-up-path";
}

pub struct Evidence<'a> {
    pub map: &'a RouteMap,
    pub row: &'a Row,
    pub answer: &'a Fetched,
    pub real: &'a Sight,
    /// What came of [`old_address`].
    pub old: &'a Sight,
    pub rivals: &'a Rivals,
    /// What the old route drew in a site audit.
    pub walked: Option<&'a Fingerprint>,
}

fn named(screen: &Fingerprint) -> String {
    let name = if screen.title.is_empty() { &screen.excerpt } else { &screen.title };
    format!("“{}”", name.chars().take(80).collect::<String>())
}

fn some_of(texts: &[&str]) -> String {
    let shown: Vec<String> = texts.iter().take(5).map(|text| text.chars().take(200).collect()).collect();
    shown.join(", ") + if texts.len() > 5 { ", …" } else { "" }
}

impl Evidence<'_> {
    pub(super) fn checks(&self) -> [Check; 5] {
        let answers = self.answers();
        let real = match self.real {
            _ if answers.verdict != Verdict::Pass => Err("This can be checked once the real path answers."),
            Ok(real) => Ok(real),
            Err(why) => Err(why.as_str()),
        };
        let scripts = real.map_or_else(Check::unknown, |real| self.scripts_load(real));
        let real = match scripts.step {
            Some(Assets) => Err("This can be checked once the page’s scripts load."),
            _ => real,
        };
        let screen = real.map_or_else(Check::unknown, |real| self.own_screen(real));
        let links = real.map_or_else(Check::unknown, |real| self.no_old_links(real));
        [answers, scripts, screen, self.old_address_arrives(), links]
    }

    fn wanted(&self) -> Url {
        self.map.address(&self.row.path)
    }

    fn answers(&self) -> Check {
        let answer = match self.answer {
            Ok(answer) => answer,
            Err(failure @ Failure::BadRedirect) => return Check::fail(Server, failure.to_string()),
            Err(failure) => return Check::unknown(failure.to_string()),
        };
        let (status, end) = (answer.status, from_path(&answer.url));
        let stays = Url::parse(&answer.url).is_ok_and(|url| is_same_path(&url, &self.wanted()));
        let is_home = |url: Url| is_same_path(&url, &self.map.address(self.row.page()));
        match status {
            401 | 403 | 407 => {
                Check::unknown(format!("It answers {status} to a visitor who is not signed in."))
            }
            _ if answer.is_busy() => Check::unknown(format!("It answers {status}: the server is busy.")),
            _ if !answer.is_ok() => Check::fail(Server, format!("It answers {status}.")),
            _ if !answer.may_be_html() => Check::fail(Server, "It answers with a file that is not HTML."),
            _ if stays => Check::pass(format!("It answers {status}.")),
            _ if Url::parse(&answer.url).is_ok_and(is_home) => {
                Check::fail(Server, format!("The server redirects it to {end}. Remove that redirect."))
            }
            _ => Check::unknown(format!("The server sends a visitor who is not signed in to {end}.")),
        }
    }

    /// What the home screen fails to load too, such as the signed-in user's profile, says nothing of this route.
    fn new_failures<'a>(&'a self, real: &'a Seen) -> impl Iterator<Item = &'a FailedRequest> {
        real.failed_requests.iter().filter(|failure| {
            !self.rivals.home.as_ref().is_ok_and(|home| home.failed_requests.contains(failure))
        })
    }

    fn scripts_load(&self, real: &Seen) -> Check {
        let is_own = |script: &&String| Url::parse(script).is_ok_and(|url| is_internal(&real.url, &url));
        // A style sheet or data file that is missing under the route's own folder was asked for by a relative address.
        let folder = &real.url.path()[..real.url.path().rfind('/').map_or(0, |slash| slash + 1)];
        let is_deeper = folder.len() > self.map.root().as_str().len();
        let misplaced = self.new_failures(real).filter(|failure| {
            is_deeper && failure.status == 404 && from_path(&failure.url).starts_with(folder)
        });
        let failed = real.failed_scripts.iter().filter(is_own).chain(misplaced.map(|failure| &failure.url));
        let failed: Vec<_> = failed.map(|url| from_path(url)).collect();
        let evidence = format!("These did not load: {}", some_of(&failed));
        match (&*failed, real.failed_scripts.len() as u64) {
            ([], 0) => Check::pass("Every script loaded."),
            ([], others) => Check::pass(format!(
                "The site’s own loaded; {} from elsewhere did not.",
                count(others, "script")
            )),
            ([only], _) if only.ends_with("/redirect.js") => Check::fail(Redirect, evidence),
            _ => Check::fail(Assets, evidence),
        }
    }

    fn own_screen(&self, real: &Seen) -> Check {
        let screen = real.screen();
        let is_home_route = is_same_path(&self.wanted(), &self.map.address(self.map.root().as_str()))
            && !self.row.target().starts_with('?');
        let stays = is_same_path(&real.url, &self.wanted());
        if real.is_on_a_hash_route() {
            return Check::fail(
                Router,
                format!("The router still uses the fragment: it went to {}", real.place()),
            );
        } else if screen.is_blank() && !self.rivals.home.as_ref().is_ok_and(|home| !home.screen().is_blank())
        {
            return Check::unknown("It draws no text, and nor does the home screen.");
        } else if is_home_route || self.row.target().starts_with('#') && stays {
            return Check::pass(format!("It draws {}, the page itself.", named(&screen)));
        }
        let (home, home_again, made_up) = match self.rivals {
            Rivals { home: Ok(home), home_again: Ok(again), made_up: Ok(made_up) } => (home, again, made_up),
            _ => {
                return Check::unknown(
                    "The home screen or a made-up path could not be drawn, to compare it with.",
                );
            }
        };
        let is_like_made_up = screen.is_same(&made_up.screen());
        let is_like_home = screen.is_same(&home.screen());
        // A router that sends the root to this path has read the path.
        let is_default = stays && is_same_path(&home.url, &real.url) && real.url.query() == home.url.query();
        let is_lost = !stays || is_like_made_up || is_like_home;
        if is_default {
            Check::pass(format!("It draws {}, where the root leads too.", named(&screen)))
        } else if is_lost && real.asks_for_password {
            Check::unknown("It asks a visitor to sign in, and Verify never uses your session.")
        } else if is_like_home && is_like_made_up && real.lacks_base {
            Check::fail(Assets, "It draws the same at every path, and has no <base>, which its router needs.")
        } else if !stays && !is_like_made_up {
            Check::unknown(format!(
                "The app went on to {}. If that is right, map the route there.",
                real.place()
            ))
        } else if is_like_made_up && !is_like_home {
            Check::fail(Router, format!("It draws {}, as a made-up path does.", named(&screen)))
        } else if is_like_home && (is_like_made_up || made_up.status >= 400) {
            Check::fail(Router, format!("It draws the home screen, {}.", named(&screen)))
        } else if screen.is_blank() {
            Check::unknown("It draws no text, so it cannot be told from another screen.")
        } else {
            self.against_the_walk(&screen, home, made_up)
                .unwrap_or_else(|| self.against_rivals(real, home, home_again, made_up))
        }
    }

    fn against_the_walk(&self, screen: &Fingerprint, home: &Seen, made_up: &Seen) -> Option<Check> {
        let (walked, home) = (self.walked?, home.screen());
        if screen.is_same(walked) {
            return Some(Check::pass(format!("It draws {}, as its old route did.", named(screen))));
        }
        // A walk of a half-moved site sees the home screen at every route.
        if walked.is_same(&home) {
            return None;
        }
        let likeness = screen.likeness(walked);
        let is_nearest = screen.is_nearer_to(walked, &home) && screen.is_nearer_to(walked, &made_up.screen());
        let differs = format!(
            "It draws {}, but its old route drew {}: they share {likeness}% of their text.",
            named(screen),
            named(walked)
        );
        Some(match (screen.title == walked.title, likeness) {
            (true, 80..) if is_nearest => {
                Check::pass(format!("It draws {}, {likeness}% as its old route did.", named(screen)))
            }
            (false, ..80) => Check::fail(Router, differs),
            _ => Check::unknown(differs),
        })
    }

    fn against_rivals(&self, real: &Seen, home: &Seen, home_again: &Seen, made_up: &Seen) -> Check {
        let screen = real.screen();
        let route =
            percent_decode_str(real.url.path().strip_prefix(self.map.root().as_str()).unwrap_or_default());
        let route = route.decode_utf8_lossy();
        let without_digits = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        let steadiness = home.screen().likeness(&home_again.screen());
        let is_steady = home.screen().is_same(&home_again.screen());
        let is_within_noise = |rival: &Seen| {
            real.screen_after(&without_digits).is_same(&rival.screen_after(&without_digits))
                || !is_steady
                    && real.title == rival.title
                    && screen.likeness(&rival.screen()) + 5 >= steadiness
        };
        if screen.is_same(&home.screen()) {
            Check::unknown("It draws the home screen. If that is right, map the route to the root.")
        } else if screen.is_same(&made_up.screen_after(&|text| text.replace(Rivals::MADE_UP, &route))) {
            Check::unknown("It differs from a made-up path’s screen only in naming its own path.")
        } else if is_within_noise(home) || is_within_noise(made_up) {
            Check::unknown(
                "It differs from the home screen or a made-up path’s no more than a clock or a teaser would.",
            )
        } else if real.asks_for_password && !home.asks_for_password {
            Check::unknown(
                "It asks a visitor to sign in. If that is this route’s own screen, check it by eye.",
            )
        } else if let Some(FailedRequest { url, status, .. }) =
            self.new_failures(real).find(|failure| failure.is_data)
        {
            Check::unknown(format!(
                "Its request for {} got status {status}, so this may be an error screen.",
                some_of(&[from_path(url)])
            ))
        } else if real.is_waiting_beside(home) {
            Check::unknown("It shows only that it is waiting for something.")
        } else {
            let evidence = format!("It draws {}, unlike the home screen and a made-up path.", named(&screen));
            Check { rests_on: Some((screen.title, screen.digest)), ..Check::pass(evidence) }
        }
    }

    fn old_address_arrives(&self) -> Check {
        let old = match self.old {
            Ok(old) => old,
            Err(why) => return Check::unknown(why),
        };
        let wanted = self.wanted();
        let has_query = wanted.query_pairs().all(|pair| old.url.query_pairs().any(|found| found == pair));
        let has_section = wanted.fragment().is_none() || wanted.fragment() == old.url.fragment();
        let evidence = format!("{} ends at {}", old_address(self.row), old.place());
        let is_at = |url: &Url| is_same_path(&old.url, url) && !old.is_on_a_hash_route();
        let real = self
            .real
            .as_ref()
            .ok()
            .filter(|real| real.is_on_a_hash_route() || !is_same_path(&real.url, &wanted));
        match real {
            _ if is_at(&wanted) && has_query && has_section => Check::pass(evidence),
            Some(real) if is_at(&real.url) && self.row.key.is_empty() => Check::pass(evidence),
            Some(_) => {
                Check::unknown(format!("{evidence}, but the real path does not stay at its address either."))
            }
            None if matches!(old.status, 401 | 403 | 429 | 500..) => {
                Check::unknown(format!("{evidence}, which answers {}.", old.status))
            }
            None => {
                Check::fail(Redirect, format!("The old address was not sent to the real path: {evidence}"))
            }
        }
    }

    fn no_old_links(&self, real: &Seen) -> Check {
        match real.old_links.as_deref() {
            None => Check::unknown("The page is too large to read."),
            Some([]) => Check::pass("No link on the screen leads to a #! route."),
            Some(links) => {
                let hrefs: Vec<_> = links.iter().map(String::as_str).collect();
                Check::fail(Links, format!("{} left: {}", count(links.len() as u64, "link"), some_of(&hrefs)))
            }
        }
    }
}
