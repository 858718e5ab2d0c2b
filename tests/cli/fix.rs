use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::markup::utf16;
use crate::support::Folder;

const FIX: &str = "unbang fix . --url https://example.com/shop/";

fn fixed(markup: &str) -> String {
    Folder::with(&[]).sh_with_input("unbang fix - --url https://example.com/shop/ --write", markup).out
}

#[test]
fn without_write_it_prints_a_diff_that_applies() {
    let folder = Folder::with(&[("a.html", "<p>\r\n<a href='#!/a'>A</a>")]);
    let run = folder.sh(&format!("{FIX} > change.diff"));
    assert_eq!((run.code, &*folder.read("a.html")), (0, "<p>\r\n<a href='#!/a'>A</a>"));
    assert!(run.err.contains("The router and the server must answer real paths"), "{}", run.err);
    assert_eq!(folder.sh("git apply -p0 change.diff").code, 0);
    assert_eq!(folder.read("a.html"), "<p>\r\n<a href='/shop/a'>A</a>");
}

#[test]
fn each_href_keeps_its_style() {
    for (before, after) in [
        ("<A HREF = #!/a >", "<A HREF = /shop/a >"),
        ("<a href=' #!/a\n'>", "<a href=' /shop/a\n'>"),
        ("<a href='#!/a?x=1&amp;y=2'>", "<a href='/shop/a?x=1&amp;y=2'>"),
        ("<a href='#!/a?x=1&y=2'>", "<a href='/shop/a?x=1&y=2'>"),
        ("<a href='#!/it&#39;s'>", "<a href='/shop/it&#39;s'>"),
        ("<a href='HTTP://WWW.Example.com/#!/a'>", "<a href='HTTP://WWW.Example.com/a'>"),
        ("<a href='//example.com#!/a'>", "<a href='//example.com/a'>"),
        ("<a href='#!/a/<?= $b['c'] ?>'>", "<a href='#!/a/<?= $b['c'] ?>'>"),
        ("<a href='#!#intro'>", "<a href='#intro'>"),
        (
            "<a data-ng-href=\"#!/a/{{ x && y | f:'&amp;' }}\">",
            "<a data-ng-href=\"/shop/a/{{ x && y | f:'&amp;' }}\">",
        ),
        (
            "<base href='https://www.example.com/'><a href='#!/a'>",
            "<base href='https://www.example.com/'><a href='/a'>",
        ),
    ] {
        assert_eq!(fixed(before), after);
    }
}

#[test]
fn a_route_that_belongs_to_another_address_or_to_a_file_stays() {
    for href in [
        "/out?url=https://other.test/#!/acme",
        "/login?next=%2F#!/cart",
        "www.other.test/#!/acme",
        "/openapi.json#/components/schemas/Pet",
        "/files/Report.PDF#/page/2",
        "/docs/swagger-ui.html#/pet/addPet",
    ] {
        let markup = format!("<a href='{href}'>");
        assert_eq!(fixed(&markup), markup);
    }
    assert_eq!(fixed("<a href='#!/login?next=/cart'>"), "<a href='/shop/login?next=/cart'>");
}

#[test]
fn a_second_run_leaves_what_the_first_doubted() {
    let once = fixed("<body><a href=#/></a><a href=#/contact></a><p id=contact>");
    assert_eq!(once, "<body><a href=/shop/></a><a href=#/contact></a><p id=contact>");
    assert_eq!(fixed(&once), once);
}

#[test]
fn the_rest_is_left_and_listed_with_reasons() {
    let markup = "<a href='#!'></a><a href='#!prettyPhoto/1/'></a><a href='#!/../x'></a><!-- <a href='#!/a'> -->\
                  <script>'<a href=\"#!/a\">'</script><a href='https://other.test/#!/a'></a>";
    let folder = Folder::with(&[("a.html", markup)]);
    let run = folder.sh(&format!("{FIX} --write"));
    assert_eq!((&*folder.read("a.html"), &*run.out), (markup, ""));
    for line in ["a.html:1:10: left #!: This leads nowhere", "lightbox", "only a guess", "Left 3 links"] {
        assert!(run.err.contains(line), "{line} in {}", run.err);
    }
}

#[test]
fn code_buttons_and_slides_are_not_rewritten() {
    for markup in [
        r##"<?php echo '<a href="#!/user/' . $id . '">x</a>'; ?>"##,
        r##"<?php echo "<a href=\"#!/user\">"; ?>"##,
        r##"<a href="#!/u/@(Model.A + Model.B)">"##,
        r#"<a href="~/#!/a"><a href="%PUBLIC_URL%/#!/a"><a href="@Model.Root/#!/a"><a href="$root/#!/a">"#,
        r##"<a href="#/" data-toggle="modal"><a href="#!/" onclick="menu()"><a href="#!0"><a href="#!void">"##,
        r##"<base href="/?_escaped_fragment_=/a"><a href=" "><a href=""><a href><a href="#top">"##,
        r##"<a href="#!login" data-toggle="modal"><a href="#!/about"></a><p id="about" hidden>"##,
        r##"<script src="reveal.js"></script><a href="#/2">"##,
    ] {
        assert_eq!(fixed(markup), markup);
    }
}

#[test]
fn a_map_does_not_make_code_or_a_button_safe_to_rewrite() {
    let markup = r##"<a href="#!/a"></a><a href="#!/" onclick="menu()"></a><a href="#!/u/' . $id . '"></a>"##;
    let folder = Folder::with(&[("a.html", markup)]);
    let report = "unbang check . --url https://example.com/shop/ --format json > report.json";
    let run = folder.sh(&format!(
        "{report}; unbang kit report.json --server nginx --out kit && {FIX} --map kit/route-map.csv --write"
    ));
    assert_eq!(folder.read("a.html"), markup.replace("#!/a", "/shop/a"), "{}", run.err);
}

#[test]
fn a_route_among_routes_does_not_become_a_section() {
    let footer = "<a href='#!/contact'></a><footer id=contact>";
    assert_eq!(fixed(&format!("<a href='#!/a'></a>{footer}")), format!("<a href='/shop/a'></a>{footer}"));
    assert_eq!(fixed(footer), footer, "a partial may be part of an app");
    assert_eq!(fixed(&format!("<body>{footer}")), "<body><a href='#contact'></a><footer id=contact>");
}

#[test]
fn a_partial_takes_the_root_of_its_app() {
    let row = "<a ng-href=\"#!/items/{{i.id}}\"></a><a href=\"#!sort=price\"></a>";
    let page = "<!doctype html><a href='#!/a'></a>";
    let folder =
        Folder::with(&[("parts/row.html", row), ("admin/index.html", page), ("admin/views/row.html", row)]);
    folder.sh(&format!("{FIX} --write"));
    assert_eq!(
        folder.read("parts/row.html"),
        "<a ng-href=\"/shop/items/{{i.id}}\"></a><a href=\"/shop/?sort=price\"></a>"
    );
    assert!(folder.read("admin/views/row.html").contains("\"/shop/admin/items/{{i.id}}\""));
    assert!(folder.read("admin/index.html").contains("'/shop/admin/a'"));
}

#[test]
fn encodings_modes_and_links_survive_and_a_second_run_changes_nothing() {
    let encoders: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| encoding_rs::SHIFT_JIS.encode(&format!("<meta charset=shift_jis>{text}")).0.into(),
        |text| [b"\xff", text.as_bytes()].concat(),
    ];
    for encode in encoders {
        let folder = Folder::with(&[]);
        folder.write("real.html", encode("表示\r\n<a href=\"#!/a/{{名}}\">ソ</a>"));
        let first = folder.sh(&format!("chmod 640 real.html; ln -s real.html alias.html; {FIX} --write"));
        assert_eq!(
            fs::read(folder.path("real.html")).unwrap(),
            encode("表示\r\n<a href=\"/shop/a/{{名}}\">ソ</a>"),
            "{}",
            first.err
        );
        assert_eq!(fs::metadata(folder.path("real.html")).unwrap().permissions().mode() & 0o777, 0o640);
        assert!(folder.path("alias.html").is_symlink());
        assert_eq!(folder.sh(&format!("{FIX} --write")).out, "");
    }
}

#[test]
fn a_write_that_runs_out_of_room_loses_nothing() {
    let (large, small) = ("<a href='#!/a'></a>".repeat(1000), "<a href='#!/a'></a>");
    let folder = Folder::with(&[("large.html", &large), ("small.html", small)]);
    let run = folder.sh(&format!("trap '' XFSZ; ulimit -f 4; {FIX} --write"));
    assert!(run.code == 2 && run.err.contains("large.html: It is unchanged"), "{}", run.err);
    assert_eq!((folder.read("large.html"), &*folder.read("small.html")), (large, "<a href='/shop/a'></a>"));
    assert_eq!(folder.sh("ls -A").out, "large.html\nsmall.html\n");
}

#[test]
fn links_in_template_scripts_are_rewritten() {
    let markup = r##"<script type="text/ng-template"><a ng-href="#!/a/{{id}}">A</a></SCRIPT><a href="#!/b">B</a>
        <script type="text/template"><a <% if (n > 1) { %>class="on"<% } %> href="#!/c/<%= row["id"] %>">C</a></script>
        <script type="text/x-handlebars-template"><a {{#if on}}class="on"{{/if}}href="#!/e">E</a><base href="/x/"><a href="#!/d">D</a>"##;
    assert_eq!(fixed(markup), markup.replace("#!/", "/shop/"));
}

#[test]
fn several_paths_get_their_own_addresses_or_are_left() {
    let page = "<!doctype html><a href='#!/users'></a>";
    for (paths, real) in [
        ("site/admin/index.html site/index.html", "'/admin/users'"),
        ("site/*", "'/admin/users'"),
        ("site/admin site", "'/admin/users'"),
        ("site --root /shop/", "'/admin/users'"),
        ("site/admin/index.html site/shop/index.html", "'#!/users'"),
        ("site/admin site/shop", "'#!/users'"),
    ] {
        let folder = Folder::with(
            &["site/index.html", "site/admin/index.html", "site/shop/index.html"].map(|name| (name, page)),
        );
        let run = folder.sh(&format!("unbang fix {paths} --url https://example.com/ --write"));
        assert!(folder.read("site/admin/index.html").contains(real), "{paths}: {}", run.out);
        assert_eq!(run.err.contains("this one address"), real.contains('#'), "{paths}: {}", run.err);
    }
}

#[test]
fn an_index_that_may_be_a_page_or_a_partial_is_left_until_the_root_is_named() {
    let folder =
        Folder::with(&[("index.html", "<a href='#!/cart'>"), ("admin/index.html", "<a href='#!/users'>")]);
    let run = folder.sh(&format!("{FIX} --write"));
    assert!(run.err.contains("may be its folder’s page, or a partial"), "{}", run.err);
    assert_eq!(
        [folder.read("index.html"), folder.read("admin/index.html")],
        ["<a href='/shop/cart'>", "<a href='#!/users'>"]
    );
    folder.sh(&format!("{FIX} --root /shop/ --write"));
    assert_eq!(folder.read("admin/index.html"), "<a href='/shop/users'>");
}

#[test]
fn a_link_that_climbs_out_of_a_partial_is_left() {
    let folder =
        Folder::with(&[("index.html", "<!doctype html>"), ("parts/a.html", "<a href='../#/active'>")]);
    let run = folder.sh(FIX);
    assert!(
        run.out.is_empty() && run.err.contains("from the partial’s own folder"),
        "{}{}",
        run.out,
        run.err
    );
}

#[test]
fn a_section_link_is_left_where_it_would_become_a_route() {
    let markup =
        r##"<script src=backbone.js></script><a href="#!#gone"></a><a href="#!#here"></a><p id=here>"##;
    assert_eq!(fixed(markup), markup.replace("#!#here", "#here"));
}

#[test]
fn one_route_in_two_files_is_left_and_the_clash_is_named() {
    let page = "<!doctype html><a href='#!/cart'></a>";
    let folder = Folder::with(&[("a.html", page), ("b.html", page)]);
    let run = folder.sh(&format!("{FIX} --write"));
    assert!(run.out.is_empty() && run.err.contains("/shop/b.html would get /shop/cart too"), "{}", run.err);
    assert!(folder.sh("unbang check .").out.contains("/a.html would get /cart too"));
    folder.sh(&format!("{FIX} --root /shop/ --write"));
    assert!(folder.read("b.html").contains("'/shop/cart'"));
}

#[test]
fn read_only_files_and_those_outside_the_folder_are_left_and_named() {
    let page = "<a href='#!/a'></a>";
    let folder =
        Folder::with(&[("site/locked.html", page), ("site/open.html", page), ("outside/a.html", page)]);
    let run = folder.sh(&format!(
        "cd site; chmod 444 locked.html; ln -s ../outside/a.html link.html; ln -s ../outside lib; {FIX} --write"
    ));
    assert_eq!([folder.read("site/locked.html"), folder.read("outside/a.html")], [page, page]);
    assert!(run.code == 2 && folder.read("site/open.html").contains("/shop/a"));
    for said in ["locked.html: It is unchanged", "read-only", "leads out of the folder"] {
        assert!(run.err.contains(said), "{said} in {}", run.err);
    }
}

/// This holds wherever the signal lands.
#[test]
fn after_an_interrupt_the_diff_names_each_changed_file_and_no_stray_one_is_left() {
    let folder = Folder::with(&[]);
    (0..400).for_each(|n| folder.write(&format!("{n:03}.html"), "<a href='#!/a'></a>"));
    let run = folder.sh(&format!(
        "{FIX} --write & while kill -0 $! && grep -q '#' 000.html; do :; done; kill -INT $!; wait $!"
    ));
    let named: String = run
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("+++ "))
        .map(|name| format!("{name}\n"))
        .collect();
    assert!(named.starts_with("000.html") && named == folder.sh("grep -l /shop/a *").out, "{}", run.err);
    assert_eq!(folder.sh("ls -A").out.lines().count(), 400);
}

#[test]
fn a_named_markdown_or_component_file_is_fixed_as_migrate_would() {
    let folder = Folder::with(&[
        ("a.md", "[A](#!/a) and `[b](#!/b)`"),
        ("a.vue", "<template><a :href=\"'#/items/' + id\" /></template>\n<script>keep('#/c')</script>"),
    ]);
    let run = folder.sh("unbang fix a.md a.vue --url https://example.com/shop/ --write");
    assert_eq!(folder.read("a.md"), "[A](/shop/a) and `[b](#!/b)`");
    assert!(folder.read("a.vue").contains("'/shop/items/' + id"));
    assert!(run.err.contains("a.vue:2:15: left #/c") && run.err.contains("Rewrote 2 links"), "{}", run.err);
}
