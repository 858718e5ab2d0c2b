//! From what each file shows of a router, to which app moves and whether it can.

use foldhash::{HashMap, HashSet};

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
    pub fn of(project: &Project<'_>, surveyed: &'a [Surveyed<'a>]) -> Self {
        let mut routing = Self::default();
        let all: Vec<Used<'a>> =
            surveyed.iter().flat_map(|file| file.routers.iter().map(|used| (file.name, used))).collect();
        let mut uses: Vec<_> =
            all.iter().copied().filter(|(file, used)| used.mode.is_some() && !is_test(file)).collect();
        uses.sort_by_key(|(file, _)| (folders(file).count(), *file));
        // Many pages listen to the fragment for reasons of their own.
        prefer(&mut uses, |(_, used)| used.router != Router::HomeMade);
        let side = prefer(&mut uses, |(file, _)| side_folder(file).is_none());
        routing.other_apps.extend(side.iter().filter_map(|(file, _)| side_folder(file)));
        // A phone app in Flutter, beside the site.
        prefer(&mut uses, |(_, used)| !(used.is_by_hand && used.mode == Some(Mode::HashByDefault)));

        let pages_for = |file| app_pages(project, surveyed, file, &routing.other_apps);
        // An app is a router, a package and a page.
        let homes: HashMap<_, _> = uses
            .iter()
            .map(|(file, _)| {
                (*file, (project.package_of(file), pages_for(Some(*file)).first().map(|page| page.1)))
            })
            .collect();
        let same_app =
            |(a, one): &Used<'_>, (b, other): &Used<'_>| one.router == other.router && homes[a] == homes[b];
        let mut in_hash_mode = Vec::<Used<'a>>::new();
        for used in &uses {
            let is_decided_elsewhere =
                uses.iter().any(|other| other.1.mode > Some(Mode::HashByDefault) && same_app(used, other))
                    || in_hash_mode.iter().any(|other| same_app(used, other));
            if used.1.mode == Some(Mode::Hash)
                || used.1.mode == Some(Mode::HashByDefault) && !is_decided_elsewhere
            {
                in_hash_mode.push(*used);
            }
        }

        routing.main_file = in_hash_mode.first().or(uses.first()).map(|(file, _)| *file);
        let pages = pages_for(routing.main_file);
        routing.page =
            pages.first().filter(|best| pages.get(1).is_none_or(|next| next.0 < best.0)).map(|best| best.1);
        let has_a_moved_twin = |used: &Used<'_>| {
            uses.iter().any(|other| other.1.mode == Some(Mode::RealPaths) && homes[other.0] == homes[used.0])
        };
        routing.has_several_apps =
            in_hash_mode.iter().any(|used| !same_app(used, &in_hash_mode[0]) || has_a_moved_twin(used))
                || in_hash_mode.len() > 1 && pages.len() > 1;
        routing.is_held = routing.has_several_apps || in_hash_mode.iter().any(|(_, used)| used.is_by_hand);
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
    surveyed: &[Surveyed<'a>],
    main_file: Option<&str>,
    other_apps: &[&str],
) -> Vec<([usize; 4], &'a str)> {
    let main_file = main_file.unwrap_or_default();
    let mut pages = Vec::new();
    for page in
        surveyed.iter().filter(|page| !is_test(page.name) && side_folder(page.name) == side_folder(main_file))
    {
        let loads_the_router =
            || project.text(page.name).is_some_and(|text| text.contains(file_name(main_file)));
        let is_likely = |rank: &u8| {
            *rank > 1 || page.name == main_file || *rank == 1 && !main_file.is_empty() && loads_the_router()
        };
        let Some(rank) = page.page_rank.filter(is_likely) else { continue };
        let shared = folders(page.name).zip(folders(main_file)).take_while(|(a, b)| a == b).count();
        if !other_apps.iter().any(|folder| page.name.starts_with(folder)) {
            // A page that loads an app outranks any that merely lies near the router.
            let fit = if page.name == main_file { 2 } else { usize::from(rank > 1) };
            pages.push(([fit, shared, rank.into(), usize::MAX - folders(page.name).count()], page.name));
        }
    }
    pages.sort_by(|a, b| b.cmp(a));
    pages
}
