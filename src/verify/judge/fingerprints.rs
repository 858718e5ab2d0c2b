//! Whether a real path shows its old screen, for a baseline that kept only a fingerprint of each.

use super::Assessor;
use crate::engine::fingerprint::Fingerprint;
use crate::site::saved::Visit;
use crate::verify::RouteResult;
use crate::verify::difference::Difference;
use crate::verify::noise::{ChangingContent, without_clock};
use crate::verify::plan::Case;

/// The share of its text below which a screen is another one.
const ALIKE: u32 = 80;

impl Assessor<'_> {
    /// `Err` says why too little is known.
    pub(super) fn faults_by_fingerprint(
        &self,
        case: &Case,
        old: &Visit,
        now: &Visit,
        result: &mut RouteResult,
    ) -> Result<Vec<String>, String> {
        let (Some(before), Some(after)) = (&old.screen, &now.screen) else {
            return Err("Its old screen was not kept.".into());
        };
        let has_same_text =
            |one: &Fingerprint, other: &Fingerprint| (one.words, one.digest) == (other.words, other.digest);
        let loads = || case.loads.iter().flatten().filter_map(|load| load.screen.as_ref());
        if loads().any(|load| has_same_text(load, before)) {
            return Ok(Vec::new());
        }
        let likeness = after.likeness(before);
        let steadiness =
            loads().filter(|load| !has_same_text(load, after)).map(|load| load.likeness(after)).min();
        let is_all_kept = !before.excerpt.ends_with('…');
        if is_all_kept && without_clock(&before.excerpt) == without_clock(&after.excerpt)
            || steadiness.is_some_and(|steadiness| likeness >= steadiness)
        {
            result.notes.push("Some of its text changes by itself, as a clock or a teaser does.".into());
            return Ok(Vec::new());
        }
        let [before_lines, after_lines] = [before, after].map(|screen| [screen.excerpt.clone()]);
        let none = ChangingContent::default();
        result.sides = Difference::between(&before_lines, &after_lines, &none, &none).sides();
        let evidence = format!(
            "It shares {likeness}% of its text with its old screen, and has {} words for {}.",
            after.words, before.words
        );
        if likeness < ALIKE && steadiness.is_none_or(|steadiness| likeness + 20 < steadiness)
            || steadiness.is_none() && after.words < before.words
        {
            Ok(vec![evidence])
        } else {
            Err(format!("{evidence} The baseline is from an older unbang, and holds too little to say more."))
        }
    }
}
