//! What Verify keeps of a page of the moved site.

use super::Verify;
use super::baseline::without_hosts;
use crate::address::from_path;
use crate::engine::reason::Reason;
use crate::engine::rendering::{NotRendered, RenderedPage, Rendering};
use crate::html::Html;
use crate::site::read;
use crate::site::saved::Visit;

/// A rendered page, whose `landed` is the whole address that it ended at.
pub(super) type Sight = Result<Visit, Reason>;

/// It may loop, or the machine may have been busy. A second try tells.
pub(super) fn never_settled(sight: &Sight) -> bool {
    let reason = sight.as_ref().map_or_else(Some, |visit| visit.doubt.as_ref());
    matches!(
        reason,
        Some(Reason::StillLoading | Reason::Render(NotRendered::TimedOut | NotRendered::NotLoaded))
    )
}

impl Verify {
    pub(super) fn sight(&self, address: &str, rendering: Rendering) -> Sight {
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
