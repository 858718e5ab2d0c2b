//! Routes of different pages in one folder that would get one real path, as
//! `shop.html#!/cart` and `admin.html#!/cart` would.

use foldhash::HashMap;

use crate::address::{Confidence, Kind, from_path, is_file_name, is_fragment_only};
use crate::report::Link;

#[derive(Default)]
pub struct Clashes {
    /// For each real path that is contested, the first two pages that lead to it.
    pages: HashMap<String, [String; 2]>,
    is_root_chosen: bool,
}

impl Clashes {
    /// A root that the user chose says that the pages' fragment-only routes belong to one app.
    pub fn among<'a>(links: impl Iterator<Item = &'a Link> + Clone, is_root_chosen: bool) -> Self {
        let mut clashes = Self { is_root_chosen, ..Self::default() };
        let mut targets = links.clone().map(|link| &link.target);
        if targets.next().is_none_or(|first| targets.all(|target| target == first)) {
            return clashes;
        }
        let mut first_pages = HashMap::default();
        for link in links {
            let Some((real, page)) = clashes.claim(link) else { continue };
            let first = *first_pages.entry(real).or_insert(page);
            if first != page && !clashes.pages.contains_key(real) {
                clashes.pages.insert(real.into(), [first.into(), page.into()]);
            }
        }
        clashes
    }

    /// Makes a guess of each link that clashes, and gives whether there was one.
    /// A folder's index keeps its paths.
    pub fn mark(&self, links: &mut [Link]) -> bool {
        if self.pages.is_empty() {
            return false;
        }
        let mut has_clash = false;
        for link in links {
            let Some((real, page)) = self.claim(link).filter(|(_, page)| is_named_file(page)) else {
                continue;
            };
            let Some([first, second]) = self.pages.get(real) else { continue };
            let other = if first == page { second } else { first };
            link.reason = format!(
                "The same route of {other} would get {real} too. Two apps need a folder each; pages of one app \
                 need its root to be named."
            );
            (link.confidence, link.clashes, has_clash) = (Some(Confidence::Guess), true, true);
        }
        has_clash
    }

    /// The link's real path, and the path of the page that it loads today.
    fn claim<'a>(&self, link: &'a Link) -> Option<(&'a str, &'a str)> {
        let is_sure = link.clashes || link.confidence >= Some(Confidence::Likely);
        let is_settled = self.is_root_chosen && is_fragment_only(&link.href);
        if !matches!(link.kind, Kind::Route | Kind::Template) || !is_sure || is_settled {
            return None;
        }
        let path = |address| from_path(address).split(['?', '#']).next();
        let (real, page) = (path(link.suggested.as_deref()?)?, path(&link.target)?);
        let folder = &page[..=page.rfind('/')?];
        (real != page && real.starts_with(folder))
            .then_some((real, if is_named_file(page) { page } else { folder }))
    }
}

/// A file other than its folder's index.
pub(crate) fn is_named_file(path: &str) -> bool {
    let name = &path[path.rfind('/').map_or(0, |slash| slash + 1)..];
    is_file_name(name) && !name.starts_with("index.")
}
