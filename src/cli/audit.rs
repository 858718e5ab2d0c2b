use std::fs::File;
use std::io::{self, BufReader, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use tempfile::NamedTempFile;
use url::Url;

use super::driver::{Driver, DriverOptions, folder};
use super::output::Output;
use super::{CommandResult, terminal, text};
use crate::address::TypedAddress;
use crate::site::SiteAudit;
use crate::site::crawl::Crawl;
use crate::site::limits::{DEFAULT_PAGES, DEFAULT_ROUTES};
use crate::site::saved::file::{self, ScreenCopy};
use crate::site::saved::{AuditHeader, Progress, Settings};
use crate::wording::count;

const EXAMPLES: &str = "\
Examples:
  unbang audit https://example.com/
  unbang audit dist --deny hash-route-links
  unbang audit https://staging.example.com/ --auth name:password --save before.json

Exit status: 0 pass, 1 fail, 2 something could not be checked or the usage is wrong.";

/// Crawl a site and render its routes, to find the links and screens that a crawler misses
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct AuditCommand {
    /// The site's address, or a folder that holds the built site
    #[arg(value_name = "URL_OR_DIR")]
    site: String,
    #[command(flatten)]
    output: Output,
    /// Save the audit, for `verify --before`, for `kit` or to import in the extension
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The folder that the app's real paths lie under, like /app/. A DIR is served there
    #[arg(long, value_name = "PATH")]
    root: Option<String>,
    /// The most pages to check
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PAGES)]
    pages: u32,
    /// The most routes to render
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUTES)]
    routes: u32,
    /// Render nothing. An app's empty shell is then unknown
    #[arg(long)]
    no_walk: bool,
    /// Ask for what robots.txt disallows, on a site of your own
    #[arg(long)]
    ignore_robots: bool,
    /// Read the addresses that sitemaps give for another host as this site's
    #[arg(long)]
    adopt_sitemaps: bool,
    #[command(flatten)]
    driver: DriverOptions,
}

impl AuditCommand {
    pub fn run(self) -> CommandResult {
        let settings = Settings {
            page_limit: self.pages,
            route_limit: self.routes,
            walk: !self.no_walk,
            obey_robots: !self.ignore_robots,
            pace: self.driver.pace(),
            adopt_sitemaps: self.adopt_sitemaps,
        };
        let mut saving = self.save.as_deref().map(Saving::to).transpose()?;
        let site = site_or_folder(&self.site, self.root.as_deref())?;
        let audit = record(&site, self.root.clone(), settings, &self.driver, saving.as_mut())?;

        let results = audit.results();
        let report = results.report();
        let exit = self.output.print(&report, |out| out.write_all(text::site(&report).as_bytes()))?;
        results.remedies().into_iter().for_each(|remedy| terminal::say(DriverOptions::hint(remedy)));
        if audit.header.is_finished && results.is_cut_short() {
            terminal::say("To check the rest, raise --pages or --routes.");
        }
        saving.map_or(Ok(()), |saving| saving.finish(&audit))?;
        Ok(exit)
    }
}

/// A folder is served on loopback.
pub(super) fn site_or_folder(text: &str, root: Option<&str>) -> CommandResult<Url> {
    match Path::new(text) {
        path if path.is_dir() => folder::serve(path, root),
        path if path.is_file() => {
            Err(format!("{text} is a file. Give its folder, or use `unbang check`.").into())
        }
        _ => Ok(TypedAddress::site(text)
            .map_err(|_| format!("“{text}” is neither a folder nor a web address."))?),
    }
}

/// Runs a whole audit, with its progress on a terminal.
pub(super) fn record(
    site: &Url,
    root: Option<String>,
    settings: Settings,
    options: &DriverOptions,
    mut saving: Option<&mut Saving>,
) -> CommandResult<SiteAudit> {
    let started = format!("{:.3}", jiff::Timestamp::now());
    let mut audit = SiteAudit::new(AuditHeader::new(site.to_string(), root, started))?;
    audit.set_settings(settings)?;
    let driver = Driver::new(site, options, saving.is_some())?;
    if settings.walk {
        driver.expect_rendering();
    }
    let bar = io::stderr().is_terminal().then(ProgressBar::new_spinner);
    let mut engine = Crawl::start(audit, driver.is_signed_in);
    let halt = driver.drive(&mut engine, |crawl| {
        bar.iter().for_each(|bar| bar.set_message(describe(crawl.progress())));
        let mut copies = crawl.copies.drain(..);
        Ok(saving.as_mut().map_or(Ok(()), |saving| copies.try_for_each(|copy| saving.add(&copy)))?)
    });
    bar.iter().for_each(ProgressBar::finish_and_clear);
    engine.job.update_header(halt?.is_none());
    Ok(engine.job.audit)
}

fn describe(Progress { pages, pages_left, screens, screens_left, .. }: Progress) -> String {
    let left = pages_left + screens_left;
    format!("{} checked, {} rendered, {left} to go", count(pages, "page"), count(screens, "screen"))
}

/// A file that is made before the audit, so that a bad path costs no time, and put in place after it.
pub(super) struct Saving {
    path: PathBuf,
    file: NamedTempFile,
    /// On disk, so that memory does not grow with them.
    copies: BufWriter<File>,
}

impl Saving {
    fn to(path: &Path) -> CommandResult<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            NamedTempFile::new_in(folder)
        };
        let file =
            file.map_err(|error| format!("{} cannot be written: {}.", path.display(), error.kind()))?;
        Ok(Self { path: path.into(), file, copies: BufWriter::new(tempfile::tempfile()?) })
    }

    fn add(&mut self, copy: &ScreenCopy) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.copies, copy)?)
    }

    fn finish(self, audit: &SiteAudit) -> CommandResult<()> {
        let (path, saw_nothing) = (self.path.display().to_string(), audit.header.score.is_none());
        // The file may be the only record of a site that has since moved.
        if (!audit.header.is_finished || saw_nothing) && self.path.exists() {
            terminal::complain(&format!("{path} is unchanged, as this audit did not see the whole site."));
            return Ok(());
        }
        let mut copies = self.copies.into_inner()?;
        copies.rewind()?;
        let copies = serde_json::Deserializer::from_reader(BufReader::new(copies)).into_iter();
        let mut out = BufWriter::new(self.file);
        file::write(audit, copies.map(|copy| Ok(copy?)), &mut out).and_then(|()| out.flush())?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.persist(&self.path)?;
        terminal::say(&format!("Saved the audit as {path}."));
        Ok(())
    }
}
