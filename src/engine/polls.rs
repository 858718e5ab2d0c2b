//! Tells a long poll, which a page would wait for for ever, from a slow request for its content.
//!
//! Only time tells them apart. So what one page has shown of an address holds for the rest of the run.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::rendering::{DataRequest, RequestEnd, is_long_poll, without_query};
use super::watch::OpenRequest;

/// A request that stays open this long, on a page that shows its content, is a long poll.
const LONG_POLL_MS: f64 = 4_000.0;
/// The wait for what is known or named as one. A voting app's `/poll/7` answers within it.
const LIKELY_POLL_MS: f64 = 300.0;
/// A request that is sent this many times is a poll.
const POLL_REPEATS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    StaysOpen,
    Answers,
}

/// By address, without its query.
#[derive(Clone, Default)]
pub(super) struct Polls(Arc<Mutex<HashMap<String, Habit>>>);

impl Polls {
    fn habits(&self) -> MutexGuard<'_, HashMap<String, Habit>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_one(&self, request: &OpenRequest, is_on_site: bool) -> bool {
        let address = without_query(&request.url);
        if request.repeats >= POLL_REPEATS {
            return true;
        } else if is_on_site && names_a_file(address) {
            return false;
        }
        let mut habits = self.habits();
        match habits.get(address) {
            Some(Habit::Answers) => request.age_ms > LONG_POLL_MS,
            None if !is_long_poll(&request.url) => {
                let is_overdue = request.age_ms > LONG_POLL_MS;
                habits.extend(is_overdue.then(|| (address.into(), Habit::StaysOpen)));
                is_overdue
            }
            _ => request.age_ms > LIKELY_POLL_MS,
        }
    }

    /// Takes the requests of a page that was read. A long poll is sent again as soon as it is answered.
    pub fn learn_from(&self, requests: &[DataRequest]) {
        let open: Vec<_> = requests.iter().filter(|request| request.end == RequestEnd::Open).collect();
        let answered = requests.iter().filter(|request| matches!(request.end, RequestEnd::Status(_)));
        let mut habits = self.habits();
        for address in answered.map(|request| without_query(&request.url)) {
            if open.iter().all(|request| without_query(&request.url) != address) {
                habits.insert(address.into(), Habit::Answers);
            }
        }
    }
}

/// A file that is slow to come is no long poll.
fn names_a_file(address: &str) -> bool {
    address
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ["css", "html", "js", "json", "md", "mjs"].contains(&ending))
}
