//! Whether a screen's scripts, style sheets and images load from its real path.

use foldhash::HashSet;

use super::{Assessor, some_of};
use crate::engine::content::{Asset, AssetKind};
use crate::site::saved::{Outcome, Step, Visit};
use crate::verify::CureStep::{Assets, Redirect};
use crate::verify::baseline::content_of;
use crate::verify::place::{file_name, is_own};
use crate::verify::plan::Case;
use crate::verify::{Check, Verify};

fn is_the_redirect(address: &str) -> bool {
    file_name(address) == "redirect.js"
}

fn own_files(visit: &Visit) -> impl Iterator<Item = &Asset> {
    content_of(visit).assets.iter().filter(|asset| is_own(&asset.url))
}

impl Verify {
    fn failed_before(&self, case: &Case, asset: &Asset) -> bool {
        let name = file_name(&asset.url);
        let mut olds = self.before(case).into_iter().flat_map(|old| &content_of(&old.visit).assets);
        self.baseline.as_ref().is_some_and(|baseline| baseline.missing_files.contains(name))
            || olds.any(|old| old.has_failed && file_name(&old.url) == name)
    }

    /// On every screen, since an error on only some may be chance.
    pub(super) fn has_new_error(&self) -> bool {
        let mut olds =
            self.cases.iter().filter_map(|case| self.before(case)?.visit.content.as_ref()).peekable();
        let mut loads = self.cases.iter().flat_map(|case| case.loads.iter().flatten());
        olds.peek().is_some()
            && olds.all(|old| !old.has_thrown)
            && loads.all(|now| content_of(now).has_thrown)
    }

    /// One of the site's own, which the old screen did not lack.
    pub(super) fn lacks_a_script(&self, case: &Case, now: &Visit) -> bool {
        let mut scripts = own_files(now).filter(|asset| asset.has_failed && asset.kind == AssetKind::Script);
        scripts.any(|script| !is_the_redirect(&script.url) && !self.failed_before(case, script))
    }

    /// Files that the old screen had at another address. A page does not tell whether a lazy image or a background came.
    pub(in crate::verify) fn moved_files<'a>(&self, case: &'a Case) -> Vec<&'a Asset> {
        let (Some(old), Some(now)) = (self.before(case), case.screen()) else { return Vec::new() };
        let olds = || own_files(&old.visit).filter(|asset| !asset.has_failed).map(|asset| &*asset.url);
        let (addresses, names): (HashSet<_>, HashSet<_>) =
            (olds().collect(), olds().map(file_name).collect());
        let has_moved =
            |asset: &&Asset| !addresses.contains(&*asset.url) && names.contains(file_name(&asset.url));
        own_files(now).filter(|asset| !asset.has_failed).filter(has_moved).collect()
    }
}

impl Assessor<'_> {
    pub(super) fn files_load(&self, case: &Case, now: &Visit) -> Check {
        let old = self.run.before(case).and_then(|old| old.visit.content.as_ref());
        // With nothing to compare with, a missing image counts only where the path explains it.
        let folder = &case.to[..case.to.rfind('/').map_or(0, |slash| slash + 1)];
        let is_misplaced = |asset: &Asset| {
            folder.len() > self.run.map.root().as_str().len() && asset.url.starts_with(folder)
        };
        let is_new = |asset: &&Asset| match old {
            Some(_) => !self.run.failed_before(case, asset),
            None => asset.kind == AssetKind::Script || is_misplaced(asset),
        };
        let moved = self.run.moved_files(case);
        let head = |asset: &Asset| match self.run.outcome(Step::Head, &asset.url) {
            Some(Outcome::Head(head)) => Some(head),
            _ => None,
        };
        let is_absent = |asset: &&Asset| {
            head(asset).is_some_and(|head| head.status >= 400 || head.media_type == "text/html")
        };
        let failed = own_files(now).filter(|asset| asset.has_failed).filter(is_new);
        let failed: Vec<_> =
            failed.chain(moved.iter().copied().filter(is_absent)).map(|asset| &asset.url).collect();
        let evidence = format!("These did not load: {}", some_of(&failed, ", "));
        match (&*failed, moved.iter().find(|asset| head(asset).is_none())) {
            ([], None) if self.has_new_error => Check::unknown(
                "A script stops with an error on every screen, where none did before. See the browser’s console.",
            ),
            ([], None) => Check::pass("The site’s own scripts, style sheets and images loaded."),
            ([], Some(asset)) => {
                Check::unknown(format!("{} has a new address, which was not checked.", asset.url))
            }
            ([only], _) if is_the_redirect(only) => Check::fail(Redirect, evidence),
            _ => Check::fail(Assets, evidence),
        }
    }
}
