//! One thing found in a file, and what becomes of it.

use std::ops::Range;

use super::{Cause, Topic};
use crate::routers::Patch;

pub struct Spot {
    /// What was found. A comment on the line that it starts in silences it.
    pub range: Range<usize>,
    pub action: Action,
}

pub enum Action {
    /// All of the patches are made, or none.
    Change(Topic, Vec<Patch>),
    ByHand(Cause),
}

impl Spot {
    pub fn change(topic: Topic, patch: Patch) -> Self {
        Self { range: patch.range.clone(), action: Action::Change(topic, vec![patch]) }
    }

    pub fn by_hand(range: Range<usize>, cause: Cause) -> Self {
        Self { range, action: Action::ByHand(cause) }
    }
}
