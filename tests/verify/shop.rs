//! A small shop, before its move and after it. A moved one may have one flaw, or one harmless change.

use std::cell::Cell;

use unbang::engine::content::Content;
use unbang::engine::rendering::RequestEnd;

pub use crate::change::Change;
use crate::fake::{ORIGIN, Reply, page, status};

pub struct Shop {
    /// `#!` or `#`.
    pub mark: &'static str,
    /// `None` before the move.
    pub change: Option<Change>,
    pub origin: &'static str,
    /// Whether it has a clock and a teaser.
    pub is_restless: bool,
    /// Whether its menu leads to a route that sends guests away.
    pub has_account: bool,
    /// Whether every screen names a script that is not there.
    pub lacks_a_script: bool,
    pub loads: Cell<usize>,
}

impl Shop {
    pub fn new(mark: &'static str, change: Option<Change>) -> Self {
        let loads = Cell::new(if change.is_some() { 1000 } else { 0 });
        Self {
            mark,
            change,
            origin: ORIGIN,
            is_restless: true,
            has_account: false,
            lacks_a_script: false,
            loads,
        }
    }

    pub fn has(&self, change: Change) -> bool {
        self.change == Some(change)
    }

    pub fn reply(&self, address: &str, is_rendered: bool) -> Reply {
        let path = address.split(['?', '#']).next().unwrap();
        match self.served(path) {
            Some(reply) => reply,
            None if is_rendered => self.open(address),
            None => Reply {
                robots_tag: match self.change {
                    Some(Change::NoindexHeader) if path == "/about" => "noindex",
                    Some(Change::NoneForOneCrawler) => "googlebot: none",
                    Some(Change::SmallPreviews) => "googlebot: max-image-preview: none",
                    _ => "",
                },
                ..page("<title>Shop</title><div id=app></div><script src=/app.js></script>")
            },
        }
    }

    /// `None` where the server gives the app.
    fn served(&self, path: &str) -> Option<Reply> {
        let file = |media_type| Some(Reply { media_type: Some(media_type), ..status(200) });
        let help =
            if self.change.is_none() || self.has(Change::HashLinkOnServerPage) { self.mark } else { "" };
        match path {
            "/" => None,
            "/robots.txt" if self.has(Change::RobotsRule) => Some(page("User-agent: *\nDisallow: /about")),
            "/robots.txt" if self.has(Change::RobotsBan) => Some(page("User-agent: *\nDisallow: /")),
            "/terms.html" if !self.has(Change::ServerPageTaken) => {
                let href = if help.is_empty() { "/about".into() } else { format!("/{help}/about") };
                let title = if self.has(Change::TermsRetitled) { "Small print" } else { "Terms" };
                Some(page(format!(
                    "<title>{title}</title><p>{}</p><a href=\"{href}\">About</a>",
                    self.terms()
                )))
            }
            "/auth/google" if !self.has(Change::SignInStartTaken) => {
                Some(page("").at("https://accounts.example.org/"))
            }
            "/admin/" if !self.has(Change::ProtectedFolderOpen) => Some(status(403)),
            "/api/products" if !self.has(Change::ApiAnswersHtml) => file("application/json"),
            "/img/1.png" | "/img/2.png" => file("image/png"),
            "/about" if self.has(Change::FolderAtPath) => Some(status(403)),
            "/about" if self.has(Change::FileAtPath) => file("text/markdown"),
            "/about" if self.has(Change::RedirectsToHash) => Some(page("").at("/")),
            _ if self.change.is_none() || self.has(Change::NoFallback) => Some(status(404)),
            _ => None,
        }
    }

    fn terms(&self) -> String {
        let load = self.loads.replace(self.loads.get() + 1);
        match self.change {
            Some(Change::ServerPageReplaced) => "Our server has nothing to say here.".into(),
            Some(Change::TermsShuffled) => (0..14).map(|word| format!("w{load}x{word} ")).collect(),
            change => format!(
                "The terms of this shop are plain, and fit on a single line. Revised in {}.",
                if change == Some(Change::TermsDated) { "June" } else { "May" }
            ),
        }
    }

    fn open(&self, address: &str) -> Reply {
        let (document, route) = address.split_once(self.mark).unwrap_or((address, ""));
        let (path, outer) = document.split_once('?').unwrap_or((document, ""));
        let (route, inner) = route.split_once('?').unwrap_or((route, ""));
        match self.change {
            None if route == "/account" => self.screen("/login", path).at(&format!("{}/login", self.mark)),
            None => self.screen(if route.is_empty() { "/" } else { route }, path),
            Some(Change::HomeTimesOut) if address == "/" => Reply { never_settles: true, ..status(200) },
            Some(Change::HomeTimesOut) if route == "/" => self.routed("/offers", "/offers"),
            Some(Change::RouterOnHash) => self.screen("/", path).at(&format!("{}/", self.mark)),
            Some(change) if route.is_empty() || change == Change::NoRedirect => self.routed(path, address),
            Some(Change::RedirectLoops) => Reply { loops: true, ..status(200) },
            Some(Change::RedirectLoopsSlowly) => Reply { never_settles: true, ..status(200) },
            Some(Change::OuterQueryLost) => self.routed(route, &format!("{route}?{inner}")),
            Some(Change::InnerQueryLost) => self.routed(route, &format!("{route}?{outer}")),
            Some(Change::RedirectAfterRouter) => self.routed("/", &format!("{route}?{outer}&{inner}")),
            Some(_) => self.routed(route, &format!("{route}?{outer}&{inner}")),
        }
    }

    fn routed(&self, path: &str, address: &str) -> Reply {
        match path {
            "/account" => self.screen("/login", path).at("/login"),
            "/about" if self.has(Change::TrailingSlash) => {
                self.screen(path, path).at(&address.replace("/about", "/about/"))
            }
            "/about" if self.has(Change::PathLoops) => Reply { loops: true, ..status(200) },
            "/about" if self.has(Change::RouteForgotten) => self.screen("/", path).at(address),
            "/products/2" if self.has(Change::WrongProduct) => self.screen("/products/1", path).at(address),
            "/offers" if self.has(Change::FilterIgnored) => self.screen("/products", path).at(address),
            _ => self.screen(if path == "/" { path } else { path.trim_end_matches('/') }, path).at(address),
        }
    }

    pub fn click(&self, from: &str, to: &str) -> Reply {
        let in_place = |reply: Reply| Reply {
            content: Content { loaded_from: Some(format!("{}{from}", self.origin)), ..reply.content },
            ..reply
        };
        let path = to.split('#').next().unwrap();
        match self.served(path) {
            Some(_) if self.has(Change::ServerLinkSwallowed) => in_place(self.routed("/", "/")),
            Some(reply) => Reply {
                content: Content { loaded_from: Some(format!("{}{to}", self.origin)), ..Content::default() },
                ..reply
            },
            None if self.has(Change::DeadMenu) => in_place(self.routed(from, to)),
            None => in_place(self.routed(path, to)),
        }
    }

    fn link(&self, route: &str, text: &str) -> String {
        let is_old = self.change.is_none() || self.has(Change::HashLinkLeft) && text == "Red kettle";
        format!("<a href=\"{}{route}\">{text}</a>", if is_old { self.mark } else { "" })
    }

    /// The route's heading, and its lines after that.
    fn body(&self, route: &str) -> (&'static str, Vec<String>) {
        let blue = match self.change {
            Some(Change::LinkMisleads) => self.link("/about", "Blue teapot"),
            Some(Change::LinkLost) => "<a>Blue teapot</a>".into(),
            _ => self.link("/products/2", "Blue teapot"),
        };
        let red = self.link("/products/1", "Red kettle");
        let stock = format!("{} in stock", if self.has(Change::CountIsZero) { 0 } else { 3 });
        let section = if self.change.is_none() || self.has(Change::SectionLinkLeaves) { "" } else { route };
        let about = [
            "We opened in a shed.".into(),
            format!("<a href=\"{section}#team\">Our team</a>"),
            "We ship to every town.".into(),
        ];
        let lost = match self.change {
            Some(Change::PassageLost) => 0,
            Some(Change::PassageLostByTeaser) => 2,
            _ => 3,
        };
        let maker = match self.change {
            Some(Change::OutsideLinkMisleads) => " href=\"https://maker.example.org/kettles\"",
            Some(Change::OutsideLinkLost) => "",
            Some(Change::SlashDoubled) => " href=\"https://maker.example.org//teapots\"",
            _ => " href=\"https://maker.example.org/teapots\"",
        };
        let (shared, age) = match self.change {
            None => ("%23!%2F", 2),
            Some(_) => ("", 2 + usize::from(self.is_restless)),
        };
        let teapot = vec![
            "It pours without a drip.".into(),
            format!("Stays warm {} hours", if self.has(Change::DurationIsZero) { 0 } else { 2 }),
            format!("Last sold {age} days ago"),
            format!("<a{maker}>Its maker</a>"),
            format!("<a href=\"https://social.example.org/share?page={shared}teapot\">Share</a>"),
        ];
        let new = self.has(Change::NewPassage).then(|| "Now with real paths.".into());
        match route {
            "/" => ("Welcome", vec!["Kitchen things, sold plainly.".into()]),
            "/products" | "/offers" if self.has(Change::RelativeApi) => ("Products", vec![]),
            "/products" => ("Products", vec![red, blue]),
            "/offers" => ("Products", vec![red]),
            "/products/1" => ("Kettle", vec!["It boils a litre in no time.".into(), stock]),
            "/products/2" => ("Teapot", teapot),
            "/about" => (
                "Who we are",
                about
                    .into_iter()
                    .enumerate()
                    .filter(|(at, _)| *at != lost)
                    .map(|(_, line)| line)
                    .chain(new)
                    .collect(),
            ),
            "/login" => ("Sign in", vec!["<input type=password>".into()]),
            _ => ("Page not found", vec![]),
        }
    }

    fn screen(&self, route: &str, path: &str) -> Reply {
        if self.has(Change::NeverDone) && route != "/" {
            return page("Loading…");
        }
        let (heading, mut lines) = self.body(route);
        let load = self.loads.replace(self.loads.get() + 1);
        if self.is_restless {
            lines.push(format!(
                "Tip {}: warm the pot.",
                "abcdefghijklmnopqrstuvwxyz"
                    .as_bytes()
                    .iter()
                    .map(|&c| char::from(c))
                    .cycle()
                    .skip(load)
                    .take(1 + load / 26 % 40)
                    .collect::<String>()
            ));
        }
        let mut menu = vec![("/", "Home"), ("/products", "All"), ("/offers", "Offers"), ("/about", "About")];
        menu.extend(self.has_account.then_some(("/account", "Account")));
        let menu: Vec<_> = menu.iter().map(|(route, text)| self.link(route, text)).collect();
        let clock = if self.is_restless {
            format!("It is 12:{:02}:{:02}", load / 60 % 60, load % 60)
        } else {
            String::new()
        };
        let html = format!(
            "<title>{}</title>{}{}\n<h1>{heading}</h1>\n{}\n<a href=\"/terms.html\">Terms</a> <a href=\"/auth/google\">Google</a> <a href=\"/admin/\">Staff</a>\n{clock}",
            if self.has(Change::NewTitles) { heading } else { "Shop" },
            if self.has(Change::MetaFragment) { "<meta name=fragment content=!>" } else { "" },
            menu.join(" "),
            lines.join("\n"),
        );
        let url = |path: &str| format!("{}{path}", self.origin);
        let canonical = match self.change {
            Some(Change::OwnCanonicals) => Some(url(route)),
            Some(Change::OneCanonical) => Some(url("/")),
            Some(Change::StagingCanonical) => Some(format!("https://staging.example.com{route}")),
            _ => None,
        };
        let is_hidden =
            self.has(Change::NoindexEverywhere) || self.has(Change::NoindexTag) && route == "/about";
        let content = Content {
            headings: vec![heading.into()],
            assets: self.assets(route, path),
            fields: ["search q", "email address"].map(Into::into)
                [..2 - usize::from(self.has(Change::FieldLost))]
                .into(),
            style_rules: match self.change {
                Some(Change::StyleLost) => vec![],
                Some(Change::StyleEmptied) => vec![(url("/app.1a2b3c4d.css"), 0)],
                Some(Change::StylesInlined) => vec![(String::new(), 40)],
                Some(Change::RebuiltFiles) => vec![(url("/app.9f8e7d6c.css"), 38)],
                _ => vec![(url("/app.1a2b3c4d.css"), 40)],
            },
            invisible: match self.change {
                Some(Change::NextSlide) => vec!["Google".into()],
                Some(Change::TextHidden) => vec!["Staff".into(), heading.into()],
                _ => vec!["Staff".into()],
            },
            shows_images: !self.has(Change::ImagesHidden),
            canonical,
            robots: is_hidden.then(|| "noindex, follow".into()),
            ..Content::default()
        };
        let throws = if self.has(Change::ScriptThrows) { "<!-- throws -->" } else { "" };
        let reply = Reply { content, base: self.change.map(|_| "/"), ..page(html + throws) };
        match route {
            "/products" | "/offers" if self.has(Change::RelativeApi) => {
                reply.asking("GET", "/shop/api/products", RequestEnd::Status(200))
            }
            "/products" | "/offers" => reply.asking("GET", "/api/products", RequestEnd::Status(200)),
            _ => reply,
        }
    }
}
