//! The first pass: one search of each file's bytes, and a parse of the few that name a router.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Project;
use super::switches::each_switch;
use super::triggers::triggers_in;
use crate::routers::syntax::{Node, Syntax};
use crate::routers::{Mode, Router, SWITCHES};
use crate::source::addresses::AppAddress;
use crate::source::extract::Extract;
use crate::source::language::file_name;
use crate::source::origin::{self, Origin};
use crate::source::text::SourceText;
use crate::source::{Cause, Language, Skip, addresses, hash_code, setup};
use crate::wording::is_among;

pub struct Surveyed<'a> {
    pub name: &'a str,
    pub language: Language,
    pub origin: Origin,
    pub routers: Vec<RouterUse>,
    /// Those of a table like most routers have.
    pub routes: Vec<String>,
    /// Whether it may have a hash address, or code that reads one.
    pub has_signs: bool,
    pub has_bare_signs: bool,
    pub has_move_signs: bool,
    pub has_server_routes: bool,
    /// How much it looks like an app's page, if it is a whole page at all.
    pub page_rank: Option<u8>,
}

/// What a router's switch finds in one file.
pub struct RouterUse {
    pub router: Router,
    pub mode: Option<Mode>,
    pub is_by_hand: bool,
    pub routes: Vec<String>,
}

pub struct Surveyor<'a> {
    project: &'a Project<'a>,
    app: &'a AppAddress<'a>,
    foreign_folders: Vec<(String, Skip)>,
    saw_relative_address: AtomicBool,
}

impl<'a> Surveyor<'a> {
    pub fn new(project: &'a Project<'a>, app: &'a AppAddress<'a>) -> Self {
        Self {
            project,
            app,
            foreign_folders: origin::marked_folders(project),
            saw_relative_address: false.into(),
        }
    }

    pub fn saw_relative_address(&self) -> bool {
        self.saw_relative_address.load(Ordering::Relaxed)
    }

    /// `None` for a file that no later step can want.
    pub fn survey(&self, name: &'a str) -> Result<Option<Box<Surveyed<'a>>>, (Skip, Option<Cause>)> {
        let language = Language::of(name).map_err(|skip| (skip, None))?;
        if let Some((_, skip)) = self.foreign_folders.iter().find(|(folder, _)| name.starts_with(folder)) {
            return Err((*skip, None));
        }
        let unread = |cause| (Skip::Unreadable, Some(cause));
        let bytes =
            (self.project.read)(name).map_err(|error| unread(Cause::Unreadable(error.to_string())))?;
        let bytes = bytes.ok_or_else(|| unread(Cause::TooLarge))?;
        let source = SourceText::decode(&bytes).ok_or((Skip::NotSource, None))?;
        self.survey_text(name, language, &source.text).map_err(|skip| (skip, None))
    }

    fn survey_text(
        &self,
        name: &'a str,
        language: Language,
        text: &str,
    ) -> Result<Option<Box<Surveyed<'a>>>, Skip> {
        let [names_a_router, names_a_route, has_move_signs, has_server_routes] = triggers_in(text);
        let is_code = language.is_script() || language.is_markup();
        let is_config = || SWITCHES.iter().any(|(_, switch)| switch.is_config(file_name(name)));
        let may_have_router = match language {
            Language::OtherCode => SWITCHES
                .iter()
                .flat_map(|(_, switch)| switch.unparsed_signs)
                .any(|(sign, _)| text.contains(sign)),
            _ => {
                is_code
                    && (names_a_router
                        || is_config()
                        || names_a_route
                        || name.contains("oute") && text.contains("path"))
            }
        };
        let has_signs = addresses::may_be_in(text, self.app.host()) || hash_code::may_be_in(text);
        let has_bare_signs = addresses::may_have_bare_route(text);
        let loads_relative =
            is_code && !self.saw_relative_address() && setup::has_relative_address(name, text);
        let reasons =
            [may_have_router, has_signs, has_bare_signs, has_move_signs, has_server_routes, loads_relative];
        if !language.is_markup() && !reasons.contains(&true) {
            return Ok(None);
        }

        let mut found = Surveyed {
            name,
            language,
            origin: Origin::of(name, language, text)?,
            routers: Vec::new(),
            routes: Vec::new(),
            has_signs,
            has_bare_signs,
            has_move_signs,
            has_server_routes,
            page_rank: language.is_markup().then(|| setup::page_rank(name, text)).flatten(),
        };
        self.saw_relative_address.fetch_or(loads_relative, Ordering::Relaxed);
        if may_have_router {
            let extract = Extract::new(text, language);
            each_switch(self.project, name, self.app.root.as_str(), &extract, |router, switching| {
                let (mode, is_by_hand) = (switching.mode, !switching.obstacles.is_empty());
                found.routers.push(RouterUse { router, mode, is_by_hand, routes: switching.routes });
            });
            found.routes.extend(extract.nodes().filter_map(declared_path).map(Into::into));
            found.has_signs |= !extract.broken.is_empty();
        }
        Ok(Some(Box::new(found)))
    }
}

/// The `path` of `<Route path="/a">`, or of `{ path: "/a", component }`.
fn declared_path(node: Node<'_>) -> Option<&str> {
    const SCREENS: &str = "component components element children redirect lazy";
    let holder = node.parent().filter(|_| node.name() == "path")?;
    let is_route = match node.syntax() {
        Syntax::Attribute => holder.name().ends_with("Route"),
        Syntax::Property => holder.children().take(20).any(|other| is_among(SCREENS, other.name())),
        _ => false,
    };
    node.value().filter(|_| is_route)?.string()
}
