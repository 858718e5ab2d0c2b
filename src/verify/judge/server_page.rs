//! Whether a page of the server's own is still that page.

use super::Assessor;
use crate::engine::fingerprint::Fingerprint;
use crate::site::saved::{Outcome, Step, Visit};
use crate::verify::CureStep::Server;
use crate::verify::baseline::{Answered, OldAnswer, ServedPage};
use crate::verify::place::plain_path;
use crate::verify::{Check, Verify};

/// The share of its text that a page may lose to a date or a teaser.
const EDITED: usize = 20;
/// The share from which it is another page.
const REPLACED: usize = 50;
/// However short a page is, this many of its pairs of words may be a time and a date.
const CLOCK_PAIRS: usize = 4;

impl Verify {
    /// An address that answered with a page and still does, unless that is the app's.
    fn page_then_and_now(&self, address: &str) -> Option<(&ServedPage, &Visit)> {
        let Answered::Page(before) = &self.baseline.as_ref()?.answers.get(address)?.answered else {
            return None;
        };
        let now = self.outcome(Step::Page, address)?.visit()?;
        (!self.app_pages.contains(&plain_path(address))).then_some((before, now))
    }

    /// The share of one text that another lacks, from 0 to 100. Menus and footers are on other pages too, and do not count.
    fn share_lost(&self, before: &Fingerprint, after: &Fingerprint) -> usize {
        let pages_with = |hash| self.baseline.as_ref().and_then(|old| old.pages_with.get(hash));
        let share = |most_pages: usize| {
            let pairs = before.sketch.iter().filter(|hash| pages_with(hash).is_none_or(|n| *n <= most_pages));
            let kept: Vec<_> = pairs.filter_map(|hash| after.has_pair(*hash)).collect();
            let lost = kept.iter().filter(|is_kept| !**is_kept).count();
            let is_a_clock = lost <= CLOCK_PAIRS && (lost < kept.len() || most_pages == 1);
            (lost * 100).checked_div(kept.len()).filter(|_| !is_a_clock).unwrap_or_default()
        };
        share(1).max(share(usize::MAX))
    }

    /// What it has lost beyond what a second request shows to change by itself.
    fn text_lost_at(&self, address: &str) -> Option<usize> {
        let (before, now) = self.page_then_and_now(address)?;
        let text = now.markup.as_ref()?;
        let again =
            self.refetched.get(address).and_then(Outcome::visit).and_then(|again| again.markup.as_ref());
        let noise = again.map_or(0, |again| self.share_lost(text, again));
        Some(self.share_lost(before.text.as_ref()?, text).saturating_sub(noise))
    }

    pub(in crate::verify) fn has_lost_text(&self, address: &str) -> bool {
        self.text_lost_at(address).is_some_and(|lost| lost > EDITED)
    }
}

impl Assessor<'_> {
    /// `None` where it is the page that it was.
    pub(super) fn other_page(&self, old: &OldAnswer) -> Option<Check> {
        let (before, now) = self.run.page_then_and_now(&old.address)?;
        if self.is_taken_by_the_app(before, now) {
            let evidence =
                format!("It answers with the app, and was the page {}.", self.quote(&before.title));
            return Some(Check::fail(Server, evidence));
        }
        let lost = self.run.text_lost_at(&old.address).filter(|lost| *lost > EDITED)?;
        let (was, is) = (&before.text.as_ref()?.excerpt, &now.markup.as_ref()?.excerpt);
        let shared = was.bytes().zip(is.bytes()).take_while(|(one, other)| one == other).count();
        let from = was[..was.floor_char_boundary(shared)].rfind(' ').map_or(0, |space| space + 1);
        let mut evidence = format!("About {lost}% of its own text is gone.");
        if was != is {
            let (was, is) = (self.quote(&was[from..]), self.quote_new(&is[from..]));
            evidence += &format!(" It said {was}, and says {is}.");
        }
        Some(match lost >= REPLACED && self.run.refetched.contains_key(&old.address) {
            true => Check::fail(Server, evidence),
            false => Check::unknown(evidence + " See whether an editor changed it."),
        })
    }

    fn is_taken_by_the_app(&self, before: &ServedPage, now: &Visit) -> bool {
        let app = self.run.outcome(Step::Page, self.run.map.root().as_str()).and_then(Outcome::visit);
        app.is_some_and(|app| app.page.title == now.page.title && app.is_shell == now.is_shell)
            && (before.title != now.page.title || now.is_shell && !before.is_shell)
            && !self.run.app_pages.contains(&plain_path(&now.landed))
    }

    /// For a note.
    pub(super) fn edit_to_page(&self, old: &OldAnswer) -> Option<String> {
        let (before, now) = self.run.page_then_and_now(&old.address)?;
        if before.title != now.page.title {
            let (before, after) = (self.quote(&before.title), self.quote_new(&now.page.title));
            return Some(format!("{} was {before}, and is {after}", old.address));
        }
        (before.text.as_ref()?.digest != now.markup.as_ref()?.digest)
            .then(|| format!("{} has some other text", old.address))
    }
}
