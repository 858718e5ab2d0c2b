//! From what each file shows of a router, to which app moves and whether it can.

use foldhash::HashSet;

use super::Project;
use super::survey::{RouterUse, Surveyed};
use crate::routers::{Mode, Router, SWITCHES};
use crate::source::language::{file_name, folders, is_test};

/// Folders whose apps are not the project's own, unless it has no other.
const SIDE_FOLDERS: [&str; 10] =
    ["docs", "doc", "documentation", "example", "examples", "demo", "demos", "samples", "fixtures", "slides"];

#[derive(Default)]
pub struct Routing<'a> {
    /// The app's routers, in any mode.
    pub routers: Vec<Router>,
    /// The file that sets the router up.
    pub main_file: Option<&'a str>,
    /// The app's page.
    pub page: Option<&'a str>,
    /// Whether this run takes the router out of hash mode.
    pub is_switched: bool,
    /// Whether the router stays in hash mode, so that nothing else may change.
    pub is_held: bool,
    pub has_several_apps: bool,
    /// Each file, with a router whose switch is wanted there.
    pub switches: HashSet<(&'a str, u8)>,
    /// The folders of apps that are not the one at the given address.
    pub other_apps: Vec<&'a str>,
    pub routes: Vec<String>,
    pub bare_routes: HashSet<String>,
}

type Used<'a> = (&'a str, &'a RouterUse);

fn side_folder(file: &str) -> Option<&str> {
    let mut end = 0;
    folders(file).take(2).take_while(|folder| !["src", "app"].contains(folder)).find_map(|folder| {
        end += folder.len() + 1;
        SIDE_FOLDERS.contains(&folder).then(|| &file[..end])
    })
}

impl<'a> Routing<'a> {
    pub fn of(project: &Project<'_>, surveyed: &'a [Surveyed<'a>], is_switched_by_hand: bool) -> Self {
        let mut routing = Self::default();
        let all: Vec<Used<'a>> =
            surveyed.iter().flat_map(|file| file.routers.iter().map(|used| (file.name, used))).collect();
        let mut uses: Vec<_> =
            all.iter().copied().filter(|(file, used)| used.mode.is_some() && !is_test(file)).collect();
        uses.retain(|(_, used)| !is_switched_by_hand || used.router != Router::HomeMade);
        uses.sort_by_key(|(file, _)| (folders(file).count(), *file));
        // Many pages listen to the fragment for reasons of their own.
        prefer(&mut uses, |(_, used)| used.router != Router::HomeMade);
        let side = prefer(&mut uses, |(file, _)| side_folder(file).is_none());
        routing.other_apps.extend(side.iter().filter_map(|(file, _)| side_folder(file)));
        // A phone app in Flutter, beside the site.
        prefer(&mut uses, |(_, used)| !(used.is_by_hand && used.mode == Some(Mode::HashByDefault)));

        let whole_pages: Vec<_> = surveyed
            .iter()
            .filter(|page| {
                page.page_rank.is_some() && !is_test(page.name) && !routing.is_in_other_app(page.name)
            })
            .collect();
        let pages_for = |file| app_pages(project, &whole_pages, file);
        // An app is a router, and a home: its package and its page.
        let home_of = |file: &'a str| (project.package_of(file), pages_for(file).first().map(|page| page.1));
        let apps: Vec<_> = uses.iter().map(|(file, used)| (used.router as u8, home_of(file))).collect();
        let with_mode = |is_wanted: fn(Option<Mode>) -> bool| {
            uses.iter().zip(&apps).filter(move |((_, used), _)| is_wanted(used.mode))
        };
        let mut decided: HashSet<_> =
            with_mode(|mode| mode > Some(Mode::HashByDefault)).map(|(_, app)| app).collect();
        let moved_homes: HashSet<_> =
            with_mode(|mode| mode == Some(Mode::RealPaths)).map(|(_, app)| app.1).collect();
        let hash_uses = with_mode(|mode| matches!(mode, Some(Mode::Hash | Mode::HashByDefault)));
        let (in_hash_mode, hash_apps): (Vec<Used<'a>>, Vec<&_>) = hash_uses
            .filter(|((_, used), app)| used.mode == Some(Mode::Hash) || decided.insert(app))
            .map(|(used, app)| (*used, app))
            .unzip();

        routing.main_file = in_hash_mode.first().or(uses.first()).map(|(file, _)| *file);
        let pages = pages_for(routing.main_file.unwrap_or_default());
        routing.page =
            pages.first().filter(|best| pages.get(1).is_none_or(|next| next.0 < best.0)).map(|best| best.1);
        routing.has_several_apps =
            hash_apps.iter().any(|app| *app != hash_apps[0] || moved_homes.contains(&app.1))
                || in_hash_mode.len() > 1 && pages.len() > 1;
        // The page's hash links lead somewhere, so it has a router, in a mode that nothing shows.
        let has_unknown_router = uses.is_empty() && !whole_pages.is_empty() && !is_switched_by_hand;
        routing.is_held = has_unknown_router
            || routing.has_several_apps
            || in_hash_mode.iter().any(|(_, used)| used.is_by_hand);
        routing.is_switched = !routing.is_held && !in_hash_mode.is_empty();
        routing.routers = if in_hash_mode.is_empty() { &uses } else { &in_hash_mode }
            .iter()
            .map(|(_, used)| used.router)
            .collect();
        routing.routers.dedup();

        routing.switches.extend(in_hash_mode.iter().map(|(file, used)| (*file, used.router as u8)));
        for (file, used) in all {
            if !routing.routers.contains(&used.router) || routing.is_in_other_app(file) {
                continue;
            }
            let follows =
                used.mode.is_none() || routing.is_switched && is_test(file) && used.mode == Some(Mode::Hash);
            if follows && !used.is_by_hand && !routing.is_held {
                routing.switches.insert((file, used.router as u8));
            }
            routing
                .routes
                .extend(used.routes.iter().filter(|route| route.starts_with('/') && !is_test(file)).cloned());
        }
        if routing.routers.iter().any(|router| router.reads_bare_fragments()) {
            let firsts = routing.routes.iter().filter_map(|route| route[1..].split(['/', '(']).next());
            let literal = firsts.filter(|first| !first.is_empty() && !first.starts_with([':', '*']));
            routing.bare_routes = literal.map(Into::into).collect();
        }
        routing
    }

    pub fn is_in_other_app(&self, file: &str) -> bool {
        self.other_apps.iter().any(|folder| file.starts_with(folder))
    }

    pub fn takes_every_link(&self) -> bool {
        self.is_switched && self.routers.iter().any(|router| SWITCHES[*router as usize].1.takes_every_link)
    }
}

/// Keeps the uses that pass, if any does, and gives the others.
fn prefer<'a>(uses: &mut Vec<Used<'a>>, is_better: impl Fn(&Used<'a>) -> bool) -> Vec<Used<'a>> {
    match uses.iter().any(&is_better) {
        true => uses.extract_if(.., |used| !is_better(used)).collect(),
        false => Vec::new(),
    }
}

/// The pages that may load the router in `main_file`, the likeliest first, each with its score.
fn app_pages<'a>(
    project: &Project<'_>,
    whole_pages: &[&Surveyed<'a>],
    main_file: &str,
) -> Vec<([usize; 4], &'a str)> {
    let mut pages = Vec::new();
    for page in whole_pages.iter().filter(|page| side_folder(page.name) == side_folder(main_file)) {
        let loads_the_router = || {
            !main_file.is_empty()
                && project.text(page.name).is_some_and(|text| text.contains(file_name(main_file)))
        };
        let rank = page.page_rank.unwrap_or_default();
        // A page that looks like an app's outranks any that merely lies near the router.
        let fit = if page.name == main_file { 2 } else { usize::from(rank > 1) };
        if fit > 0 || rank == 1 && loads_the_router() {
            let shared = folders(page.name).zip(folders(main_file)).take_while(|(a, b)| a == b).count();
            pages.push(([fit, shared, rank.into(), usize::MAX - folders(page.name).count()], page.name));
        }
    }
    pages.sort_by(|a, b| b.cmp(a));
    pages
}
