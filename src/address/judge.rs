//! A resolved link's kind and real address, with the reason for both.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use url::Url;

use super::judgement::{Judgement, leads_to, no_path};
use super::platforms::{self, Reading};
use super::route::starts_escaped;
use super::{Confidence, Context, Kind, Root, Route, is_internal};
use crate::wording::is_among;

/// A folder and its index file are one page.
fn without_index(url: &Url) -> &str {
    let folder = url.path().rfind('/').map_or(0, |slash| slash + 1);
    if url.path()[folder..].starts_with("index.") { &url.path()[..folder] } else { url.path() }
}

pub(super) fn is_same_page(link: &Url, page: &Url) -> bool {
    is_internal(page, link) && without_index(link) == without_index(page) && link.query() == page.query()
}

pub(super) struct Judge<'a> {
    pub link: &'a Url,
    pub is_fragment_only: bool,
    pub context: &'a Context<'a>,
}

impl Judge<'_> {
    pub fn judge(&self) -> Judgement {
        let Some(route) = Route::of(self.link) else {
            return match self.link.fragment() {
                None => leads_to(
                    Kind::Route,
                    self.link.clone(),
                    Confidence::Certain,
                    "The empty parameter stood for the page itself.",
                ),
                Some(_) => no_path(
                    Kind::State,
                    "The mark sits inside another fragment, where a widget keeps its state. It is not a page.",
                ),
            };
        };
        let judgement = self
            .without_route(&route)
            .or_else(|| self.in_a_file())
            .or_else(|| self.by_platform(&route))
            .or_else(|| self.as_query(&route))
            .or_else(|| self.as_element(&route))
            .unwrap_or_else(|| self.as_route(&route));
        Judgement { held_another: route.holds_another(), ..judgement }
    }

    pub fn is_on_this_page(&self) -> bool {
        self.is_fragment_only || is_same_page(self.link, self.context.document)
    }

    /// `#!`, `#!!`, `#!#intro`.
    fn without_route(&self, route: &Route) -> Option<Judgement> {
        let is_filler =
            route.path.bytes().all(|b| b"!;-_*".contains(&b)) || route.path.starts_with("javascript:void");
        if !is_filler || route.query.is_some() {
            return None;
        }
        let document = route.on_document(self.link);
        Some(if document.fragment().is_some() {
            leads_to(
                Kind::Section,
                document,
                Confidence::Likely,
                "This points at a section of the page, and needs no mark before it.",
            )
        } else if self.is_on_this_page() {
            no_path(
                Kind::Placeholder,
                "This leads nowhere and stands in for a button. Use a <button>, or give it a real address.",
            )
        } else {
            leads_to(
                Kind::Route,
                document,
                Confidence::Certain,
                "Nothing follows the mark, so the address works without it.",
            )
        })
    }

    /// `report.pdf#/page/2`, `openapi.json#/components`.
    fn in_a_file(&self) -> Option<Judgement> {
        let (_, extension) = self.link.path().rsplit_once('.').filter(|_| !self.is_on_this_page())?;
        let reason =
            "This names a place inside a file, such as a PDF or an API’s description. It needs no path.";
        is_among("pdf json yaml yml xml xsd svg txt", extension).then(|| no_path(Kind::State, reason))
    }

    fn by_platform(&self, route: &Route) -> Option<Judgement> {
        let (reading, reason) = platforms::read(&route.path, self.link, self.context.platforms)?;
        Some(match reading {
            Reading::State => no_path(Kind::State, reason),
            Reading::Permalink => {
                let top = Root::of(&self.link.join("/").ok()?);
                leads_to(Kind::Route, route.under(&top, self.link), Confidence::Likely, reason)
            }
            Reading::Route(path, confidence) => leads_to(
                Kind::Route,
                Route { path, ..route.clone() }.under(&self.root().0, self.link),
                confidence,
                reason,
            ),
        })
    }

    /// `#!sym=G`, `#!?sym=G`.
    fn as_query(&self, route: &Route) -> Option<Judgement> {
        let has_key =
            route.path.split_once('=').is_some_and(|(key, _)| !key.is_empty() && !key.contains('/'));
        if !has_key && !route.path.is_empty() {
            return None;
        }
        let parts: Vec<_> = [Some(&*route.path), route.query.as_deref()]
            .into_iter()
            .flatten()
            .filter(|p| !p.is_empty())
            .collect();
        let url = Route { query: Some(parts.join("&")), ..route.clone() }.on_document(self.link);
        Some(leads_to(
            Kind::Query,
            url,
            Confidence::Likely,
            "These are keys and values, which belong in the query of the same page.",
        ))
    }

    /// `#!/pageAbout`, where the page has an element with that id.
    fn as_element(&self, route: &Route) -> Option<Judgement> {
        let id = route.path.strip_prefix('/').unwrap_or(&route.path);
        let is_plain = !id.is_empty() && route.query.is_none() && route.section.is_none();
        let element = percent_decode_str(id).decode_utf8_lossy();
        if !(is_plain && self.is_on_this_page() && self.context.clues.has_id(&element)) {
            return None;
        }
        let url = Route { section: Some(id.into()), ..route.clone() }.on_document(self.link);
        let reason = "The page has an element with this id, so a plain section link reaches it.";
        Some(Judgement {
            element: Some(element.into()),
            ..leads_to(Kind::Section, url, Confidence::Likely, reason)
        })
    }

    fn as_route(&self, route: &Route) -> Judgement {
        let (root, confidence, reason) = self.root();
        let apart = route.apart_from_its_source();
        let (confidence, reason) = if route.safe_path() != route.path.strip_prefix('/').unwrap_or(&route.path)
        {
            (
                Confidence::Guess,
                "The route holds “..”, a backslash or a doubled slash, which were dropped to keep it under the app’s root.",
            )
        } else if self.link.fragment().is_some_and(|fragment| fragment.split('#').skip(1).any(starts_escaped))
        {
            (
                Confidence::Likely,
                "AngularJS 1.6 escaped an older “#/” link and put it after the current route.",
            )
        } else if apart.is_some() {
            (
                Confidence::Likely,
                "The route is named like the Markdown file that it shows, so its real path takes another name. \
                 The app must learn that name.",
            )
        } else if !route.path.starts_with('/') {
            (Confidence::Likely, "This reads as a route, though it has no leading slash.")
        } else {
            (confidence, reason)
        };
        leads_to(Kind::Route, apart.as_ref().unwrap_or(route).under(&root, self.link), confidence, reason)
    }

    /// A link that names another folder than the root's or this page's leads to another app.
    fn is_in_the_app_at(&self, root: &Root, own: &Root, is_folder: bool) -> bool {
        self.is_fragment_only
            || own == root
            || *own == self.context.base_root
            || !is_folder && root.contains(self.link)
    }

    fn root(&self) -> (Cow<'_, Root>, Confidence, &'static str) {
        let own = match self.is_fragment_only {
            true => Cow::Borrowed(&self.context.base_root),
            false => Cow::Owned(Root::of(self.link)),
        };
        let is_folder = own.as_str() == without_index(self.link);
        match (self.context.chosen_root, &self.context.shared_root) {
            (Some(root), _) if self.is_in_the_app_at(root, &own, is_folder) => (
                Cow::Borrowed(root),
                Confidence::Certain,
                "The route, under the root that was chosen for the app.",
            ),
            (_, Some(root)) if self.is_fragment_only && *root != *own => (
                Cow::Borrowed(root),
                Confidence::Likely,
                "The route, under the root that the rest of the app uses.",
            ),
            _ if is_folder => (own, Confidence::Certain, "The route, under the app’s root."),
            _ => (
                own,
                Confidence::Likely,
                "The route, under the folder of the address before “#”. The app’s root may lie elsewhere.",
            ),
        }
    }
}
