//! How hard the server may be pressed. Times are in milliseconds, on any one clock.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::limits::{DEFAULT_AT_ONCE, WAIT_SECONDS};

/// Good answers in a row that earn one more request at once.
const RECOVERY: u32 = 10;
/// Server errors in a row that show a server in trouble, and not one bad page.
const ERRORS_IN_A_ROW: u32 = 3;
const LONGEST_ERROR_PAUSE_SECONDS: u32 = 4;

/// As the user set it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Pace {
    pub at_once: u32,
    /// From the start of one request to the start of the next.
    pub delay_ms: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { at_once: DEFAULT_AT_ONCE, delay_ms: 0 }
    }
}

pub(super) struct Pacer {
    pace: Pace,
    at_once: u32,
    not_before: f64,
    good_answers: u32,
    errors: u32,
}

impl Pacer {
    pub fn new(pace: Pace) -> Self {
        Self { pace, at_once: pace.at_once, not_before: 0.0, good_answers: 0, errors: 0 }
    }

    pub fn keep_wait_of(&mut self, earlier: &Self) {
        self.not_before = earlier.not_before;
    }

    pub fn at_once(&self) -> usize {
        self.at_once.max(1) as usize
    }

    pub fn wait(&self, now: f64) -> Option<u32> {
        (now < self.not_before).then(|| (self.not_before - now).ceil() as u32)
    }

    pub fn started(&mut self, now: f64, sites_delay_seconds: f64) {
        let sites_delay = sites_delay_seconds.clamp(0.0, WAIT_SECONDS.into()) * 1000.0;
        self.not_before = now + sites_delay.max(self.pace.delay_ms.into());
    }

    pub fn answered(&mut self, is_error: bool, now: f64) {
        (self.errors, self.good_answers) =
            if is_error { (self.errors + 1, 0) } else { (0, self.good_answers + 1) };
        if self.errors >= ERRORS_IN_A_ROW {
            self.back_off((self.errors - ERRORS_IN_A_ROW + 1).min(LONGEST_ERROR_PAUSE_SECONDS), now);
        } else if !is_error && self.good_answers.is_multiple_of(RECOVERY) {
            self.at_once = self.pace.at_once.min(self.at_once + 1);
        }
    }

    pub fn back_off(&mut self, seconds: u32, now: f64) {
        self.not_before = self.not_before.max(now + f64::from(seconds) * 1000.0);
        (self.at_once, self.good_answers) = (1, 0);
    }
}
