//! What Verify keeps of a drawn page.

use url::Url;

use crate::address::{Class, Route, parse_address};
use crate::engine::content::AssetKind;
use crate::engine::fingerprint::Fingerprint;
use crate::engine::rendering::{Rendering, RequestEnd};
use crate::html::{Html, Interest, Tag};
use crate::map::{Lookup, RouteMap};
use crate::page::tab::check_tab;
use crate::report::Verdict;
use crate::routers;

/// A page, or the reason that it was not drawn.
pub type Sight = Result<Seen, String>;

#[derive(Debug, Clone, PartialEq)]
pub struct FailedRequest {
    pub url: String,
    pub status: u16,
    pub is_data: bool,
}

#[derive(Debug, Clone)]
pub struct Seen {
    /// Where the page ended up.
    pub url: Url,
    pub status: u16,
    pub title: String,
    pub text: String,
    pub failed_scripts: Vec<String>,
    /// On its own site.
    pub failed_requests: Vec<FailedRequest>,
    /// The hrefs that should be real paths by now. `None` where the page was too large to tell.
    pub old_links: Option<Vec<String>>,
    pub asks_for_password: bool,
    /// Its router needs a `<base>`, and it has none.
    pub lacks_base: bool,
}

impl Seen {
    pub fn of(rendering: Rendering, map: &RouteMap, lookup: &Lookup<'_>) -> Sight {
        let drawn = match rendering {
            Ok(drawn) if !drawn.timed_out => drawn,
            Ok(_) => return Err("It was still loading when the time ran out.".into()),
            Err(why) => return Err(why.to_string()),
        };
        let snapshot = &drawn.snapshot;
        let mut page =
            check_tab(snapshot, None, Some(map.root().as_str())).map_err(|error| error.to_string())?;
        lookup.apply(&mut page);
        let is_read = page.verdict != Verdict::Unknown;
        let old_links = page
            .links
            .into_iter()
            .filter(|link| link.suggested.is_some() && link.class != Class::EscapedFragment);
        let (mut asks_for_password, mut lacks_base) = (false, false);
        if let Some(html) = snapshot.documents.first().and_then(|document| Html::live(&document.html).ok()) {
            let look = |tag: &Tag<'_>| asks_for_password |= tag.has_word("type", "password");
            html.each_tag(&Interest::new("input"), look);
            let mut signs = Vec::new();
            routers::add_signs(&mut signs, &html);
            lacks_base = html.outline.base.is_none() && signs.iter().any(|sign| sign.router.needs_base());
        }
        let url = parse_address(&snapshot.url).map_err(|error| error.to_string())?;
        let (scripts, assets): (Vec<_>, Vec<_>) = drawn
            .content
            .assets
            .iter()
            .filter(|asset| asset.has_failed)
            .partition(|asset| asset.kind == AssetKind::Script);
        let data = drawn.requests.iter().filter_map(|request| match request.end {
            RequestEnd::Status(status @ 400..) => {
                Some(FailedRequest { url: request.url.clone(), status, is_data: true })
            }
            _ => None,
        });
        let assets =
            assets.iter().map(|asset| FailedRequest { url: asset.url.clone(), status: 404, is_data: false });
        Ok(Self {
            failed_requests: data.chain(assets).collect(),
            url,
            status: drawn.status,
            asks_for_password,
            lacks_base,
            old_links: is_read.then(|| old_links.map(|link| link.href).collect()),
            title: drawn.title,
            text: drawn.text,
            failed_scripts: scripts.iter().map(|script| script.url.clone()).collect(),
        })
    }

    pub(super) fn screen(&self) -> Fingerprint {
        self.screen_after(&str::to_owned)
    }

    pub(super) fn screen_after(&self, change: &dyn Fn(&str) -> String) -> Fingerprint {
        Fingerprint::new(&change(&self.title), &change(&self.text))
    }

    /// Whether all that it adds to `other` is a line like “Loading…”.
    pub(super) fn is_waiting_beside(&self, other: &Self) -> bool {
        let known: foldhash::HashSet<_> = other.text.lines().map(str::trim).collect();
        let mut added = self
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !known.contains(line))
            .peekable();
        added.peek().is_some()
            && added.all(|line| line.len() < 60 && (line.ends_with('…') || line.ends_with("...")))
    }

    pub(super) fn is_on_a_hash_route(&self) -> bool {
        Route::of(&self.url).is_some()
    }

    /// From the path on, and short enough to show.
    pub(super) fn place(&self) -> String {
        self.url[url::Position::BeforePath..].chars().take(200).collect()
    }
}

/// Hosts and routers add a slash or an index's name, and escape different characters.
pub(super) fn is_same_path(one: &Url, other: &Url) -> bool {
    let plain = |url: &Url| {
        let path = url.path().trim_end_matches("/index.html").trim_end_matches('/');
        percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned()
    };
    plain(one) == plain(other)
}
