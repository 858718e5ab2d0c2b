//! One old address and its real path.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use url::Url;

use super::pattern;
use crate::Refusal;
use crate::address::{OldAddress, Root, Route, is_internal, looks_old};
use crate::map::limits;

/// What browsers escape in a path, and `^` and `|`, on which they differ. `real-address.js` has the same list.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

/// What a route is looked up by: its path, with no leading slash.
pub(super) fn key_of(route: &Route) -> String {
    utf8_percent_encode(&route.safe_path(), ESCAPED).to_string()
}

/// Servers answer 400 to a `%` that starts no escape.
fn without_bare_percent(path: &str) -> String {
    let mut pieces = path.split('%');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |path, piece| {
        let is_escape = piece.as_bytes().get(..2).is_some_and(|code| code.iter().all(u8::is_ascii_hexdigit));
        path + if is_escape { "%" } else { "%25" } + piece
    })
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// From the path on, with no query or section: those are carried over as they come.
    pub old: String,
    pub(crate) key: String,
    /// Escaped and from the path on or, where it has a fault, as it was typed.
    pub path: String,
    pub left_out: bool,
    /// Why the path cannot be used.
    pub fault: Option<&'static str>,
}

impl Row {
    /// `old` is an address on `site`, or a route alone. The path is the usual one for it.
    pub(super) fn new(old: &str, site: &Url, root: &Root) -> Result<Self, Refusal> {
        let old = old.trim();
        let refuse = |why: &str| Refusal(format!("“{}” {why}", old.chars().take(80).collect::<String>()));
        let address = OldAddress::href_for(old);
        let url = site.join(root.as_str()).and_then(|root| root.join(&address));
        let url =
            url.ok().filter(|url| is_internal(site, url)).ok_or_else(|| refuse("is not on this site."))?;
        let old =
            OldAddress::of_route(&url).ok_or_else(|| refuse("has no route. Write it like #!/products."))?;
        Ok(Self::of(&old, root))
    }

    pub(super) fn of(address: &OldAddress, root: &Root) -> Self {
        let key = key_of(&address.route);
        let mut row =
            Self { old: address.written_with(&key), key, path: String::new(), left_out: false, fault: None };
        let path = match address.route.apart_from_its_source() {
            Some(route) => format!("{}{}", root.as_str(), key_of(&route)),
            None => row.path_of(&row.usual_target(root)),
        };
        row.set_path(&path, &address.page, root);
        row
    }

    /// The document that the old address loads.
    pub fn page(&self) -> &str {
        pattern::split(&self.old).0
    }

    pub fn is_pattern(&self) -> bool {
        pattern::parameters(&self.key).next().is_some()
    }

    pub fn is_used(&self) -> bool {
        !self.left_out && self.fault.is_none()
    }

    /// `clash` is a row that lands on the same path.
    pub fn problem(&self, clash: Option<&Self>) -> Option<String> {
        let clash = clash.map(|other| format!("{} lands on this path too.", other.old));
        self.fault.map(Into::into).or(clash).filter(|_| !self.left_out)
    }

    /// Whether the router must learn a new name for this route.
    pub fn is_renamed(&self, root: &Root) -> bool {
        self.target() != self.usual_target(root)
    }

    /// The real path or, for a route that stays on whichever page it was on, only a query or section.
    pub fn target(&self) -> &str {
        match pattern::split(&self.path) {
            (page, rest) if page == self.page() && !rest.is_empty() => rest,
            _ => &self.path,
        }
    }

    pub(super) fn path_of(&self, target: &str) -> String {
        format!("{}{target}", if target.starts_with('/') { "" } else { self.page() })
    }

    /// Where the redirects send this route when they have no row for it.
    pub(super) fn usual_target(&self, root: &Root) -> String {
        let has_slash = self.old[..self.old.len() - self.key.len()].ends_with('/');
        match self.key.split_once('=') {
            Some((name, _)) if !has_slash && !name.is_empty() && !name.contains('/') => {
                format!("?{}", self.key)
            }
            _ => format!("{}{}", root.as_str(), self.key),
        }
    }

    pub(super) fn set_path(&mut self, typed: &str, site: &Url, root: &Root) {
        (self.path, self.fault) = match self.read_path(typed.trim(), site, root) {
            Ok(path) => (path, None),
            Err(fault) => (typed.into(), Some(fault)),
        };
    }

    fn read_path(&self, typed: &str, site: &Url, root: &Root) -> Result<String, &'static str> {
        if typed.is_empty() {
            return Err("The real path is empty.");
        }
        let base = if typed.starts_with(['?', '#']) { self.page() } else { root.as_str() };
        let url = if typed.starts_with('/') {
            site.join(typed)
        } else {
            site.join(base).and_then(|base| base.join(typed))
        };
        let url = url.ok().filter(|url| is_internal(site, url)).ok_or("The real path is off the site.")?;
        let path = url[url::Position::BeforePath..].trim_end_matches(['?', '#']);
        let path = utf8_percent_encode(path, ESCAPED).to_string().replace('\\', "%5C");
        let path = without_bare_percent(&path);
        if !root.contains(&url) {
            Err("The real path is outside the app’s root.")
        } else if url.path().contains("//") {
            Err("The real path has a doubled slash.")
        } else if looks_old(&path) {
            Err("The real path is itself an old address, so it would redirect again.")
        } else if path.len().max(self.old.len()) > limits::ADDRESS_BYTES {
            Err("The address is longer than a server’s config can hold.")
        } else {
            pattern::fault(&self.key, &path).map_or(Ok(path), Err)
        }
    }
}
