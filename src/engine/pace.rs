//! How hard the server may be pressed. Times are in milliseconds, on any one clock.

use super::limits::{REQUESTS_AT_ONCE, WAIT_SECONDS};

/// Good answers in a row that earn one more request at once.
const RECOVERY: u32 = 10;

#[derive(Debug, Clone)]
pub struct Pace {
    pub at_once: usize,
    not_before: f64,
    gap: f64,
    good_answers: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { at_once: REQUESTS_AT_ONCE, not_before: 0.0, gap: 0.0, good_answers: 0 }
    }
}

impl Pace {
    pub fn set_gap(&mut self, seconds: f64) {
        self.gap = seconds.clamp(0.0, WAIT_SECONDS.into()) * 1000.0;
    }

    pub fn wait(&self, now: f64) -> Option<u32> {
        (now < self.not_before).then(|| (self.not_before - now).ceil() as u32)
    }

    pub fn started(&mut self, now: f64) {
        self.not_before = now + self.gap;
    }

    pub fn answered(&mut self) {
        self.good_answers += 1;
        if self.good_answers.is_multiple_of(RECOVERY) {
            self.at_once = REQUESTS_AT_ONCE.min(self.at_once + 1);
        }
    }

    pub fn back_off(&mut self, seconds: u32, now: f64) {
        self.not_before = self.not_before.max(now + f64::from(seconds) * 1000.0);
        (self.at_once, self.good_answers) = (1, 0);
    }
}
