//! From what each file shows of a router, to which app moves and whether it can.

use foldhash::HashSet;

use super::Project;
use super::survey::{RouterUse, Surveyed};
use crate::routers::{Mode, Router, SWITCHES};
use crate::source::addresses::BareRoutes;
use crate::source::language::{file_name, folders, is_test};
use crate::source::origin::Origin;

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
    pub bare_routes: BareRoutes,
    /// The files that may be a library's copy or a build's output, and so are not changed.
    pub copies: HashSet<&'a str>,
    /// The likeliest page of an app that shows no router, with its rank.
    pub page_without_router: Option<(u8, &'a str)>,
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
        let with_origin =
            |origin| surveyed.iter().filter(move |file| file.origin == origin).map(|file| file.name);
        routing.copies.extend(with_origin(Origin::Doubtful));
        let mut whole_pages: Vec<_> =
            surveyed.iter().filter(|page| page.page_rank.is_some() && !is_test(page.name)).collect();
        let all: Vec<Used<'a>> =
            surveyed.iter().flat_map(|file| file.routers.iter().map(|used| (file.name, used))).collect();
        let uses = routing.own_uses(&all, &whole_pages, is_switched_by_hand);
        whole_pages.retain(|page| !routing.is_in_other_app(page.name));
        // The page's hash links lead somewhere, so it may have a router, in a mode that nothing shows.
        if uses.is_empty() && !is_switched_by_hand {
            routing.page_without_router =
                whole_pages.iter().filter_map(|page| Some((page.page_rank?, page.name))).max();
        }
        whole_pages.retain(|page| !routing.copies.contains(page.name));
        let routers_files: HashSet<_> = uses.iter().map(|(file, _)| *file).collect();
        if !with_origin(Origin::Licensed).any(|file| routers_files.contains(file)) {
            routing.copies.extend(with_origin(Origin::Licensed));
        }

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
        routing.is_held = routing.page_without_router.is_some()
            || routing.has_several_apps
            || in_hash_mode.iter().any(|(file, used)| used.is_by_hand || routing.copies.contains(file));
        routing.is_switched = !routing.is_held && !in_hash_mode.is_empty();
        routing.routers = if in_hash_mode.is_empty() { &uses } else { &in_hash_mode }
            .iter()
            .map(|(_, used)| used.router)
            .collect();
        routing.routers.dedup();

        routing.switches.extend(in_hash_mode.iter().map(|(file, used)| (*file, used.router as u8)));
        routing.add_followers_and_routes(surveyed);
        routing
    }

    /// The uses of a router that belong to the app at the given address, the likeliest main one first.
    fn own_uses(
        &mut self,
        all: &[Used<'a>],
        whole_pages: &[&Surveyed<'_>],
        is_switched_by_hand: bool,
    ) -> Vec<Used<'a>> {
        let mut uses = all.to_vec();
        uses.retain(|(file, used)| {
            let is_past_home_made = is_switched_by_hand || self.copies.contains(file);
            used.mode.is_some() && !is_test(file) && !(used.router == Router::HomeMade && is_past_home_made)
        });
        uses.sort_by_key(|(file, _)| (folders(file).count(), *file));
        let is_at_the_side = |(file, _): &mut Used<'a>| side_folder(file).is_some();
        let has_main_app = uses
            .iter()
            .any(|(file, used)| side_folder(file).is_none() && used.router != Router::HomeMade)
            || whole_pages.iter().any(|page| page.page_rank > Some(2) && side_folder(page.name).is_none());
        if has_main_app {
            self.other_apps
                .extend(uses.extract_if(.., is_at_the_side).filter_map(|(file, _)| side_folder(file)));
        }
        // Many pages listen to the fragment for reasons of their own.
        prefer(&mut uses, |(_, used)| used.router != Router::HomeMade);
        prefer(&mut uses, |(file, _)| !self.copies.contains(file));
        // A phone app in Flutter, beside the site.
        prefer(&mut uses, |(_, used)| !(used.is_by_hand && used.mode == Some(Mode::HashByDefault)));
        uses
    }

    /// Other files use the app's router without choosing its mode, and declare its routes.
    fn add_followers_and_routes(&mut self, surveyed: &'a [Surveyed<'a>]) {
        for file in surveyed {
            if self.is_in_other_app(file.name) || self.copies.contains(file.name) {
                continue;
            }
            let mut routes: Vec<_> = file.routes.iter().collect();
            for used in file.routers.iter().filter(|used| self.routers.contains(&used.router)) {
                let follows = used.mode.is_none()
                    || self.is_switched && is_test(file.name) && used.mode == Some(Mode::Hash);
                if follows && !used.is_by_hand && !self.is_held {
                    self.switches.insert((file.name, used.router as u8));
                }
                routes.extend(&used.routes);
            }
            self.routes.extend(
                routes.into_iter().filter(|route| route.starts_with('/') && !is_test(file.name)).cloned(),
            );
        }
        let firsts = self.routes.iter().filter_map(|route| route[1..].split(['/', '(']).next());
        let literal = firsts.filter(|first| !first.is_empty() && !first.starts_with([':', '*']));
        self.bare_routes.starts = literal.map(Into::into).collect();
        self.bare_routes.are_usual = self.routers.iter().any(|router| router.reads_bare_fragments());
    }

    pub fn is_in_other_app(&self, file: &str) -> bool {
        self.other_apps.iter().any(|folder| file.starts_with(folder))
    }

    pub fn takes_every_link(&self) -> bool {
        self.is_switched && self.routers.iter().any(|router| SWITCHES[*router as usize].1.takes_every_link)
    }
}

/// Keeps the uses that pass, if any does.
fn prefer<'a>(uses: &mut Vec<Used<'a>>, is_better: impl Fn(&Used<'a>) -> bool) {
    if uses.iter().any(&is_better) {
        uses.retain(is_better);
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
