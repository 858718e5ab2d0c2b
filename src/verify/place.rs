//! When two addresses name one place, and where an old one should lead. All are from their paths on.

use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use crate::address::{OldAddress, from_path, looks_old};
use crate::map::{RouteMap, Row, pattern};

/// Hosts and routers add a slash or an index's name, and escape different characters.
pub(super) fn plain_path(address: &str) -> String {
    let path = pattern::split(address).0.trim_end_matches("/index.html").trim_end_matches('/');
    percent_decode_str(path).decode_utf8_lossy().into()
}

pub(super) fn is_at(address: &str, wanted: &str) -> bool {
    !looks_old(address) && plain_path(address) == plain_path(wanted)
}

/// An address on another site is kept whole.
pub(super) fn is_own(address: &str) -> bool {
    address.starts_with('/')
}

/// Where a link to another site leads, less its query, which often names the screen that it is on. Servers
/// take a doubled slash for one, and a route that gains its first slash doubles one in links that are built from it.
/// `None` for the site's own, and for one that holds an address that may move with the site.
pub(super) fn place_elsewhere(address: &str) -> Option<String> {
    let place = plain_path(address);
    let (scheme, rest) = place.split_at(place.find("://").map_or(0, |at| at + "://".len()));
    (!is_own(address) && !looks_old(address) && !rest.contains("://"))
        .then(|| scheme.to_owned() + &rest.replace("//", "/"))
}

pub(super) fn section_of(address: &str) -> Option<String> {
    let (_, section) = address.split_once('#').filter(|(_, section)| !section.is_empty())?;
    Some(percent_decode_str(section).decode_utf8_lossy().into())
}

/// A value that holds an address, such as where to return to, moves with the site.
pub(super) fn has_query_of(address: &str, wanted: &str) -> bool {
    let pairs = |address: &str| -> Vec<_> {
        let query = crate::address::document_of(address).split_once('?').map_or("", |(_, query)| query);
        url::form_urlencoded::parse(query.as_bytes()).into_owned().collect()
    };
    let found = pairs(address);
    pairs(wanted).iter().all(|pair| pair.1.contains('/') || found.contains(pair))
}

pub(super) fn file_name(address: &str) -> &str {
    pattern::split(address).0.rsplit('/').next().unwrap_or_default()
}

/// A build puts a hash of a file's content in its name. The query goes too, as it is often a version.
pub(super) fn without_build_hash(address: &str) -> String {
    let (path, name) = (pattern::split(address).0, file_name(address));
    let is_hash = |part: &str| {
        let capitals = part.bytes().filter(u8::is_ascii_uppercase).count();
        part.len() >= 8
            && part.contains(char::is_alphabetic)
            && (capitals > 1 || part.contains(char::is_numeric))
    };
    let parts = name.split_inclusive(['.', '-']).enumerate();
    let kept = parts.filter(|(place, part)| *place == 0 || !is_hash(part.trim_end_matches(['.', '-'])));
    path[..path.len() - name.len()].to_owned() + &kept.map(|(_, part)| part).collect::<String>()
}

/// A map, indexed to give the real address of many old ones.
pub(super) struct Destinations<'a> {
    map: &'a RouteMap,
    rows: HashMap<&'a str, Vec<&'a Row>>,
    patterns: Vec<(&'a str, Option<&'a str>)>,
}

impl<'a> Destinations<'a> {
    pub fn new(map: &'a RouteMap) -> Self {
        let mut rows = HashMap::<_, Vec<_>>::default();
        map.rows().iter().for_each(|row| rows.entry(&*row.key).or_default().push(row));
        Self { map, rows, patterns: map.patterns() }
    }

    /// With the route's query and section. `None` for a route that is left out, or is another app's.
    pub fn real_address(&self, old: &str) -> Option<String> {
        let OldAddress { page, route, .. } = OldAddress::of_route(&self.map.address(old))?;
        let key = self.map.key_for(old)?;
        let rows = self.rows.get(&*key).map_or(&[][..], |rows| rows);
        let fitting = || self.patterns.iter().find(|(pattern, _)| pattern::values(pattern, &key).is_some());
        let path = match rows.iter().find(|row| row.page() == page.path()).or(rows.first()) {
            Some(row) => row.is_used().then(|| row.path.clone())?,
            None => fitting().and_then(|(pattern, target)| pattern::follow(pattern, (*target)?, &key))?,
        };
        let listed = self.map.address(&path);
        let mut real = route.on_document(&listed);
        real.set_fragment(route.section.as_deref().or(listed.fragment()));
        Some(from_path(real.as_str()).into())
    }
}
