//! What "Before you switch" finds, and what it leaves unsaid.

use unbang::address::from_path;
use unbang::engine::content::{Asset, AssetKind, Content, ShownLink};
use unbang::engine::response::{Failure, Fetched, Response};
use unbang::engine::{Answer, Job, Task};
use unbang::kit::risks::{Forecast, Gap, Inquiry, Survey};
use unbang::kit::{Kit, Prerendered, Server};
use unbang::map::{MapSources, RouteMap, limits};
use unbang::routers::Router;
use unbang::site::SiteAudit;
use unbang::site::saved::{Head, Outcome, Record, Step};

use crate::audit;
use crate::fake::{ORIGIN, anchors, page, status};

const SHELL: &str = "<title>Shop</title><div id=app></div><script src=/app.js></script>";
const TO_HASH: &str = "<script>const to = '/#' + location.pathname;\nlocation.replace(to)</script>Wait";

/// An app at `/` with these routes. `change` gives each screen what the fake cannot render.
fn recorded(routes: &[&str], change: impl Fn(&str, &mut Content)) -> SiteAudit {
    let mut audit = audit(&|address, is_rendered| match (address, is_rendered) {
        ("/", false) => page(SHELL),
        (_, true) if address.contains("made-up") => page("Page not found"),
        (_, true) => page(anchors(routes) + &format!("\nThe screen numbered {}", address.len())),
        _ => status(404),
    });
    let screens: Vec<_> =
        audit.records.of(Step::Screen).map(|(at, outcome)| (at.to_owned(), outcome.clone())).collect();
    for (address, mut outcome) in screens {
        let Outcome::Visit(visit) = &mut outcome else { panic!("{address} was not rendered") };
        change(&address, visit.content.as_mut().unwrap());
        audit.records.insert(Record { step: Step::Screen, address, outcome });
    }
    audit
}

struct Move {
    sources: MapSources,
    map: RouteMap,
    survey: Survey,
}

impl Move {
    fn of(audit: &SiteAudit) -> Self {
        let (sources, mut survey) = (MapSources::of_audit(audit), Survey::default());
        survey.set_audit(audit);
        Self { map: sources.assemble().unwrap(), sources, survey }
    }

    /// Gives the paths that were asked for.
    fn ask(&mut self, site: impl Fn(&str) -> Fetched) -> Vec<String> {
        let (mut inquiry, mut asked) = (Inquiry::new(&self.map), Vec::new());
        while let Some((ticket, Task::Fetch { url, .. })) = inquiry.next_task().unwrap() {
            let path = from_path(url.as_str());
            let ends_here = |response: Response| match response.redirected {
                true => response,
                false => Response { url: url.to_string(), ..response },
            };
            inquiry.take_answer(ticket, Answer::Fetched(site(path).map(ends_here)));
            asked.push(path.to_owned());
        }
        self.survey.take_replies(&mut inquiry);
        asked
    }

    fn forecast(&self) -> Forecast {
        self.survey.forecast(&self.map, &self.sources, Server::Nginx)
    }

    fn risks(&self) -> Vec<String> {
        listed(&self.forecast())
    }
}

fn listed(forecast: &Forecast) -> Vec<String> {
    forecast.risks.iter().map(|risk| format!("{:?} {}", risk.kind, risk.address)).collect()
}

fn answer(status: u16, content_type: &str, body: &str) -> Fetched {
    Ok(Response { status, content_type: content_type.into(), body: body.into(), ..Response::default() })
}

fn html(status: u16, body: &str) -> Fetched {
    answer(status, "text/html", body)
}

fn redirected(path: &str, end: Fetched) -> Fetched {
    end.map(|end| Response { redirected: true, url: format!("{ORIGIN}{path}"), ..end })
}

fn link(href: &str, target: &str) -> ShownLink {
    let url = unbang::Url::parse(ORIGIN).unwrap().join(href).unwrap().into();
    ShownLink { text: "Private words".into(), href: href.into(), url, target: target.into() }
}

#[test]
fn a_real_path_that_something_else_answers_is_named_with_its_owner() {
    let routes = [
        "articles/a1",
        "gone/1",
        "faq.pdf",
        "docs",
        "phones",
        "terms",
        "admin",
        "auth",
        "old",
        "free",
        "slow",
    ];
    let routes = routes.map(|route| format!("#!/{route}"));
    let mut site = Move::of(&recorded(&routes.each_ref().map(String::as_str), |_, _| {}));
    for missing in [html(404, "Not found"), html(200, SHELL)] {
        site.ask(|path| match path {
            "/" => html(200, SHELL),
            "/articles/a1" => answer(200, "application/json; charset=utf-8", ""),
            "/gone/1" => answer(404, "application/problem+json", ""),
            "/faq.pdf" => answer(200, "application/pdf", ""),
            "/docs" => redirected("/docs/", html(200, "The manual")),
            "/phones" => redirected("/phones/", html(403, "")),
            "/terms" => html(200, &format!("{SHELL} These are the terms that you have agreed to")),
            "/admin" => html(500, ""),
            "/auth" => Err(Failure::OffSite),
            "/old" => redirected("/", html(200, SHELL)),
            "/slow" => Err(Failure::TimedOut),
            _ => missing.clone(),
        });
        let expected = [
            "SentBack /old",
            "ApiPath /articles/a1",
            "ApiPath /gone/1",
            "FilePath /faq.pdf",
            "FolderPath /docs",
            "FolderPath /phones",
            "PagePath /admin",
            "PagePath /auth",
            "PagePath /terms",
        ];
        assert_eq!(site.risks(), expected);
        assert_eq!(site.forecast().gaps, [Gap::UnknownPaths(1)]);
    }
    site.map.add("#!faq.md", "").unwrap();
    assert!(site.risks().contains(&"SourceFile /#!faq.md".into()));
    site.map.add("/articles/:id", "read/:id").unwrap();
    assert!(!site.risks().contains(&"ApiPath /articles/a1".into()));
    assert_eq!(site.forecast().gaps, [Gap::UnknownPaths(4)]);
}

#[test]
fn what_the_site_does_with_any_missing_path_is_said_once() {
    let mut site = Move::of(&recorded(&["#/a", "#/b"], |_, _| {}));
    let refresh = "<meta http-equiv=refresh content='0; url=/#/'>";
    let sends_back = format!("{SHELL}{TO_HASH}");
    let goes_home = format!("{SHELL}<script>function home() {{ location.href = '#/a' }}</script>");
    let cases = [
        (SHELL, html(404, "<a href='/#/'>Home</a><script>track(location.pathname)</script>"), None),
        (SHELL, html(200, SHELL), None),
        (&goes_home, html(200, &goes_home), None),
        (SHELL, html(404, TO_HASH), Some("SentBack")),
        (SHELL, html(404, refresh), Some("SentBack")),
        (&sends_back, html(200, &sends_back), Some("SentBack")),
        (SHELL, redirected("/", html(200, SHELL)), Some("SentBack")),
        (SHELL, html(200, "<title>Oops</title>"), Some("CatchAll")),
        (SHELL, answer(403, "application/xml", ""), Some("CatchAll")),
        (SHELL, redirected("/login", html(200, "Sign in")), Some("CatchAll")),
        (SHELL, Err(Failure::OffSite), Some("CatchAll")),
    ];
    for (shell, missing, kind) in cases {
        site.ask(|path| if path == "/" { html(200, shell) } else { missing.clone() });
        let expected = Vec::from_iter(kind.map(|kind| format!("{kind} /unbang-made-up-route")));
        assert_eq!((site.risks(), site.forecast().gaps), (expected, vec![]), "{missing:?}");
    }
    site.ask(|path| match path {
        "/" => html(200, SHELL),
        "/404.html" => html(200, TO_HASH),
        _ => html(404, ""),
    });
    assert_eq!(site.risks(), ["SentBack /404.html"]);
    site.ask(
        |path| if path == "/" { html(200, SHELL) } else { redirected(&format!("{path}/"), html(404, "")) },
    );
    assert_eq!(site.risks(), ["TrailingSlash /unbang-made-up-route"]);
    site.ask(|_| html(401, ""));
    assert_eq!((site.risks(), site.forecast().gaps), (vec![], vec![Gap::AppUnanswered]));
}

#[test]
fn the_apps_own_calls_show_an_api_before_the_site_is_asked() {
    let mut audit = recorded(&["#!/articles", "#!/phones/a"], |_, _| {});
    for address in ["/articles?page=1", "/users/7", "/phones/a.json"] {
        let outcome = Outcome::Head(Head { status: 200, media_type: "application/json".into() });
        audit.records.insert(Record { step: Step::Head, address: address.into(), outcome });
    }
    let mut site = Move::of(&audit);
    ["/users/:id", "/phones/:id"].iter().for_each(|pattern| site.map.add(pattern, "").unwrap());
    assert_eq!(site.risks(), ["ApiPath /articles", "ApiPath /users/:id"]);
    assert_eq!(site.forecast().gaps, [Gap::NotAsked]);
}

#[test]
fn the_gets_are_few_reach_each_folder_and_carry_no_token() {
    let mut site = Move::of(&recorded(&["#!/logout", "#!/reset/5f2b9c1d8e7a6b5c4d3e", "#!/z/1"], |_, _| {}));
    (0..1_000).for_each(|number| site.map.add(&format!("/item/{number}"), "").unwrap());
    let asked = site.ask(|_| html(200, SHELL));
    assert_eq!(asked.len(), limits::ASKED_PATHS + 3);
    assert!(asked.contains(&"/z/1".into()));
    assert!(!asked.iter().any(|path| path.contains("logout") || path.contains("5f2b")));
    assert_eq!(site.forecast().gaps, [Gap::UnknownPaths(801)]);
}

#[test]
fn what_the_screens_hold_is_listed_in_the_guide_with_no_secret() {
    let routes =
        ["#!/a", "#!/b", "#!/auth/callback", "#!/cb?access_token=s3cret", "#!/back", "#!prettyPhoto/1/"];
    let audit = recorded(&routes, |address, content| {
        content.canonical = Some(format!("{ORIGIN}{address}"));
        content.service_worker = Some(format!("{ORIGIN}/sw.js"));
        if address == "/#!/b" {
            let sign_in = "https://id.example.org/?redirect_uri=https://example.com/%23!/back";
            let hrefs = ["/auth/google?state=s3cret", "terms.html", "#faq", "/", "index.html", "/a", sign_in];
            content.links.extend(hrefs.map(|href| link(href, "")));
            content.links.push(link("/auth/github", "_self"));
            let image = |written: &str| Asset {
                kind: AssetKind::Image,
                written: written.into(),
                url: String::new(),
                has_failed: false,
            };
            content.assets.extend(["img/b.png?sig=s3cret", "/img/logo.png"].map(image));
        }
    });
    let mut site = Move::of(&audit);
    let expected = [
        "ServiceWorker /sw.js",
        "SharedCanonical https://example.com/",
        "SignIn /#!/auth/callback",
        "SignIn /#!/back",
        "SignIn /#!/cb",
        "SectionLink #faq",
        "RelativeAsset img/b.png",
        "LeftOut /#!prettyPhoto/1/",
    ];
    assert_eq!(site.risks(), expected);

    site.map.router = Some(Router::Angularjs);
    assert_eq!(site.risks()[..2], ["ServerLink /auth/google", "ServerLink /terms.html"]);
    let kit = Kit::new(&site.map, &site.sources, &site.survey, Server::Static, &[]).unwrap();
    assert!(listed(&kit.forecast).contains(&"TrailingSlash /a".into()));
    let guide = &kit.files[0].1;
    assert!(
        guide.contains("Give each link `target=\"_self\"`.\n\n- `/auth/google`: on `/#!/b`\n"),
        "{guide}"
    );
    assert!(!guide.contains("s3cret") && !guide.contains("Private words"));

    site.map.set_root("/shop/").unwrap();
    assert_eq!(site.risks()[..2], ["MovedAsset img/b.png", "ServiceWorker /sw.js"]);
}

#[test]
fn routes_that_name_their_own_canonical_address_are_not_listed() {
    let audit = recorded(&["#/a", "#/a/all", "#/b"], |address, content| {
        content.canonical = Some(format!("{ORIGIN}/{}", address.get(3..4).unwrap_or_default()));
    });
    assert_eq!(Move::of(&audit).risks(), [""; 0]);
}

#[test]
fn the_home_screen_is_prerendered_and_a_private_screen_never_is() {
    let mut audit = recorded(&["#/a"], |_, _| {});
    let site = Move::of(&audit);
    let addresses = Prerendered::addresses_in(&audit, &site.map);
    let copies: Vec<_> =
        addresses.iter().map(|at| Prerendered::new(&site.map, at, format!("<p>At {at}"))).collect();
    let kit = Kit::new(&site.map, &site.sources, &site.survey, Server::Netlify, &copies).unwrap();
    let pages = kit.files.iter().filter(|(_, text)| text.starts_with("<p>"));
    let pages: Vec<_> = pages.map(|(name, text)| (&**name, text.lines().next().unwrap())).collect();
    assert_eq!(pages, [("pages/a.html", "<p>At /#/a"), ("home.html", "<p>At /")]);

    audit.header.walked_as_user = true;
    assert!(Prerendered::addresses_in(&audit, &site.map).is_empty());
}
