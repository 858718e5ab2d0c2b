//! Routes of different pages in one folder that would get one real path, as
//! `shop.html#!/cart` and `admin.html#!/cart` would.

use foldhash::HashMap;

use crate::address::{Confidence, Kind, from_path, is_file_name, is_fragment_only};
use crate::report::Link;

pub struct Clashes {
    /// For each real path, the first page that leads to it, and the first other one.
    pages: HashMap<String, (String, Option<String>)>,
    has_any: bool,
    is_root_chosen: bool,
}

impl Clashes {
    /// A root that the user chose says that the pages' fragment-only routes belong to one app.
    pub fn new(is_root_chosen: bool) -> Self {
        Self { pages: HashMap::default(), has_any: false, is_root_chosen }
    }

    pub fn add(&mut self, links: &[Link]) {
        for link in links {
            let Some((real, page)) = self.claim(link) else { continue };
            match self.pages.get_mut(real) {
                Some((first, other @ None)) if first != page => {
                    (*other, self.has_any) = (Some(page.into()), true)
                }
                Some(_) => {}
                None => drop(self.pages.insert(real.into(), (page.into(), None))),
            }
        }
    }

    /// Makes a guess of each link that clashes, and gives whether there was one.
    /// A folder's index keeps its paths.
    pub fn mark(&self, links: &mut [Link]) -> bool {
        if self.pages.is_empty() {
            return false;
        }
        let mut has_clash = false;
        for link in links.iter_mut().filter(|_| self.has_any) {
            let Some((real, page)) = self.claim(link).filter(|(_, page)| is_named_file(page)) else {
                continue;
            };
            let Some((first, Some(second))) = self.pages.get(real) else { continue };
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
