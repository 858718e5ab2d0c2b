//! A map that a user is working on. Its draft holds all that must outlast a closed tab.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::file::Saved;
use super::{MapSources, RouteMap, Row, VERSION, limits, pattern, read_versioned};
use crate::Refusal;
use crate::report::App;
use crate::site::SiteAudit;

/// A map, with the routes that the user took out of it, which must not come back by themselves.
#[derive(Debug, Clone, PartialEq)]
struct Revision {
    map: RouteMap,
    deleted: BTreeSet<String>,
}

/// What stands in a field that the user has not left yet.
#[derive(Debug, Clone)]
pub enum Typing {
    Path(usize, String),
    Root(String),
}

#[derive(Debug)]
pub struct Editor {
    sources: MapSources,
    current: Revision,
    /// The maps that others replaced, the latest first.
    earlier: VecDeque<Revision>,
    typing: Option<Typing>,
    pub(super) other_apps: Vec<String>,
    /// The name of the server that the user chose.
    pub server: Option<String>,
}

/// A map file with more fields, so that a map file is a draft too.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Draft {
    #[serde(flatten)]
    map: Saved,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    deleted: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Draft>,
    #[serde(skip_serializing_if = "Option::is_none")]
    server: Option<String>,
    /// A page that has moved no longer shows what the guide needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    app: Option<App>,
}

impl Revision {
    fn of(map: RouteMap) -> Self {
        Self { map, deleted: BTreeSet::new() }
    }

    fn read(Draft { map, deleted, .. }: Draft) -> Result<Self, Refusal> {
        Ok(Self { map: RouteMap::of_saved(map, None, false)?, deleted })
    }

    fn draft(&self) -> Draft {
        Draft { map: self.map.saved(), deleted: self.deleted.clone(), ..Draft::default() }
    }
}

/// The same for a route however it is written: with either mark, and any names for its parameters.
fn identity(row: &Row) -> String {
    let page = row.page();
    let page = page.rsplit_once("/index.").map_or(page.trim_end_matches('/'), |(folder, _)| folder);
    format!("{page} {}", pattern::shape(&row.key))
}

impl Editor {
    pub fn new(sources: MapSources) -> Result<Self, Refusal> {
        let current = Revision::of(sources.assemble()?);
        let other_apps = sources.other_apps(&current.map);
        Ok(Self { sources, current, other_apps, earlier: VecDeque::new(), typing: None, server: None })
    }

    pub fn map(&self) -> &RouteMap {
        &self.current.map
    }

    /// For a change that adds or deletes no row.
    pub fn map_mut(&mut self) -> &mut RouteMap {
        self.typing = None;
        &mut self.current.map
    }

    pub fn sources(&self) -> &MapSources {
        &self.sources
    }

    /// A map that the user has not changed is made anew. Follow it with [`Self::fill`] for any other.
    pub fn set_audit(&mut self, audit: &SiteAudit) {
        let is_untouched = self.sources.assemble().is_ok_and(|map| Revision::of(map) == self.current);
        self.sources.set_audit(audit);
        if is_untouched && let Ok(map) = self.sources.assemble() {
            self.current.map = map;
        }
    }

    /// Adds the routes that the sources have and the map lacks.
    pub fn fill(&mut self) -> Result<(), Refusal> {
        let Revision { map, deleted } = &mut self.current;
        // An empty map's root is only a guess.
        if map.rows.is_empty() && deleted.is_empty() {
            let assembled = self.sources.assemble()?;
            if !assembled.rows.is_empty() {
                *map = RouteMap { router: map.router.or(assembled.router), ..assembled };
            }
        }
        self.other_apps = self.sources.other_apps(map);
        self.sources.fill(map, &|row| deleted.contains(&identity(row)))
    }

    pub fn add(&mut self, old: &str, path: &str) -> Result<(), Refusal> {
        self.map_mut().add(old, path)?;
        self.current.deleted.remove(&identity(&self.current.map.rows[0]));
        Ok(())
    }

    pub fn delete(&mut self, index: usize) {
        if index < self.map().rows.len() {
            let row = self.map_mut().rows.remove(index);
            self.current.deleted.insert(identity(&row));
        }
    }

    /// The draft takes it in, but the map does not: a pattern's routes must not follow each keystroke.
    pub fn set_typing(&mut self, typing: Option<Typing>) {
        self.typing = typing;
    }

    pub fn start_over(&mut self) -> Result<(), Refusal> {
        self.replace(Revision::of(self.sources.assemble()?));
        Ok(())
    }

    /// The file is the whole map: a route that is known now and not in it counts as deleted.
    pub fn load(&mut self, file: &[u8]) -> Result<(), Refusal> {
        let map = RouteMap::import(file, self.map())?;
        let mut filled = map.clone();
        // A map too full to take the sources' routes will not take them later either.
        self.sources.fill(&mut filled, &|_| false).ok();
        let mut deleted = self.current.deleted.clone();
        deleted.extend(self.map().rows.iter().chain(&filled.rows).map(identity));
        let deleted = &deleted - &map.rows.iter().map(identity).collect();
        self.replace(Revision { map, deleted });
        Ok(())
    }

    fn replace(&mut self, next: Revision) {
        let replaced = std::mem::replace(&mut self.current, next);
        self.earlier.push_front(replaced);
        self.after_replacing();
    }

    pub fn has_earlier(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// The map that this replaces goes to the back of the line, so none is lost.
    pub fn bring_back(&mut self) {
        if let Some(earlier) = self.earlier.pop_front() {
            self.earlier.push_back(std::mem::replace(&mut self.current, earlier));
            self.after_replacing();
        }
    }

    fn after_replacing(&mut self) {
        (self.typing, self.other_apps) = (None, self.sources.other_apps(self.map()));
        let is_empty = |revision: &Revision| revision.map.rows.is_empty();
        self.earlier.retain(|revision| *revision != self.current && !is_empty(revision));
        self.earlier.truncate(limits::EARLIER_MAPS);
        while self.earlier.iter().skip(1).map(|older| older.map.rows.len()).sum::<usize>()
            > limits::EARLIER_ROWS
        {
            self.earlier.pop_back();
        }
    }

    /// `None` while there is nothing to keep.
    pub fn draft(&self) -> Option<String> {
        let mut current = self.current.clone();
        match &self.typing {
            Some(Typing::Path(index, path)) => current.map.set_path(*index, path),
            Some(Typing::Root(root)) => drop(current.map.set_root(root)),
            None => {}
        }
        let app = self.sources.apps(self.map()).first().map(|&app| app.clone());
        let earlier = self.earlier.iter().map(Revision::draft).collect();
        let draft = Draft { earlier, server: self.server.clone(), app, ..current.draft() };
        let is_blank = current.map.rows.is_empty() && current.deleted.is_empty() && !self.has_earlier();
        (!is_blank).then(|| serde_json::to_string(&draft).expect("plain data"))
    }

    /// Takes up a draft as it is, faults and all.
    pub fn restore(&mut self, draft: &str) -> Result<(), Refusal> {
        let mut draft: Draft = read_versioned(draft.as_bytes(), "route map", VERSION)?;
        let earlier = draft.earlier.drain(..).map(Revision::read).collect::<Result<_, _>>()?;
        let (server, app) = (draft.server.take(), draft.app.take());
        self.current = Revision::read(draft)?;
        (self.earlier, self.server, self.sources.remembered) = (earlier, server, app);
        self.after_replacing();
        Ok(())
    }
}
