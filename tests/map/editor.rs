//! A map's sources, and what a user's changes must outlast.

use unbang::Url;
use unbang::map::{Editor, MapSources, Typing};
use unbang::routers::{Router, Running};

use crate::fake::{self, links, page, status};
use crate::support::{anchor, audit_at};
use crate::{APP, SAVED, audit, rows};

/// As the Fix tab opens: on a page with this markup and router, with what an earlier tab stored.
fn open(markup: &str, running: &str, stored: Option<&Editor>) -> Editor {
    let (site, page) = (Url::parse(APP).unwrap(), audit_at(APP, markup));
    let mut editor = Editor::new(MapSources::of_tab(site, None, Some(page), Running::read(running))).unwrap();
    if let Some(stored) = stored {
        editor.restore(&stored.draft().unwrap()).unwrap();
    }
    editor.fill().unwrap();
    editor
}

fn anchors(hrefs: &[&str]) -> String {
    hrefs.iter().map(|href| anchor(href)).collect()
}

#[test]
fn an_audit_and_its_report_give_one_map_with_no_dead_route() {
    let audit = audit(&|address, is_rendered| match (address, is_rendered) {
        ("/", false) => page("<div id=app></div><script src=app.js></script>"),
        ("/" | "/#/", true) => links(["#/a", "#/gone"]),
        ("/#/a", true) => page(fake::anchors(["#/b"]) + "\nAll about the first"),
        ("/#/b", true) => page("All about the second"),
        (_, true) => page("Page not found"),
        _ => status(404),
    });
    let map = MapSources::of_audit(&audit).assemble().unwrap();
    assert_eq!(rows(&map), ["/#/a /a", "/#/b /b"]);
    assert_eq!(MapSources::of_report(audit.results().report()).assemble().unwrap(), map);

    let moved = Some(audit_at(fake::ORIGIN, anchor("/a")));
    let tab =
        MapSources::of_tab(Url::parse(fake::ORIGIN).unwrap(), None, moved, Running::read("angularjs /a"));
    let mut editor = Editor::new(tab).unwrap();
    assert_eq!(rows(editor.map()), ["/#!/a /a"]);
    editor.set_audit(&audit);
    assert_eq!(editor.map().rows(), map.rows());
}

#[test]
fn what_is_being_typed_is_kept_but_does_not_yet_change_the_map() {
    let links = anchors(&["#!/cart"]);
    let mut editor = open(&links, "", None);
    editor.set_typing(Some(Typing::Path(0, "basket".into())));
    assert_eq!(rows(editor.map()), ["/app/#!/cart /app/cart"]);
    assert_eq!(rows(open(&links, "", Some(&editor)).map()), ["/app/#!/cart /app/basket"]);
    editor.set_typing(Some(Typing::Root("shop".into())));
    assert_eq!(rows(open(&links, "", Some(&editor)).map()), ["/app/#!/cart /shop/cart"]);
}

#[test]
fn a_row_deleted_in_the_table_or_in_a_file_stays_gone() {
    let (links, table) = (anchors(&["#!/a", "#!/b", "index.html#/c"]), "angularjs /c\nangularjs /d/:id");
    let mut editor = open(&links, table, None);
    editor.delete(0);
    editor.load(b"old address,real path\n#!/b,b").unwrap();
    let mut again = open(&(links.clone() + &anchor("#!/new")), table, Some(&editor));
    assert_eq!(rows(again.map()), ["/app/#!/b /app/b", "/app/#!/new /app/new"]);

    (0..2).for_each(|_| again.delete(0));
    assert!(open(&links, table, Some(&again)).map().rows().is_empty());
    again.add("/a", "").unwrap();
    assert_eq!(rows(open(&links, table, Some(&again)).map()), ["/app/#!/a /app/a"]);
    again.start_over().unwrap();
    assert_eq!(again.map().rows().len(), 5);
}

#[test]
fn a_replaced_map_comes_back_after_a_double_click_and_a_reload() {
    let links = anchors(&["#!/cart"]);
    let mut editor = open(&links, "", None);
    editor.map_mut().set_path(0, "basket");
    (0..20).for_each(|_| editor.start_over().unwrap());
    let mut editor = open(&links, "", Some(&editor));
    editor.map_mut().set_path(0, "bag");
    for path in ["/app/basket", "/app/bag"] {
        editor.bring_back();
        assert_eq!(editor.map().rows()[0].path, path);
    }
}

#[test]
fn a_route_that_the_router_has_renamed_is_no_new_old_address() {
    let mut editor = open(&anchors(&["#!/phones/a", "#!/cart"]), "angularjs /phones/:id", None);
    editor.map_mut().set_path(2, "devices/:id");
    editor.map_mut().set_path(1, "basket");
    let table = "angularjs /devices/:deviceId\nangularjs /basket";
    for (markup, table) in [
        (anchors(&["#!/devices/a", "#!/basket"]), table),
        (anchors(&["devices/a"]), &format!("{table}\nangularjs /new")),
    ] {
        assert_eq!(open(&markup, table, Some(&editor)).map(), editor.map());
    }
}

#[test]
fn routes_follow_a_pattern_that_was_mistyped_and_corrected() {
    let links = anchors(&["#!/phones/a", "#!/phones/b"]);
    for mistake in ["gear/:di", "", "gear/id", "../gear/:id"] {
        let mut editor = open(&links, "", None);
        editor.map_mut().set_path(1, "offer");
        editor.add("/phones/:id", "devices/:id").unwrap();
        editor.map_mut().set_path(0, mistake);
        let mut editor = open(&(links.clone() + &anchor("#!/phones/c")), "", Some(&editor));
        editor.map_mut().set_path(0, "gear/:id");
        let paths: Vec<_> =
            editor.map().rows().iter().filter(|row| row.is_used()).map(|row| &row.path).collect();
        assert_eq!(paths, ["/app/gear/:id", "/app/gear/a", "/app/offer", "/app/gear/c"], "{mistake}");
    }
}

#[test]
fn a_moved_page_keeps_its_router_its_app_and_the_chosen_server() {
    let mut editor = open("<body ng-app=shop><a href='#!/cart'></a><img src=logo.png>", "", None);
    editor.server = Some("caddy".into());
    let moved = open(&anchor("cart"), "", Some(&open(&anchor("cart"), "", Some(&editor))));
    assert_eq!((moved.map().router, moved.server.as_deref()), (Some(Router::Angularjs), Some("caddy")));
    assert_eq!(moved.sources().apps(moved.map()), editor.sources().apps(editor.map()));
}

#[test]
fn a_map_that_the_first_release_stored_opens_whole() {
    let mut editor = open("", "", None);
    editor.restore(SAVED).unwrap();
    assert_eq!(open("", "", Some(&editor)).map().to_json(), SAVED);
}

#[test]
fn the_digest_changes_only_with_where_an_address_leads() {
    let mut editor = open(&anchors(&["#!/a", "#!/b"]), "", None);
    let before = editor.map().digest();
    assert_eq!(open(&anchors(&["#!/b", "#!/a"]), "navigo", None).map().digest(), before);
    let mut seen = vec![before];
    let changes: [fn(&mut Editor); 4] = [
        |editor| editor.map_mut().set_path(0, "c"),
        |editor| editor.map_mut().leave_out(1, true),
        |editor| editor.map_mut().set_root("/").unwrap(),
        |editor| editor.delete(1),
    ];
    for change in changes {
        change(&mut editor);
        assert!(!seen.contains(&editor.map().digest()));
        seen.push(editor.map().digest());
    }
}
