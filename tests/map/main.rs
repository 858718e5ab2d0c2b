mod editor;
#[path = "../fake/mod.rs"]
mod fake;
mod risks;
#[path = "../support/mod.rs"]
mod support;

use support::{anchor, audit_at, utf16};
use unbang::Url;
use unbang::map::{Editor, MapSources, RouteMap, limits};
use unbang::report::Report;
use unbang::routers::{Router, Running, detect};
use unbang::site::SiteAudit;
use unbang::site::crawl::Crawl;
use unbang::site::saved::AuditHeader;

const SAVED: &str = include_str!("../fixtures/map-v1.json");
const APP: &str = "https://example.com/app/";

fn map_of(hrefs: &[&str]) -> RouteMap {
    RouteMap::of(&[audit_at(APP, hrefs.iter().map(|href| anchor(href)).collect::<String>())], None, None)
        .unwrap()
}

fn audit(site: fake::Site<'_>) -> SiteAudit {
    let header = AuditHeader::new(format!("{}/", fake::ORIGIN), None, String::new());
    let mut engine = Crawl::start(SiteAudit::new(header).unwrap(), false);
    assert_eq!(fake::Fake::new(site).drive(&mut engine), None);
    engine.job.update_header(true);
    engine.job.audit
}

fn rows(map: &RouteMap) -> Vec<String> {
    map.rows()
        .iter()
        .map(|row| format!("{} {}", row.old, if row.left_out { "-" } else { &row.path }))
        .collect()
}

fn import(file: impl AsRef<[u8]>) -> Result<RouteMap, String> {
    RouteMap::import(file.as_ref(), &map_of(&["#!/"])).map_err(|refusal| refusal.0)
}

fn real_paths(map: &RouteMap, hrefs: &[&str]) -> Vec<String> {
    let mut page = audit_at(APP, hrefs.iter().map(|href| anchor(href)).collect::<String>());
    map.lookup().apply(&mut page);
    page.links
        .into_iter()
        .map(|link| link.suggested.unwrap_or("-".into()).replace("https://example.com", ""))
        .collect()
}

#[test]
fn a_map_has_one_row_for_each_route() {
    let map = map_of(&[
        "#!/cart",
        "/app/?u=1#!/cart?v=2#top",
        "#/settings",
        "?_escaped_fragment_=%2Fold",
        "#!/phones/{{phone.id}}?q={{q}}",
        "#!/a-{{b}}",
        "#!sym=G",
        "#!prettyPhoto/1/",
        "#!",
        "#!#intro",
        "/about.html#!",
    ]);
    let expected = [
        "/app/#!/cart /app/cart",
        "/app/#/settings /app/settings",
        "/app/#!/old /app/old",
        "/app/#!/phones/:id /app/phones/:id",
        "/app/#!sym=G /app/?sym=G",
        "/app/#!prettyPhoto/1/ -",
    ];
    assert_eq!(rows(&map), expected);
}

#[test]
fn another_apps_routes_stay_out_of_the_map_and_are_not_rewritten() {
    let hrefs = ["#!/a", "#!/b", "/admin/#!/a"];
    let pages = [audit_at(APP, hrefs.map(anchor).concat())];
    let sources = MapSources::of_report(Report::new(pages.to_vec()));
    let map = sources.assemble().unwrap();
    assert_eq!(sources.other_apps(&map), ["/admin/"]);
    assert_eq!(real_paths(&map, &hrefs), ["/app/a", "/app/b", "-"]);
    assert_eq!(rows(&RouteMap::of(&pages, None, Some("admin")).unwrap()), ["/admin/#!/a /admin/a"]);
}

#[test]
fn a_new_root_moves_the_paths_and_later_routes_too() {
    let mut map = map_of(&["#!/cart"]);
    map.set_root("/").unwrap();
    let mut editor =
        Editor::new(MapSources::of_report(Report::new(vec![audit_at(APP, anchor("#!/help"))]))).unwrap();
    editor.restore(&map.to_json()).unwrap();
    editor.fill().unwrap();
    let mut map = editor.map().clone();
    assert_eq!(rows(&map), ["/app/#!/cart /cart", "/app/#!/help /help"]);
    assert_eq!(real_paths(&map, &["#!/unseen"]), ["/unseen"]);
    assert!(map.set_root("https://other.test/").is_err());
}

#[test]
fn routes_follow_a_pattern_unless_they_were_changed() {
    let mut map = map_of(&["#!/phones/a", "#!/phones/b"]);
    map.set_path(1, "offer");
    map.add("/phones/:id", "devices/:id").unwrap();
    map.set_path(0, "gear/:id");
    assert_eq!(
        rows(&map),
        ["/app/#!/phones/:id /app/gear/:id", "/app/#!/phones/a /app/gear/a", "/app/#!/phones/b /app/offer"]
    );
    assert_eq!(map.exceptions(), [("phones/b", Some("/app/offer"))]);
    assert!(map.add("#!/phones/:other", "").is_err());
}

#[test]
fn links_take_the_maps_paths() {
    let hrefs = ["?u=1#!/cart?v=2#top", "#!/phones/{{p.id}}", "#!/café", "#!/logout", "#!/unseen"];
    let expected =
        ["/app/basket?u=1&v=2#top", "/app/devices/{{p.id}}", "/app/caf%C3%A9?a=1,2;3", "-", "/app/unseen"];
    assert_eq!(real_paths(&import(SAVED).unwrap(), &hrefs), expected);
}

#[test]
fn a_bad_path_is_named_at_once() {
    let mut map = map_of(&["#!/a", "#!/b"]);
    let long = "x".repeat(limits::ADDRESS_BYTES);
    for (path, problem) in [
        ("b", "/app/#!/b lands on this path too"),
        ("https://other.test/app/a", "off the site"),
        ("//other.test/app/a", "off the site"),
        ("javascript:alert(1)", "off the site"),
        ("../a", "outside the app’s root"),
        ("a#!/b", "would redirect again"),
        ("a/:id", "parameter that the old address lacks"),
        (" ", "empty"),
        (&long, "longer"),
    ] {
        assert!(map.try_path(0, path).is_some_and(|found| found.contains(problem)), "{path}");
    }
    map.set_path(0, "https://www.example.com/app/b");
    assert_eq!(map.clashes(), [Some(1), Some(0)]);
}

#[test]
fn a_saved_map_loads_the_same_from_either_format() {
    let map = import(SAVED).unwrap();
    assert_eq!(map.to_json(), SAVED);
    assert_eq!(import(map.to_csv()).unwrap(), map);
}

#[test]
fn a_route_that_was_tidied_reads_back_as_itself() {
    for old in [r"#!\/===", "#!./%2Fa", "#./!a", "#!./javascript:void"] {
        let map = import(format!("old address,real path\n{old},a")).unwrap();
        assert_eq!(import(map.to_json()).unwrap(), map, "{old}");
    }
}

#[test]
fn a_csv_that_went_through_a_spreadsheet_loads_the_same() {
    let map = import(SAVED).unwrap();
    let csv = map.to_csv().replace('\u{feff}', "");
    let variants = [
        csv.replace("\",\"", "\";\"").into_bytes(),
        format!("sep=;\n{}", csv.replace("\",\"", "\";\"")).into_bytes(),
        utf16(&csv.replace("\",\"", "\t").replace('"', ""), u16::to_le_bytes),
        csv.replace("\r\n", "\r").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(&csv.replace("\r\n", ",Ann’s note\r\n")).0.into(),
        format!("Routes, for review\n,,,,\n\n{csv},,,,\n\n").into_bytes(),
        csv.replace("old address", " Old_Address ")
            .replace("yes", "TRUE")
            .replace("%C3%A9", "é")
            .into_bytes(),
        csv.replace("\r\n", ",note\r\n").replace("\"/app/#", "\"https://example.com/app/#").into_bytes(),
    ];
    for variant in variants {
        assert_eq!(import(&variant).as_ref(), Ok(&map), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_row_and_cause() {
    let csv = |rows: &[u8]| [b"old address,real path,left out\r\n\r\n#!/a,a\r\n", rows].concat();
    for (file, message) in [
        (csv(b"#!/b,https://other.test/"), "Row 4: The real path is off the site."),
        (csv(b"#!/b,"), "Row 4: The real path is empty."),
        (csv(b",b"), "Row 4: The old address is missing."),
        (csv(b"#NAME?,b"), "Row 4: “#NAME?” is what a spreadsheet shows"),
        (csv(b"#!/b,#N/A"), "Row 4: “#N/A” is what a spreadsheet shows"),
        (csv(b"#!/b,#BEZUG!"), "Row 4: “#BEZUG!” is what a spreadsheet shows"),
        (csv(b"#!/b,b,perhaps"), "Row 4: “perhaps”"),
        (csv(b"#!/a,b"), "Row 4: /app/#!/a is in the map twice"),
        (csv(b"#!/b,\"b\n#!/c,c"), "Row 4: An address holds a line break"),
        (csv(b"#!/b,b,no,c"), "Row 4: It has more cells"),
        (csv(b"#!/caf\xe9,b"), "Line 4 is not UTF-8"),
        (b"old address,real path\n".into(), "The file has headings, but no routes."),
        (b"".into(), "This is not a route map"),
        (b"PK\x03\x04".into(), "This is a workbook"),
        (SAVED[..200].into(), "This is not a route map: EOF"),
        (SAVED.replace("leftOut", "left_out").into(), "This is not a route map: unknown field"),
        (SAVED.replace("\"version\": 1", "\"version\": 2").into(), "The route map has format version 2"),
        (include_bytes!("../fixtures/report-v1.json").into(), "This is not a route map: it has no “routes”."),
    ] {
        let refusal = import(file).unwrap_err();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let csv = |rows: usize, end: &str| {
        (0..rows).fold("old address,real path\n".to_owned(), |csv, n| csv + &format!("/{n}{end},{n}\n"))
    };
    assert!(import(csv(limits::ROUTES + 1, "")).unwrap_err().contains("more routes than the limit"));
    assert!(import(csv(limits::PATTERNS + 1, "/:id")).unwrap_err().contains("more patterns than the limit"));
    assert!(import(vec![b' '; limits::MAP_BYTES + 1]).unwrap_err().contains("larger than the limit"));

    let mut full = import(csv(limits::ROUTES, "")).unwrap();
    assert!(full.add("/one-more", "").is_err());
    assert_eq!(full.rows().len(), limits::ROUTES);
}

#[test]
fn the_router_is_told_from_markup_and_thin_evidence_is_called_thin() {
    for (markup, router, is_thin) in [
        ("<body data-ng-app=shop>", Router::Angularjs, false),
        ("<app-root ng-version=\"17.0.0\">", Router::Angular, false),
        ("<a data-discover=\"true\">", Router::ReactRouter, false),
        ("<body class=\"ember-application\">", Router::Ember, false),
        ("<a data-navigo>", Router::Navigo, false),
        ("<script src=\"/lib/backbone-min.js\"></script>", Router::Backbone, true),
        ("<p>Put ng-app on the body.</p><script src=homepage.js></script>", Router::HomeMade, true),
    ] {
        let found = detect(&audit_at(APP, anchor("#!/a") + markup).app.unwrap().signs);
        assert_eq!((found.router, found.is_thin), (router, is_thin), "{markup}");
    }
}

#[test]
fn a_route_table_is_read_as_untrusted_text() {
    let running = Running::read(concat!(
        "angularjs\nangularjs /phones/:phoneId\nangularjs /files/:path*\nangularjs null\n",
        "vue-router-4 /users/:id(\\d+)\nvue-router-4 /:all(.*)*\n",
        "backbone ^search\\/([^/?]+)(?:\\?([\\s\\S]*))?$\nbackbone ^!\\/help(?:\\?([\\s\\S]*))?$\n",
        "made-up /x\nangularjs /../../admin\nangularjs https://other.test/#!/x\n",
    ));
    assert!(detect(&running.signs).is_thin);
    let map = MapSources::of_tab(Url::parse(APP).unwrap(), None, None, running).assemble().unwrap();
    let paths: Vec<_> = map.rows().iter().map(|row| &row.path).collect();
    assert_eq!(
        paths,
        [
            "/app/phones/:phoneId",
            "/app/files/*",
            "/app/users/:id",
            "/app/search/:id1",
            "/app/help",
            "/app/admin"
        ]
    );
}

#[test]
fn one_route_in_two_files_is_a_clash_that_the_map_can_settle() {
    let hrefs = ["shop.html#!/cart", "admin.html#!/cart"];
    let mut map = map_of(&hrefs);
    assert_eq!(map.clashes(), [Some(1), Some(0)]);
    map.set_path(1, "admin/cart");
    assert_eq!(real_paths(&import(map.to_csv()).unwrap(), &hrefs), ["/app/cart", "/app/admin/cart"]);
}

#[test]
fn panels_and_buttons_are_left_out_and_a_route_keeps_clear_of_its_source() {
    let markup =
        "<a href='#!/in' data-toggle=modal>In</a><a href='#!/in'>In</a><a href='#!up' class=modal-trigger>";
    let pages = [audit_at(APP, markup), audit_at(APP, anchor("#!/about") + "<p id=about hidden>")];
    let mut map = RouteMap::of(&pages, None, None).unwrap();
    map.add("/app/#!faq.md", "").unwrap();
    assert_eq!(
        rows(&map),
        ["/app/#!faq.md /app/faq.html", "/app/#!/in /app/in", "/app/#!/about -", "/app/#!up -"]
    );
}

#[test]
fn bare_fragments_are_routes_only_under_a_router_that_reads_them() {
    let links = ["#list", "index.html#item/7", "#top", "#notes", "/help#faq"].map(anchor).concat()
        + "<p id=notes><a href='#in' data-toggle=modal></a>";
    let router = "<script src=/lib/backbone.js></script>";
    let map = RouteMap::of(&[audit_at(APP, links.clone() + router)], None, None).unwrap();
    assert_eq!(rows(&map), ["/app/#list /app/list", "/app/index.html#item/7 /app/item/7"]);
    assert_eq!(import(map.to_csv()).unwrap(), map);
    let blog = ["#reply", "/a", "/b"].map(anchor).concat() + router;
    assert!(audit_at(APP, links).links.is_empty() && audit_at(APP, blog).links.is_empty());
}
