#[allow(dead_code)]
#[path = "cli/support.rs"]
mod cli;
mod support;

use cli::Folder;
use proptest::prelude::*;
use support::{anchor, audit_at, seeded};
use unbang::Refusal;
use unbang::kit::risks::Survey;
use unbang::kit::{Destination, IfTaken, Kit, Prerendered, SERVERS, Server};
use unbang::map::{MapSources, RouteMap, limits};
use unbang::report::{Page, Report};
use unbang::routers::ROUTERS;

const APP: &str = "https://example.com/app/";

fn kit_of(markup: &str, server: Server, prerendered: &[Prerendered]) -> Kit {
    let pages = [audit_at(APP, markup)];
    kit_with(&RouteMap::of(&pages, None, Some("/app/")).unwrap(), &pages, server, prerendered).unwrap()
}

fn kit_with(
    map: &RouteMap,
    pages: &[Page],
    server: Server,
    prerendered: &[Prerendered],
) -> Result<Kit, Refusal> {
    Kit::new(map, &MapSources::of_report(Report::new(pages.into())), &Survey::default(), server, prerendered)
}

fn file<'a>(kit: &'a Kit, name: &str) -> &'a str {
    &kit.files.iter().find(|(found, _)| found == name).unwrap_or_else(|| panic!("no {name}")).1
}

#[test]
fn the_guide_names_what_would_break_at_a_deeper_path() {
    let markup = r##"<html ng-app><script src="js/app.js"></script><script src="/lib.js"></script>
        <link rel=stylesheet href="../a`b.css"><link rel=canonical href=self><img src="data:,">
        <a href="#top">Top</a><a href="#!/cart">Cart</a>"##;
    let kit = kit_of(markup, Server::Nginx, &[]);
    let guide = file(&kit, "GUIDE.md");
    let bullets: Vec<_> = guide.lines().filter(|line| line.starts_with("- ")).collect();
    assert_eq!(bullets, ["- `#top`", "- `` ../a`b.css ``", "- `js/app.js`"]);
    assert!(guide.contains("html5Mode(true)") && guide.contains("<base href=\"/app/\">"));
    assert!(!guide.contains("Check that this is the right router"));
    assert!(
        file(&kit_of(&anchor("#!/a"), Server::Nginx, &[]), "GUIDE.md")
            .contains("Check that this is the right router")
    );
}

#[test]
fn every_router_and_server_gets_whole_files() {
    let pages = [audit_at(APP, anchor("#!/cart"))];
    let mut map = RouteMap::of(&pages, None, None).unwrap();
    for (known, (server, _)) in ROUTERS.iter().zip(SERVERS.iter().cycle()) {
        map.router = Some(known.router);
        let kit = kit_with(&map, &pages, *server, &[]).unwrap();
        assert!(file(&kit, "GUIDE.md").contains(&format!("Switch the router ({})", known.title)));
        let is_unfilled =
            |text: &str| text.split("__").skip(1).any(|rest| rest.starts_with(char::is_uppercase));
        assert!(!kit.files.iter().any(|(_, text)| is_unfilled(text)), "{server:?}");
    }
}

#[test]
fn the_sitemap_lists_each_real_path_once() {
    let hrefs = ["#!/a&b'c", "#!/a&b'c#top", "#!/p/{{id}}", "#!prettyPhoto/1/", "#!/"];
    let kit = kit_of(&hrefs.map(anchor).concat(), Server::Nginx, &[]);
    let entries: Vec<_> =
        file(&kit, "sitemap.xml").lines().filter_map(|line| line.trim().strip_prefix("<url><loc>")).collect();
    assert_eq!(
        entries,
        ["https://example.com/app/a&amp;b&apos;c</loc></url>", "https://example.com/app/</loc></url>"]
    );
}

#[test]
fn a_route_that_cannot_be_a_file_is_left_out_and_named() {
    let long = format!("#!/{}", "x".repeat(limits::ADDRESS_BYTES));
    let hrefs = [
        "#!/",
        "#!/café/a",
        "#!/b.html",
        "#!/B.html",
        "#!/b.html/c",
        "#!/..%2F..%2Fx",
        "#!/Home:0",
        "#!/nul",
        "#!/p/{{id}}",
        &long,
    ];
    let kit = kit_of(&hrefs.map(anchor).concat(), Server::Static, &[]);
    let pages: Vec<_> = kit.files.iter().filter_map(|(name, _)| name.strip_prefix("pages/")).collect();
    assert_eq!(pages, ["b.html", "café/a/index.html", "load-app.js"]);
    assert_eq!(kit.omitted.len(), 7);
    assert!(file(&kit, "GUIDE.md").contains("- `/app/#!/Home:0`: Its path is not a safe file name."));
}

#[test]
fn a_prerendered_page_has_real_links_and_loads_the_app() {
    let screen = Prerendered {
        old: format!("{APP}#!/cart"),
        html: format!("<base href=\"{APP}\"><h1>Cart</h1>{}", anchor("#!/help")),
    };
    for (server, name) in [
        (Server::Nginx, "prerendered/cart.html"),
        (Server::Netlify, "cart.html"),
        (Server::Static, "cart/index.html"),
    ] {
        let kit = kit_of(&anchor("#!/cart"), server, std::slice::from_ref(&screen));
        let page = file(&kit, &format!("pages/{name}"));
        assert!(
            page.contains("<base href=\"/app/\"><h1>Cart</h1><a href=\"/app/help\">")
                && page.contains("/app/load-app.js"),
            "{page}"
        );
    }
}

#[test]
fn a_route_file_keeps_the_shells_title_and_share_tags() {
    let head = r#"<title>Pots &amp; &lt;pans></title><meta property="og:image" content='a".png'>
        <meta property="og:url" content="https://example.com/app/"><meta name="description" content="Clay">"#;
    let kit = kit_of(&(head.to_owned() + &anchor("#/cart")), Server::Static, &[]);
    let page = file(&kit, "pages/cart/index.html");
    for line in [
        "<title>Pots &amp; &lt;pans&gt;</title>",
        r#"<meta property="og:image" content="a&quot;.png">"#,
        r#"<meta property="og:url" content="https://example.com/app/cart">"#,
        r#"<meta name="description" content="Clay">"#,
    ] {
        assert!(page.contains(line), "{page}");
    }
}

#[test]
fn the_home_screen_is_prerendered_and_the_app_moves_aside() {
    for old in [APP.to_owned(), format!("{APP}#!/")] {
        let screen = Prerendered { old, html: format!("<h1>Home</h1>{}", anchor("#!/cart")) };
        let kit = kit_of(&anchor("#!/cart"), Server::Nginx, &[screen]);
        assert!(file(&kit, "home.html").contains("<h1>Home</h1><a href=\"/app/cart\">"));
        for name in ["pages/load-app.js", "unbang-nginx.conf"] {
            assert!(file(&kit, name).contains("app-shell.html\""), "{name}");
        }
        assert!(file(&kit, "GUIDE.md").contains("mv index.html app-shell.html"));
    }
}

#[test]
fn a_hash_slash_app_hears_nothing_of_bangs() {
    for (server, _) in SERVERS {
        let kit = kit_of(&anchor("#/cart"), server, &[]);
        let guide = file(&kit, "GUIDE.md");
        assert!(guide.starts_with("# From #/ to") && !guide.contains("#!"), "{guide}");
        let others = kit.files.iter().filter(|(name, _)| name != "redirect.js");
        assert!(others.clone().count() >= 3 && others.clone().all(|(_, text)| !text.contains("_escaped_")));

        let kit = kit_of(&anchor("#!/cart"), server, &[]);
        let configs = kit.files.iter().filter(|(name, _)| !["redirect.js", "GUIDE.md"].contains(&&**name));
        for (name, text) in configs {
            assert_eq!(text.contains("_escaped_"), name.starts_with("escaped-fragment/"), "{name}");
        }
    }
}

#[test]
fn the_base_ships_with_the_routers_switch() {
    let kit = kit_of(&anchor("shop.html#!/cart"), Server::Nginx, &[]);
    let (before, after) = file(&kit, "GUIDE.md").split_once("## 3. Switch the router").unwrap();
    assert!(!before.contains("<base href") && after.contains("<base href=\"/app/\">"));
}

#[test]
fn apache_is_told_of_an_encoded_slash() {
    for (href, is_told) in [("#!/package/a%2Fb", true), ("#!/package/a", false)] {
        let kit = kit_of(&anchor(href), Server::Apache, &[]);
        assert_eq!(file(&kit, "GUIDE.md").contains("AllowEncodedSlashes"), is_told);
    }
}

#[test]
fn the_sitemap_leaves_out_private_routes_and_the_guide_names_them() {
    let private = [
        "login",
        "account/sign-out",
        "auth/google",
        "cb",
        "account/reset",
        "cb/access_token=S",
        "reset/5f2b9c1d7e3a4b6c8d90",
        "open/eyJhbGci.eyJzdWIi.c2ln",
    ];
    let public = ["authors", "docs/login", "docs/reset", "items/5f2b9c1d7e3a4b6c8d90", "tokens"];
    let links: String = private.iter().chain(&public).map(|route| anchor(&format!("#/{route}"))).collect();
    let kit = kit_of(&links, Server::Nginx, &[]);
    for route in private.iter().chain(&public) {
        let is_listed = file(&kit, "sitemap.xml").contains(&format!("/app/{route}<"));
        let is_named = file(&kit, "GUIDE.md").contains(&format!("- `/app/#/{route}`\n"));
        assert_eq!((is_listed, is_named), (public.contains(route), private.contains(route)), "{route}");
    }
    assert!(!file(&kit, "redirect.js").contains("eyJhbGci"));
}

#[test]
fn a_setup_says_where_each_file_belongs() {
    let map = RouteMap::of(&[audit_at(APP, anchor("#!/cart"))], None, None).unwrap();
    let places = |server: Server| -> Vec<_> {
        let files = server.setup(&map).unwrap().files;
        files.into_iter().map(|file| (file.name, file.destination, file.if_taken)).collect()
    };
    assert_eq!(places(Server::Apache), [(".htaccess".into(), Destination::AppFolder, IfTaken::Append)]);
    assert_eq!(places(Server::Vercel), [("vercel.json".into(), Destination::Project, IfTaken::MergeByHand)]);
    assert_eq!(places(Server::Static)[0].0, "cart/index.html");
    assert!(
        Server::Nginx.setup(&map).unwrap().needs_hand && !Server::Netlify.setup(&map).unwrap().needs_hand
    );
}

/// The configs for one renamed route, unless the map refuses it.
fn configs_for(route: &str, path: &str) -> Option<Vec<String>> {
    let mut map = RouteMap::of(&[audit_at(APP, anchor("#!/"))], None, None).unwrap();
    map.add(&format!("#!/{route}"), path).ok()?;
    (map.exceptions().len() == 1 && map.rows()[0].is_used()).then_some(())?;
    assert_eq!(RouteMap::import(map.to_csv().as_bytes(), &map).as_ref(), Ok(&map));
    let kits = [Server::Nginx, Server::Apache, Server::Caddy].map(|server| kit_with(&map, &[], server, &[]));
    let files = kits.into_iter().flat_map(|kit| kit.unwrap().files);
    let is_config = |name: &str| !["GUIDE.md", "sitemap.xml", "route-map.csv"].contains(&name);
    Some(files.filter(|(name, _)| is_config(name)).map(|(_, text)| text).collect())
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Whatever a route and its path hold, they add no line, quote or tag to any config.
    #[test]
    fn text_from_a_page_stays_text(route in "a[ -~\t\n\u{2028}é]{0,12}", path in "b[ -~\t\n\u{2028}é]{0,12}") {
        let configs = configs_for(&route, &path);
        prop_assume!(configs.is_some());
        let shapes = |texts: Option<Vec<String>>| -> Vec<_> {
            texts.unwrap().iter().map(|text| text.replace(|c| !"\n\"`<{}".contains(c), "")).collect()
        };
        let plain = shapes(configs_for("a", "b"));
        prop_assert_eq!(plain.len(), 10);
        prop_assert_eq!(shapes(configs), plain);
    }
}

fn project() -> Folder {
    let folder = Folder::with(&[
        ("site/index.html", &["#!/cart", "#!/logout", "#!/phones/{{p.id}}"].map(anchor).concat()),
        ("map.json", include_str!("fixtures/map-v1.json")),
    ]);
    folder.sh(&format!("unbang check site --url {APP} --format json > report.json"));
    folder
}

#[test]
fn the_command_takes_a_saved_audit_and_prerenders_only_public_screens() {
    let (folder, saved) = (project(), include_str!("fixtures/site/audit-v1.json"));
    folder.write("audit.json", saved);
    assert_eq!(folder.sh("unbang kit audit.json --server netlify --out plain").code, 0);
    let guide = folder.read("plain/GUIDE.md");
    assert!(guide.contains("from an earlier unbang") && guide.contains("has not been asked"), "{guide}");
    assert!(!folder.path("plain/pages").exists());
    assert_eq!(folder.sh("unbang kit audit.json --server netlify --out full --prerender").code, 0);
    assert!(folder.read("full/pages/phones/1.html").contains("Phone 1"));

    folder.write("private.json", saved.replace("\"walkedAsUser\":false", "\"walkedAsUser\":true"));
    folder.write("cut.json", &saved[..500]);
    for (file, why) in
        [("private", "signed-in session"), ("report", "holds no screens"), ("cut", "cut short")]
    {
        let run = folder.sh(&format!("unbang kit {file}.json --server netlify --out none --prerender"));
        assert!(run.code == 2 && run.err.contains(why) && !folder.path("none").exists(), "{}", run.err);
    }
}

#[test]
fn the_command_overwrites_nothing_unasked() {
    let folder = project();
    folder.write("out/sitemap.xml", "mine");
    let run = folder.sh("unbang kit report.json --server apache --out out");
    assert_eq!((run.code, folder.read("out/sitemap.xml").as_str()), (2, "mine"));
    assert!(run.err.contains("out/sitemap.xml is already there") && !folder.path("out/GUIDE.md").exists());

    assert_eq!(folder.sh("unbang kit report.json --server apache --out out --force --map map.json").code, 0);
    assert!(
        folder.read("out/sitemap.xml").contains("/app/basket")
            && folder.read("out/.htaccess").contains("basket")
    );
}

#[test]
fn a_bad_report_or_map_writes_nothing() {
    let folder = project();
    folder.write("bad.csv", "old address,real path\n#!/a,//other.test");
    folder.write("newer.json", folder.read("report.json").replacen("\"version\": 1", "\"version\": 9", 1));
    folder.write("plain/index.html", anchor("/about"));
    folder.sh("unbang check plain --format json > empty.json");
    std::fs::File::create(folder.path("huge.json"))
        .unwrap()
        .set_len(limits::REPORT_BYTES as u64 + 1)
        .unwrap();
    for (arguments, message) in [
        ("map.json", "map.json: This is not a report"),
        ("empty.json", "There are no routes to move."),
        ("newer.json", "format version 9"),
        ("huge.json", "larger than the limit"),
        ("report.json --map bad.csv", "bad.csv: Row 2: The real path is off the site."),
        ("report.json --root '/a$b/'", "Set another root"),
        ("report.json --root /a%2F..%2F..%2Fb/", "Set another root"),
    ] {
        let run = folder.sh(&format!("unbang kit {arguments} --server nginx --out out"));
        assert!(run.code == 2 && run.err.contains(message) && !folder.path("out").exists(), "{}", run.err);
    }
}

#[test]
fn a_report_with_no_address_gives_no_sitemap_until_it_has_one() {
    let folder = project();
    folder.sh("unbang check site --format json | unbang kit - --server caddy --out a");
    assert!(!folder.path("a/sitemap.xml").exists() && folder.read("a/GUIDE.md").contains("no sitemap"));
    folder.sh(
        "unbang check site --format json | unbang kit - --server caddy --out b --url https://example.com",
    );
    assert!(folder.read("b/sitemap.xml").contains("https://example.com/cart"));
}

#[test]
fn fix_takes_the_map() {
    let folder = project();
    let run = folder.sh(&format!("unbang fix site --url {APP} --map map.json --write"));
    assert_eq!(
        folder.read("site/index.html"),
        ["/app/basket", "#!/logout", "/app/devices/{{p.id}}"].map(anchor).concat()
    );
    assert!(run.err.contains("The map leaves this route out."), "{}", run.err);
}
