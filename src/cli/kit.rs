use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use url::Url;

use super::driver::{Driver, DriverOptions};
use super::{CommandResult, Exit, files, terminal};
use crate::Refusal;
use crate::address::parse_address;
use crate::engine::Engine;
use crate::kit::risks::{Inquiry, Survey};
use crate::kit::{self, Prerendered, Server};
use crate::limits::MB;
use crate::map::{MapSources, RouteMap, Row, limits};
use crate::report::Report;
use crate::routers::Router;
use crate::site::saved::file::{self, ImportError, SavedAudit};
use crate::wording::count;

const EXAMPLES: &str = "\
Examples:
  unbang check dist --url https://example.com/ --format json > report.json
  unbang kit report.json --server nginx --out kit
  unbang kit report.json --server netlify --map route-map.csv --out kit --force
  unbang audit https://example.com/ --save before.json
  unbang kit before.json --server apache --out kit --ask-site --prerender

Exit status: 0, or 2 if a file could not be read or written, or the usage is wrong.";

/// Write the fix for a report or a saved audit: a guide, server config, a redirect script and a sitemap
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct KitCommand {
    /// A saved audit or a JSON report, from the extension or the terminal, or - for standard input
    report: PathBuf,
    /// What serves the site
    #[arg(long, value_enum, value_name = "NAME", ignore_case = true)]
    server: Server,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A route map, as JSON or CSV [default: the report's own suggestions]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The app's router [default: the map's, or else what the report shows]
    #[arg(long, value_enum, value_name = "NAME", ignore_case = true)]
    router: Option<Router>,
    /// The folder that the app's real paths lie under, like /app/ [default: the map's, or else the report's]
    #[arg(long, value_name = "PATH")]
    root: Option<String>,
    /// The site's address, for the sitemap [default: the report's]
    #[arg(long, value_parser = parse_address)]
    url: Option<Url>,
    /// Replace files that are already in DIR
    #[arg(long)]
    force: bool,
    /// Add a saved audit's screens as prerendered pages
    #[arg(long)]
    prerender: bool,
    /// Send the site a few GETs, to list the real paths that something else answers
    #[arg(long)]
    ask_site: bool,
    #[command(flatten)]
    driver: DriverOptions,
}

impl KitCommand {
    pub fn run(self) -> CommandResult {
        let mut survey = Survey::default();
        let (mut sources, saved) = match load(&self.report, limits::REPORT_BYTES, read_input)? {
            KitInput::Report(report) => (MapSources::of_report(*report), None),
            KitInput::Audit(saved) => {
                survey.set_audit(&saved.audit);
                (MapSources::of_audit(&saved.audit), Some(*saved))
            }
        };
        sources.site = self.url.clone().or(sources.site);
        sources.root = self.root.clone().or(sources.root);
        let mut map = match &self.map {
            Some(path) => load_map(path, &sources.assemble_without_routes()?, self.root.as_deref())?,
            None => {
                let map = sources.assemble()?;
                for root in sources.other_apps(&map) {
                    terminal::say(&format!("Another app lives at {root}. For its kit, pass --root."));
                }
                map
            }
        };
        map.router = self.router.or(map.router);

        let prerendered = if self.prerender { prerendered(saved, &map)? } else { Vec::new() };
        if self.ask_site && map.rows().iter().any(Row::is_used) {
            self.ask(&map, &mut survey)?;
        }

        let kit = kit::Kit::new(&map, &sources, &survey, self.server, &prerendered)?;
        self.write(&kit.files)?;
        kit.omitted.iter().for_each(|(old, why)| terminal::say(&format!("Left out {old}: {why}")));
        for (index, other) in map.clashes().into_iter().enumerate() {
            let (row, other) = (&map.rows()[index], other.filter(|&other| other < index));
            if let Some(problem) = other.and_then(|other| row.problem(map.rows().get(other))) {
                terminal::say(&format!("{} becomes {}. {problem}", row.old, row.path));
            }
        }
        let forecast = kit.forecast.view(&map);
        for group in forecast.groups.iter().filter(|group| !group.is_cured_by_kit) {
            terminal::say(&format!("Before you switch: {} ({}).", group.title, group.count));
        }
        if self.ask_site {
            forecast.gaps.iter().for_each(|gap| terminal::say(gap));
        }
        let routes = map.rows().iter().filter(|row| row.is_used()).count();
        terminal::say(&format!(
            "Wrote {} for {} under {}. Start with {}.",
            count(kit.files.len() as u64, "file"),
            count(routes as u64, "route"),
            map.root().as_str(),
            self.out.join("GUIDE.md").display()
        ));
        Ok(Exit::Pass)
    }

    fn ask(&self, map: &RouteMap, survey: &mut Survey) -> CommandResult<()> {
        map.origin().ok_or("The report does not give the site’s address. Add --url, for --ask-site.")?;
        let site = self.url.clone().unwrap_or_else(|| map.address("/"));
        let mut engine = Engine::new(Inquiry::new(map), self.driver.pace());
        if Driver::new(&site, &self.driver, false)?.drive(&mut engine, |_| Ok(()))?.is_some() {
            return Err("No kit was written.".into());
        }
        survey.take_replies(&mut engine.job);
        Ok(())
    }

    fn write(&self, kit: &[(String, String)]) -> CommandResult<()> {
        let is_taken = |path: &Path| path.symlink_metadata().is_ok();
        if !self.force
            && let Some(path) = kit.iter().map(|(name, _)| self.out.join(name)).find(|path| is_taken(path))
        {
            return Err(format!(
                "{} is already there, so nothing was written. Pass --force to replace it.",
                path.display()
            )
            .into());
        }
        for (name, text) in kit {
            let path = self.out.join(name);
            let written =
                if is_taken(&path) { files::replace(&path, text.as_bytes()) } else { create(&path, text) };
            written.map_err(|error| format!("{}: It could not be written: {error}.", path.display()))?;
        }
        Ok(())
    }
}

enum KitInput {
    Report(Box<Report>),
    Audit(Box<SavedAudit>),
}

fn read_input(bytes: &[u8]) -> Result<KitInput, Refusal> {
    match file::read(bytes) {
        Ok(saved) => Ok(KitInput::Audit(saved.into())),
        Err(ImportError::NotAnAudit) => Ok(KitInput::Report(kit::read_report(bytes)?.into())),
        Err(error) => Err(Refusal(error.to_string())),
    }
}

fn prerendered(saved: Option<SavedAudit>, map: &RouteMap) -> CommandResult<Vec<Prerendered>> {
    let SavedAudit { audit, copies } = saved
        .ok_or("A report holds no screens. For --prerender, give the file from `unbang audit --save`.")?;
    if audit.header.walked_as_user {
        return Err(
            "This audit’s screens were rendered in a signed-in session, so they are never published. \
                    For --prerender, audit the site with no cookie or header."
                .into(),
        );
    }
    let mut copies: HashMap<_, _> = copies.into_iter().collect();
    let copy = |address| Some(Prerendered::new(map, address, copies.remove(address)?));
    let screens: Vec<_> = Prerendered::addresses_in(&audit, map).into_iter().filter_map(copy).collect();
    if screens.is_empty() {
        return Err(
            "This audit saw none of the app’s screens in full, so there is nothing to prerender.".into()
        );
    }
    Ok(screens)
}

/// Half a config is worse than none.
fn create(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

/// `current` gives what the file leaves unsaid, and `root` overrules the file.
pub(super) fn load_map(path: &Path, current: &RouteMap, root: Option<&str>) -> CommandResult<RouteMap> {
    let mut map = load(path, limits::MAP_BYTES, |file| RouteMap::import(file, current))?;
    root.map_or(Ok(()), |root| map.set_root(root))?;
    Ok(map)
}

fn load<T>(path: &Path, limit: usize, read: impl FnOnce(&[u8]) -> Result<T, Refusal>) -> CommandResult<T> {
    let loaded = match files::read(path, limit) {
        Ok(Some(file)) => read(&file).map_err(|refusal| refusal.0),
        Ok(None) => Err(format!("It is larger than the limit of {} MB.", limit / MB)),
        Err(error) => Err(format!("It could not be read: {error}.")),
    };
    Ok(loaded.map_err(|why| format!("{}: {why}", path.display()))?)
}
