//! What Verify keeps of a page of the moved site.

use super::Verify;
use super::baseline::{content_of, without_hosts};
use super::plan::Case;
use crate::address::from_path;
use crate::engine::reason::Reason;
use crate::engine::rendering::{NotRendered, RenderedPage, Rendering, RequestEnd};
use crate::html::Html;
use crate::site::read;
use crate::site::saved::Visit;

/// A rendered page, whose `landed` is the whole address that it ended at.
pub(super) type PageLoad = Result<Visit, Reason>;

/// It may loop slowly, or the machine may have been busy. A second try tells.
pub(super) fn never_settled(load: &PageLoad) -> bool {
    let reason = load.as_ref().map_or_else(Some, |visit| visit.doubt.as_ref());
    matches!(
        reason,
        Some(Reason::StillLoading | Reason::Render(NotRendered::TimedOut | NotRendered::NotLoaded))
    )
}

pub(super) fn loops(load: &PageLoad) -> bool {
    matches!(load, Err(Reason::Render(NotRendered::Loops)))
}

impl Verify {
    /// It was read with work under way that the old screen of `case` did not have.
    pub(super) fn is_unfinished(&self, now: &Visit, case: &Case) -> bool {
        let open =
            |visit: &Visit| visit.requests.iter().filter(|request| request.end == RequestEnd::Open).count();
        now.doubt == Some(Reason::StillLoading)
            || open(now) > self.before(case).map_or(0, |old| open(&old.visit))
    }

    /// Whether a page on its way from the screen of `from` to that of `to` was read before it got there, as on a
    /// busy machine.
    pub(super) fn may_be_too_soon(&self, load: &PageLoad, to: Option<&Case>, from: Option<&Case>) -> bool {
        let lines = |visit: &Visit| content_of(visit).lines.len();
        let falls_short = |(now, to): (&Visit, &Case)| {
            self.before(to).is_some_and(|old| lines(now) * 2 < lines(&old.visit))
                || from.is_some_and(|from| self.lacks_own_lines(now, to, from))
        };
        never_settled(load) || load.as_ref().ok().zip(to).is_some_and(falls_short)
    }

    pub(super) fn page_load(&self, address: &str, rendering: Rendering) -> PageLoad {
        let end = rendering.as_ref().map(|page| from_path(&page.snapshot.url).to_owned()).unwrap_or_default();
        let base = rendering.as_ref().ok().and_then(|page| base_of(page));
        let mut visit = read::rendered(&self.site, address, rendering)?;
        visit.landed = end;
        // A report says nothing of the app on a page that has no old links.
        visit.page.app.get_or_insert_default().base = base;
        let before = self.baseline.as_ref().map_or(&self.site, |baseline| &baseline.site);
        Ok(without_hosts(visit, &[&self.site, before]))
    }
}

fn base_of(page: &RenderedPage) -> Option<String> {
    let html = Html::live(&page.snapshot.documents.first()?.html).ok()?;
    Some(html.value(html.outline.base.as_ref()?).into())
}
