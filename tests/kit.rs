#[allow(dead_code)]
#[path = "cli/support.rs"]
mod cli;
mod support;

use cli::Folder;
use proptest::prelude::*;
use support::{anchor, audit_at, seeded};
use unbang::kit::{Kit, Prerendered, SERVERS, Server};
use unbang::map::{RouteMap, limits};
use unbang::routers::ROUTERS;

const APP: &str = "https://example.com/app/";

fn kit_of(markup: &str, server: Server, prerendered: &[Prerendered]) -> Kit {
    let pages = [audit_at(APP, markup)];
    Kit::new(&RouteMap::of(&pages, None, Some("/app/")).unwrap(), &pages, server, prerendered).unwrap()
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
    assert_eq!(bullets, ["- `js/app.js`", "- `` ../a`b.css ``", "- `#top`"]);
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
        let kit = Kit::new(&map, &pages, *server, &[]).unwrap();
        assert!(file(&kit, "GUIDE.md").contains(&format!("Switch the router ({})", known.title)));
        assert!(kit.files.iter().all(|(_, text)| !text.contains("__")), "{server:?}");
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
    assert_eq!(pages, ["café/a/index.html", "b.html", "load-app.js"]);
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
        (Server::Nginx, "cart/prerendered.html"),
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

proptest! {
    #![proptest_config(seeded(64))]

    /// Whatever a route and its path hold, they add no line, quote or tag to any config.
    #[test]
    fn text_from_a_page_stays_text(route in "a[ -~\t\n\u{2028}é]{0,12}", path in "b[ -~\t\n\u{2028}é]{0,12}") {
        let kits = |route: &str, path: &str| {
            let mut map = RouteMap::of(&[audit_at(APP, anchor("#!/"))], None, None).unwrap();
            map.add(&format!("#!/{route}"), path).ok().filter(|()| map.exceptions().len() == 1 && map.rows()[0].is_used())?;
            assert_eq!(RouteMap::import(map.to_csv().as_bytes(), &map).as_ref(), Ok(&map));
            Some([Server::Nginx, Server::Apache, Server::Caddy].map(|server| Kit::new(&map, &[], server, &[]).unwrap()))
        };
        let shape = |text: &str| text.replace(|c| !"\n\"`<{}".contains(c), "");
        for (kit, plain) in kits(&route, &path).iter().flatten().zip(&kits("a", "b").unwrap()) {
            for index in [1, 2] {
                prop_assert_eq!(shape(&kit.files[index].1), shape(&plain.files[index].1));
            }
        }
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
fn the_command_overwrites_nothing_unasked() {
    let folder = project();
    folder.write("out/sitemap.xml", "mine");
    let run = folder.sh("unbang kit report.json --server apache --out out");
    assert_eq!((run.code, folder.read("out/sitemap.xml").as_str()), (2, "mine"));
    assert!(run.err.contains("out/sitemap.xml is already there") && !folder.path("out/GUIDE.md").exists());

    assert_eq!(folder.sh("unbang kit report.json --server apache --out out --force --map map.json").code, 0);
    assert!(
        folder.read("out/sitemap.xml").contains("/app/basket")
            && folder.read("out/.htaccess").contains("/app/basket")
    );
}

#[test]
fn a_bad_report_or_map_writes_nothing() {
    let folder = project();
    folder.write("bad.csv", "old address,real path\n#!/a,//other.test");
    folder.write("newer.json", folder.read("report.json").replacen("\"version\": 1", "\"version\": 9", 1));
    std::fs::File::create(folder.path("huge.json"))
        .unwrap()
        .set_len(limits::REPORT_BYTES as u64 + 1)
        .unwrap();
    for (arguments, message) in [
        ("map.json", "map.json: This is not an unbang report"),
        ("newer.json", "format version 9"),
        ("huge.json", "larger than the limit"),
        ("report.json --map bad.csv", "bad.csv: Row 2: The real path is off the site."),
        ("report.json --root '/a$b/'", "Set another root"),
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
