//! The app's address: whether what comes before a route is the app's page, and the route's real path.

use encoding_rs::UTF_8;
use url::Url;

use crate::PageCheck;
use crate::address::{
    Confidence, Context, Kind, PageClues, Resolver, Root, from_path, is_file_name, is_internal, suggest,
};
use crate::html::Html;
use crate::map::{Lookup, RouteMap};
use crate::report::ServedFrom;
use crate::source::Cause;
use crate::source::extract::mask::{HOLE, JOINT, is_cover};
use crate::source::text::words;
use crate::wording::is_among;

/// The words of expressions that give this site's own address, like `process.env.BASE_URL`.
const OWN_SITE: &str = "base url uri app site web website frontend front end client public origin host hostname root \
    domain context port protocol scheme http https localhost location window document this self process env import \
    meta vite react vue next nuxt config settings options environment req request headers header get cypress \
    browser baseurl siteurl appurl rooturl php echo";
/// Those of them that, with no other, may as well give any site's.
const ANY_SITE: &str = "url uri this self options";
/// Those of them that end an expression with no path and no last slash.
const HOST_ONLY: [&str; 5] = ["origin", "host", "hostname", "domain", "port"];

pub struct AppAddress<'a> {
    url: Url,
    pub root: Root,
    resolver: Resolver,
    map: Option<Lookup<'a>>,
}

/// The page that an address names.
pub enum Target {
    /// None: it is the page that the link is shown in.
    Unnamed,
    /// The app's. Of the text, `kept` bytes stay, and `head` follows them.
    App {
        kept: usize,
        head: String,
        names_site: bool,
    },
    Elsewhere,
    Unclear(Cause),
}

impl<'a> AppAddress<'a> {
    pub fn new(url: &Url, map: Option<&'a RouteMap>) -> Self {
        let root = map.map_or_else(|| Root::of(url), |map| map.root().clone());
        let resolver = Resolver::new(url.clone(), url.clone(), UTF_8);
        Self { url: url.clone(), root, resolver, map: map.map(RouteMap::lookup) }
    }

    /// `page` is masked, and `written` is the same bytes as they stand in the file. `joined` is an
    /// expression that they follow.
    pub fn target(&self, page: &str, written: &str, joined: Option<&str>, is_test: bool) -> Target {
        let site_end = match page.split_once("//") {
            Some((scheme, rest))
                if scheme.is_empty() || scheme.ends_with(':') || scheme.ends_with(is_cover) =>
            {
                scheme.len() + 2 + rest.find('/').unwrap_or(rest.len())
            }
            _ if page.starts_with([HOLE, '$', '%', '@', '~']) => page.find('/').unwrap_or(page.len()),
            _ => 0,
        };
        let site_end = site_end.max(page.rfind(HOLE).map_or(0, |last| last + 1));
        let (site, path) = (&page[..site_end], page[site_end..].trim_start_matches(JOINT));
        let last = path.rsplit('/').next().unwrap_or_default();
        let is_data = [".json", ".yaml", ".yml", ".xsd"]
            .iter()
            .any(|data| last.trim_end_matches(JOINT).ends_with(data));
        // After an earlier `#`, the mark is part of another fragment.
        if is_data || site.contains('#') {
            return Target::Elsewhere;
        }
        let expression = joined.or(site.contains([HOLE, '$', '%', '@', '~']).then(|| &written[..site_end]));
        // Whether the text before `path` may hold the app's folder already.
        let may_hold_root = match expression.map(words) {
            Some(words)
                if words.iter().all(|word| is_among(OWN_SITE, word))
                    && (is_test
                        || !words.iter().all(|word| is_among(ANY_SITE, word))
                        || words.is_empty()) =>
            {
                !words.last().is_some_and(|word| HOST_ONLY.contains(&&**word))
            }
            Some(_) if self.is_another_site(site) => return Target::Elsewhere,
            Some(_) => return Target::Unclear(Cause::UnknownSite),
            None if site.is_empty() => false,
            None => match self.site_named(&site.replace(JOINT, "")) {
                Ok(url) if is_internal(&self.url, &url) || is_local(&url) && is_test => false,
                Ok(url) if is_local(&url) || self.is_staging(&url) => {
                    return Target::Unclear(Cause::OtherServer);
                }
                _ => return Target::Elsewhere,
            },
        };
        let names_site = !site.is_empty() || joined.is_some();
        let is_shell = is_file_name(last)
            && (last.starts_with("index.") || self.url.path().ends_with(&format!("/{last}")));
        let dropped = if is_shell { last.len() } else { 0 };
        let folder = path[..path.len() - dropped].replace(JOINT, "");
        let app = |kept, head: &str| Target::App { kept, head: head.into(), names_site };
        let root = self.root.as_str();
        match &*folder {
            "" if may_hold_root && !is_shell => Target::Unclear(Cause::UnknownSite),
            "" if page.is_empty() && !names_site => Target::Unnamed,
            "" | "./" if !names_site => app(0, root),
            _ if folder == root || may_hold_root && matches!(&*folder, "" | "/") => {
                app(page.len() - dropped, "")
            }
            _ if folder == root.trim_end_matches('/') => app(page.len(), "/"),
            _ => Target::Unclear(Cause::OtherPage),
        }
    }

    /// Takes `https://host` or `//host`. Resolved against the app's address, any other text would be the app's.
    fn site_named(&self, site: &str) -> Result<Url, url::ParseError> {
        if site.starts_with("//") { self.url.join(site) } else { Url::parse(site) }
    }

    /// Without `www.`.
    pub fn host(&self) -> &str {
        self.url.host_str().unwrap_or_default().trim_start_matches("www.")
    }

    fn is_staging(&self, url: &Url) -> bool {
        let start = url.host_str().and_then(|host| host.strip_suffix(self.host())?.strip_suffix(['.', '-']));
        start.is_some_and(|start| {
            is_among("dev develop test testing qa uat stage staging preview beta", start)
        })
    }

    /// For a host that is written out, before an expression.
    pub fn is_another_site(&self, site: &str) -> bool {
        let literal = site.split(is_cover).next().filter(|start| start.matches('/').count() > 2);
        literal
            .and_then(|start| Url::parse(start).ok())
            .is_some_and(|url| !is_internal(&self.url, &url) && !is_local(&url))
    }

    /// The real address of an old one, both from after the root on. `None` if it is no route at all.
    pub fn real(&self, old: &str) -> Option<Result<String, Cause>> {
        let href = format!("{}{old}", self.root.as_str());
        let (kind, real, reason) = match &self.map {
            Some(map) => {
                let markup = format!("<a href=\"{}\">", href.replace('&', "&amp;").replace('"', "&quot;"));
                let html = Html::served(markup.as_bytes(), Some("utf-8")).ok()?;
                let check = PageCheck::new(self.url.clone()).served(&html, ServedFrom::File);
                let mut page = check.root(Some(self.root.clone())).run().ok()?;
                map.apply(&mut page);
                let link = page.links.pop()?;
                (link.kind, link.suggested.zip(link.confidence), link.reason.to_string())
            }
            None => {
                let clues = PageClues::default();
                let mut context = Context::new(&self.url, &self.resolver, &clues);
                context.chosen_root = Some(&self.root);
                let suggestion = suggest(&href, &context)?;
                (suggestion.kind, suggestion.real, suggestion.reason.to_string())
            }
        };
        let real = real.filter(|(_, confidence)| *confidence >= Confidence::Likely);
        let real =
            real.and_then(|(real, _)| Some(from_path(&real).strip_prefix(self.root.as_str())?.to_owned()));
        let is_route = !matches!(kind, Kind::State | Kind::Placeholder | Kind::Button);
        is_route.then(|| real.ok_or(Cause::Unsure(reason)))
    }
}

fn is_local(url: &Url) -> bool {
    matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "0.0.0.0" | "[::1]"))
}
