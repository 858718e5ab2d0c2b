//! The route map: one app's old addresses, each with its real path.

mod editor;
mod file;
pub mod limits;
mod links;
mod lookup;
pub(crate) mod pattern;
mod row;
mod sheet;
mod sources;
mod versioned;
mod view;

use foldhash::HashMap;
use url::Url;

pub use editor::{Editor, Typing};
pub use file::VERSION;
pub use lookup::Lookup;
pub use row::Row;
pub use sources::MapSources;
pub use versioned::read_versioned;
pub use view::{MapView, RowView, Table};

use crate::Refusal;
use crate::address::Root;
use crate::engine::fingerprint::mix;
use crate::page::file::unknown_site;
use crate::routers::Router;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RouteMap {
    /// The top of the site, or [`unknown_site`].
    site: Url,
    root: Root,
    /// As detected in a running page or chosen by the user.
    pub router: Option<Router>,
    rows: Vec<Row>,
}

/// A rule for the redirects: a route or pattern, and its target. One with none is left alone.
pub type Redirect<'a> = (&'a str, Option<&'a str>);

impl RouteMap {
    pub fn new(site: &Url, root: Root) -> Self {
        let site = Url::parse(&site.origin().ascii_serialization()).unwrap_or_else(|_| unknown_site());
        Self { site, root, router: None, rows: Vec::new() }
    }

    /// Like `https://example.com`. A report on files may not say.
    pub fn origin(&self) -> Option<&str> {
        (self.site != unknown_site()).then(|| self.site.as_str().trim_end_matches('/'))
    }

    /// The address of a path on the map's site.
    pub fn address(&self, path: &str) -> Url {
        self.site.join(path).unwrap_or_else(|_| self.site.clone())
    }

    pub fn root(&self) -> &Root {
        &self.root
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The same for two maps that send every old address to the same place, whatever their rows' order.
    pub fn digest(&self) -> String {
        let hash = |text: &str| text.bytes().fold(0, |hash, byte| mix(hash, byte.into()));
        let of_row =
            |row: &Row| u64::from(hash(&format!("{} {}", row.old, redirect_of(row).1.unwrap_or("-"))));
        format!("{:08x}{:x}", hash(self.root.as_str()), self.rows.iter().map(of_row).sum::<u64>())
    }

    /// Moves the real paths along, as they lie under the root.
    pub fn set_root(&mut self, text: &str) -> Result<(), Refusal> {
        let root = Root::parse(text, &self.site)?;
        for row in &mut self.rows {
            let path = match row.target().strip_prefix(self.root.as_str()) {
                Some(rest) if row.fault.is_none() => format!("{}{rest}", root.as_str()),
                _ => row.path.clone(),
            };
            row.set_path(&path, &self.site, &root);
        }
        self.root = root;
        Ok(())
    }

    /// Adds a row at the top. With no `path`, it gets the one that the redirects give it now.
    pub fn add(&mut self, old: &str, path: &str) -> Result<(), Refusal> {
        let mut row = Row::new(old, &self.site, &self.root)?;
        let shape = pattern::shape(&row.key);
        if let Some(same) = self.rows.iter().find(|other| pattern::shape(&other.key) == shape) {
            return Err(Refusal(format!("The map already has {}.", same.old)));
        }
        Self::follow_patterns(&self.sound_patterns(), &mut row, &self.site, &self.root);
        self.rows.insert(0, row);
        if let Err(refusal) = self.check_size() {
            self.rows.remove(0);
            return Err(refusal);
        }
        if !path.trim().is_empty() {
            self.set_path(0, path);
        }
        Ok(())
    }

    /// The routes that went where a pattern sent them go on following it. While its path has a fault,
    /// they wait at their usual paths.
    pub fn set_path(&mut self, index: usize, path: &str) {
        let Some(row) = self.rows.get_mut(index) else { return };
        let before = row.clone();
        row.set_path(path, &self.site, &self.root);
        let after = row.clone();
        if !after.is_pattern() {
            return;
        }
        for row in self.rows.iter_mut().filter(|row| !row.is_pattern()) {
            let Some(target) = pattern::follow(&after.key, after.target(), &row.key) else { continue };
            let target = if after.fault.is_some() { row.usual_target(&self.root) } else { target };
            let followed = pattern::follow(&before.key, before.target(), &row.key);
            if followed.as_deref() == Some(row.target()) || row.target() == row.usual_target(&self.root) {
                row.set_path(&target, &self.site, &self.root);
            }
        }
    }

    /// A pattern takes the routes that fit it along.
    pub fn leave_out(&mut self, index: usize, left_out: bool) {
        let Some(chosen) = self.rows.get(index).cloned() else { return };
        for row in &mut self.rows {
            if *row == chosen || !row.is_pattern() && pattern::values(&chosen.key, &row.key).is_some() {
                row.left_out = left_out;
            }
        }
    }

    /// For each row, another row that lands on the same path.
    pub fn clashes(&self) -> Vec<Option<usize>> {
        let mut clashes = vec![None; self.rows.len()];
        let mut firsts = HashMap::default();
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| row.is_used()) {
            let first = *firsts.entry(pattern::shape(&row.path)).or_insert(index);
            if first != index {
                (clashes[first], clashes[index]) = (Some(index), Some(first));
            }
        }
        clashes
    }

    /// What would be wrong with `path` for a row, while it is being typed.
    pub fn try_path(&self, index: usize, path: &str) -> Option<String> {
        let mut row = self.rows.get(index)?.clone();
        row.set_path(path, &self.site, &self.root);
        let shape = pattern::shape(&row.path);
        let mut others = self.rows.iter().filter(|other| other.is_used() && other.old != row.old);
        row.problem(others.find(|other| pattern::shape(&other.path) == shape))
    }

    /// The file that holds the app: the one that the old addresses load, or else the root's index.
    pub fn shell(&self) -> String {
        let root = self.root.as_str();
        let moved = self.rows.iter().filter(|row| row.is_used() && row.target().starts_with('/'));
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        let mut file = None;
        for name in moved.filter_map(|row| row.page().strip_prefix(root)) {
            if name.is_empty() {
                return format!("{root}index.html");
            }
            file = file.or(Some(name).filter(|name| name.contains('.') && name.bytes().all(is_plain)));
        }
        format!("{root}{}", file.unwrap_or("index.html"))
    }

    /// The patterns, in the order to try them.
    pub fn patterns(&self) -> Vec<Redirect<'_>> {
        self.patterns_where(|_| true)
    }

    /// Those that a new row may follow. A mistyped path must not leave it out.
    fn sound_patterns(&self) -> Vec<Redirect<'_>> {
        self.patterns_where(|row| row.left_out || row.fault.is_none())
    }

    fn patterns_where(&self, is_wanted: fn(&Row) -> bool) -> Vec<Redirect<'_>> {
        let patterns = self.rows.iter().filter(|row| row.is_pattern() && is_wanted(row));
        let by_shape: std::collections::BTreeMap<_, _> =
            patterns.map(|row| (pattern::shape(&row.key), redirect_of(row))).collect();
        by_shape.into_values().collect()
    }

    /// The routes that neither a pattern nor the usual rule would send to the right place.
    pub fn exceptions(&self) -> Vec<Redirect<'_>> {
        let patterns = self.patterns();
        let mut seen = HashMap::default();
        let is_exception = |row: &&Row| {
            let otherwise = by_patterns(&patterns, &row.key);
            let otherwise = otherwise.unwrap_or_else(|| Some(row.usual_target(&self.root)));
            seen.insert(row.key.clone(), 0_usize).is_none() && otherwise.as_deref() != redirect_of(row).1
        };
        self.rows.iter().filter(|row| !row.is_pattern()).filter(is_exception).map(redirect_of).collect()
    }

    fn follow_patterns(patterns: &[Redirect<'_>], row: &mut Row, site: &Url, root: &Root) {
        match by_patterns(patterns, &row.key).filter(|_| !row.is_pattern()) {
            Some(Some(target)) => row.set_path(&target, site, root),
            Some(None) => row.left_out = true,
            None => {}
        }
    }

    fn check_size(&self) -> Result<(), Refusal> {
        let past = |what, limit| Err(Refusal(format!("The map has more {what} than the limit of {limit}.")));
        if self.rows.len() > limits::ROUTES {
            past("routes", limits::ROUTES)
        } else if self.rows.iter().filter(|row| row.is_pattern()).count() > limits::PATTERNS {
            past("patterns", limits::PATTERNS)
        } else {
            Ok(())
        }
    }
}

fn redirect_of(row: &Row) -> Redirect<'_> {
    (&row.key, row.is_used().then(|| row.target()))
}

/// The target by the first pattern that fits, which is none where that pattern is left out.
fn by_patterns(patterns: &[Redirect<'_>], key: &str) -> Option<Option<String>> {
    let (fitting, target) = patterns.iter().find(|(pattern, _)| pattern::values(pattern, key).is_some())?;
    Some(target.and_then(|target| pattern::follow(fitting, target, key)))
}
