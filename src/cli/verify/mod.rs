mod text;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use url::Url;

use super::driver::{Driver, DriverOptions};
use super::{CommandResult, Exit, audit, files, kit, print, terminal};
use crate::engine::Engine;
use crate::map::{MapSources, RouteMap};
use crate::report::Verdict;
use crate::site::SiteAudit;
use crate::site::limits::{DEFAULT_PAGES, DEFAULT_ROUTES, IMPORT_BYTES};
use crate::site::results::ScreenState;
use crate::site::saved::file::{self, ImportError};
use crate::site::saved::{Record, Settings};
use crate::verify::{Retake, Verification, Verify, is_unmoved};

const EXAMPLES: &str = "\
Examples:
  unbang audit https://example.com/ --save before.json      (before the move)
  unbang verify https://example.com/ --before before.json
  unbang verify https://preview.example.com/ --before https://example.com/ --map route-map.csv

Exit status: 0 pass, 1 fail, 2 something could not be checked or the usage is wrong.";

/// Compare a site that has moved to real paths with the site as it was
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct VerifyCommand {
    /// The moved site's address
    #[arg(value_name = "URL")]
    site: String,
    /// An audit saved before the move, or the address or folder of a copy that has not moved. Without it nothing passes
    #[arg(long, value_name = "FILE_OR_URL")]
    before: Option<String>,
    /// A route map, as JSON or CSV [default: the baseline's own suggestions]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The folder that the app's real paths lie under, like /app/ [default: the map's]
    #[arg(long, value_name = "PATH")]
    root: Option<String>,
    /// How to write the results
    #[arg(long, value_enum, default_value_t = ResultsFormat::Text, ignore_case = true)]
    format: ResultsFormat,
    /// The most pages to record of a copy
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PAGES)]
    pages: u32,
    /// The most routes to record of a copy
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUTES)]
    routes: u32,
    /// Record what a copy's robots.txt disallows, on a site of your own
    #[arg(long)]
    ignore_robots: bool,
    #[command(flatten)]
    driver: DriverOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ResultsFormat {
    Text,
    Json,
    Csv,
    Markdown,
}

/// The site as it was, and its address if it still runs.
struct Before {
    audit: SiteAudit,
    live: Option<Url>,
}

impl VerifyCommand {
    pub fn run(self) -> CommandResult {
        let site = audit::site_or_folder(&self.site, self.root.as_deref())?;
        let mut before = self.before.as_deref().map(|before| self.read_before(before, &site)).transpose()?;
        let map = self.route_map(&site, before.as_ref().map(|before| &before.audit))?;
        if let Some(before) = &mut before {
            let unlinked = self.retake(before, &site, Retake::unlinked(&before.audit, &map))?;
            unlinked.into_iter().for_each(|record| before.audit.records.insert(record));
        }

        let driver = Driver::new(&site, &self.driver, false)?;
        driver.expect_rendering();
        let audit = before.as_ref().map(|before| &before.audit);
        let mut engine = Verify::start(site.as_str(), map, audit, self.driver.pace(), driver.is_signed_in)?;
        let bar = io::stderr().is_terminal().then(|| ProgressBar::new(1));
        let halt = driver.drive(&mut engine, |verify| {
            let [done, all] = verify.progress();
            bar.iter().for_each(|bar| {
                bar.update(|state| (state.set_len(all as u64), state.set_pos(done as u64)).1)
            });
            Ok(())
        })?;
        drop(driver);
        bar.iter().for_each(ProgressBar::finish_and_clear);
        if let Some(before) = before.filter(|_| halt.is_none()) {
            let again = self.retake(&before, &site, Retake::again(&before.audit, engine.job.differing()))?;
            again.into_iter().for_each(|record| engine.job.add_old_load(record));
        }
        self.report(&engine.job.verification().shareable())
    }

    fn read_before(&self, text: &str, site: &Url) -> CommandResult<Before> {
        let path = Path::new(text);
        let before = if path.is_file()
            || text == files::STANDARD_INPUT
            || path.extension().is_some_and(|end| end == "json") && !text.contains("://")
        {
            let file = files::read(path, IMPORT_BYTES)
                .map_err(|error| format!("{text}: It could not be read: {error}."))?;
            let saved = file.ok_or(ImportError::TooLarge).and_then(|file| file::read(&file));
            Before { audit: saved.map_err(|error| format!("{text}: {error}"))?.audit, live: None }
        } else {
            let copy = audit::site_or_folder(text, self.root.as_deref())?;
            Before { audit: self.record(&copy, site)?, live: Some(copy) }
        };
        if is_unmoved(&before.audit) {
            return Ok(before);
        }
        let why = before.audit.results().state_of(before.audit.site.start_address());
        Err(match why {
            ScreenState::Unknown(reason) => format!("{text} is no baseline, as its app was not seen. {reason}"),
            _ => format!("{text} is no baseline: it has no route behind a “#”, or had begun to move. Give an audit or a copy from before the move."),
        }
        .into())
    }

    fn record(&self, copy: &Url, site: &Url) -> CommandResult<SiteAudit> {
        let settings = Settings {
            page_limit: self.pages,
            route_limit: self.routes,
            obey_robots: !self.ignore_robots,
            pace: self.driver.pace(),
            ..Settings::default()
        };
        audit::record(copy, self.root.clone(), settings, &self.options_for(copy, site), None)
    }

    /// A password, a header or a cookie is for the site being verified, and not for a copy elsewhere.
    fn options_for(&self, copy: &Url, site: &Url) -> DriverOptions {
        if copy.origin() == site.origin() { self.driver.clone() } else { self.driver.without_credentials() }
    }

    /// With no baseline and no map, only the site's remaining old links tell its routes.
    fn route_map(&self, site: &Url, before: Option<&SiteAudit>) -> CommandResult<RouteMap> {
        let recorded =
            (before.is_none() && self.map.is_none()).then(|| self.record(site, site)).transpose()?;
        let mut sources = before.or(recorded.as_ref()).map(MapSources::of_audit).unwrap_or_default();
        sources.site = sources.site.or(Some(site.clone()));
        sources.root = self.root.clone().or(sources.root);
        let map = sources.assemble()?;
        let Some(path) = &self.map else {
            let say =
                |root| terminal::say(&format!("Another app lives at {root}. To verify it, pass --root."));
            sources.other_apps(&map).into_iter().for_each(say);
            return Ok(map);
        };
        kit::load_map(path, &map, self.root.as_deref())
    }

    fn retake(&self, before: &Before, site: &Url, mut engine: Engine<Retake>) -> CommandResult<Vec<Record>> {
        let Some(copy) = before.live.as_ref().filter(|_| !engine.job.is_empty()) else {
            return Ok(Vec::new());
        };
        Driver::new(copy, &self.options_for(copy, site), false)?.drive(&mut engine, |_| Ok(()))?;
        Ok(engine.job.records)
    }

    fn report(&self, verification: &Verification) -> CommandResult {
        let written = match self.format {
            ResultsFormat::Text => text::verification(verification),
            ResultsFormat::Json => verification.to_json(),
            ResultsFormat::Csv => verification.to_csv(),
            ResultsFormat::Markdown => verification.to_markdown(),
        };
        // A file keeps a page's control characters, but a terminal would act on them.
        if self.format != ResultsFormat::Text && io::stdout().is_terminal() {
            print(|out| written.lines().try_for_each(|line| writeln!(out, "{}", terminal::inert(line))))?;
        } else {
            print(|out| out.write_all(written.as_bytes()))?;
        }
        verification.remedies.iter().for_each(|remedy| terminal::say(DriverOptions::hint(*remedy)));
        Ok(match verification.verdict {
            Verdict::Pass => Exit::Pass,
            Verdict::Fail => Exit::Fail,
            Verdict::Unknown => Exit::Trouble,
        })
    }
}
