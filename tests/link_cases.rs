//! Each shape of link, with its expected class, kind and real path.

mod support;

use serde_json::{Value, json};
use support::{anchor, audit, audit_at, link_at};
use unbang::address::{Class, Confidence, Kind, Root, address_forms, escaped};
use unbang::html::Html;
use unbang::report::ServedFrom;
use unbang::wording::name_of;
use unbang::{PageCheck, Url};

#[test]
fn every_shape_gets_its_class_kind_and_real_path() {
    let file: Value = serde_json::from_str(include_str!("fixtures/link-cases.json")).unwrap();
    let cases = file["cases"].as_array().unwrap();
    assert!(cases.len() >= 50);
    for case in cases {
        let text = |key: &str| case[key].as_str().unwrap_or_default();
        let page = audit_at(text("page"), format!("{}<a href=\"{}\">x</a>", text("before"), text("href")));

        let classes: Vec<_> = page.counts.keys().map(name_of).collect();
        assert_eq!(classes, [text("class")], "{case}");
        let link = page.links.iter().find(|link| link.href == text("href"));
        assert_eq!(json!(link.and_then(|link| link.suggested.as_ref())), case["suggested"], "{case}");
        if case.get("kind").is_some() {
            assert_eq!(name_of(link.unwrap().kind), text("kind"), "{case}");
        }
    }
}

#[test]
fn a_link_to_the_page_itself_is_a_placeholder_however_it_is_spelled() {
    for href in ["/#!", "index.html#!", "http://www.example.com/#!", "#!#", "#!javascript:void(0)"] {
        let link = link_at("https://example.com/index.html", href);
        assert_eq!((link.kind, link.suggested), (Kind::Placeholder, None), "{href}");
    }
}

#[test]
fn ports_and_files_decide_what_is_internal() {
    let class = |page, href| *audit_at(page, anchor(href)).counts.keys().next().unwrap();
    assert_eq!(class("https://example.com/", "https://example.com:8443/#!/x"), Class::External);
    assert_eq!(class("http://localhost:3000/", "http://localhost:3000/#!/x"), Class::HashBang);
    assert_eq!(class("http://localhost:3000/", "http://localhost/#!/x"), Class::External);
    assert_eq!(class("file:///site/a.html", "b.html#!/x"), Class::HashBang);
    assert_eq!(class("file:///site/a.html", "https://example.com/#!/x"), Class::External);
    assert_eq!(class("https://example.com/", "http://[bad/#!/x"), Class::Other);
    assert_eq!(class("https://bücher.example/", "https://xn--bcher-kva.example/#!/x"), Class::HashBang);
}

#[test]
fn confidence_falls_as_more_is_assumed() {
    let confidence = |href| link_at("https://example.com/", href).confidence.unwrap();
    assert_eq!(confidence("/app/#!/cart"), Confidence::Certain);
    assert_eq!(confidence("/store#!/sale"), Confidence::Likely);
    assert_eq!(confidence("#!/a/{{id}}"), Confidence::Likely);
    assert_eq!(confidence("#!/../admin"), Confidence::Guess);
    assert_eq!(confidence("#!/a?_escaped_fragment_=/b"), Confidence::Guess);
    assert_eq!(confidence("{{base}}#!/a"), Confidence::Guess);
}

#[test]
fn template_expressions_come_through_whole() {
    for hole in
        ["{{ a ? '#' : \"b\" | c }}", "{% url 'x' %}", "${a}", "{$a}", "[[ a ]]", "<%= a %>", "<?= $a ?>"]
    {
        let link = link_at("https://example.com/", &format!("#!/p/{hole}/edit"));
        assert_eq!(link.suggested.unwrap(), format!("https://example.com/p/{hole}/edit"));
    }
}

#[test]
fn a_mark_inside_a_template_expression_gets_no_path() {
    for href in ["?{{ a ? '#!/b' : '' }}", "{{ '#/' }}://host:port"] {
        let link = link_at("https://example.com/", href);
        assert_eq!((link.kind, link.suggested), (Kind::Template, None));
    }
}

#[test]
fn a_route_with_a_token_is_only_a_guess() {
    for href in ["#/access_token=S", "#!/cb?a=1&idToken=S", "#!/reset?token={{t}}"] {
        assert_eq!(link_at("https://example.com/", href).confidence, Some(Confidence::Guess), "{href}");
    }
    for href in ["?token=S#!/cart", "#!/tokens?page=2", "#!/cb#access_token=S"] {
        assert_eq!(link_at("https://example.com/", href).confidence, Some(Confidence::Certain), "{href}");
    }
}

#[test]
fn a_template_element_s_links_count_only_in_a_developer_s_file() {
    let markup = b"<template v-if=on><base href=/x/><a href='#!/a'>A</a></template>";
    assert!(audit(markup).links.is_empty());
    let html = Html::source(markup, None).unwrap();
    let url = Url::parse("https://example.com/").unwrap();
    let page = PageCheck::new(url).served(&html, ServedFrom::File).run().unwrap();
    assert_eq!(page.links[0].suggested.as_deref(), Some("https://example.com/a"));
}

#[test]
fn bytes_in_an_undeclared_encoding_are_never_rewritten() {
    assert_eq!(audit(b"<a href='#!/caf\xe9'>").links[0].confidence, Some(Confidence::Guess));
}

#[test]
fn the_users_root_applies_to_the_routes_of_its_own_app() {
    let url = Url::parse("https://example.com/blog/post").unwrap();
    let markup = ["#!/a", "/blog/post#!/b", "/shop/sale#!/c", "/admin/#!/users"].map(anchor).concat();
    let html = Html::served(markup.as_bytes(), None).unwrap();
    let root = Root::parse("shop", &url).ok();
    let page = PageCheck::new(url.clone()).served(&html, ServedFrom::File).root(root).run().unwrap();
    let real: Vec<_> = page.links.iter().filter_map(|link| link.suggested.as_deref()).collect();
    assert_eq!(
        real,
        ["shop/a", "shop/b", "shop/c", "admin/users"].map(|path| format!("https://example.com/{path}"))
    );
    assert!(Root::parse("https://other.test/shop/", &url).is_err());
}

#[test]
fn a_minority_of_links_does_not_move_the_root() {
    let page = audit_at("https://example.com/app/", anchor("/#!/home") + &anchor("#!/a") + &anchor("#!/b"));
    assert_eq!(page.links[1].suggested.as_deref(), Some("https://example.com/app/a"));
}

#[test]
fn a_menu_items_own_id_does_not_make_it_a_section() {
    assert_eq!(audit(r##"<a id="cart" href="#!/cart">Cart</a>"##).links[0].kind, Kind::Route);
}

#[test]
fn an_ugly_address_escapes_only_what_the_scheme_lists() {
    let ugly = |pretty| escaped::to_ugly(&Url::parse(pretty).unwrap()).unwrap().to_string();
    assert_eq!(ugly("https://e.test/p?u=1#!a=1&b=2"), "https://e.test/p?u=1&_escaped_fragment_=a=1%26b=2");
    assert_eq!(ugly("https://e.test/#!/a+b?c#d"), "https://e.test/?_escaped_fragment_=/a%2Bb?c%23d");
    assert_eq!(ugly("https://e.test/p"), "https://e.test/p?_escaped_fragment_=");
}

#[test]
fn addresses_are_taken_as_people_type_them() {
    for (typed, real, is_warned) in [
        ("example.com/#!/a", "https://example.com/a", false),
        (" <https://example.com/#!/a> ", "https://example.com/a", false),
        ("localhost:3000/app/#!/a", "http://localhost:3000/app/a", false),
        ("//example.com/#!/a", "https://example.com/a", false),
        ("shop.test", "https://shop.test/", false),
        ("/#!/a", "/a", false),
        ("#!/a", "/a", false),
        ("app/index.html#!/a", "/app/a", false),
        ("index.html#!/a", "/a", false),
        ("example.com/#%21/a", "https://example.com/a", true),
        ("example.com/%23!/a", "https://example.com/a", true),
        ("example.com/in?to=%23!/a", "https://example.com/in?to=%23!/a", false),
    ] {
        let forms = address_forms(typed, None).unwrap();
        assert_eq!((forms.real.as_deref(), forms.warning.is_some()), (Some(real), is_warned), "{typed}");
    }
    for typed in ["", "hello", "two words.", "mailto:a@example.com", "ftp://example.com/", "javascript:go()"]
    {
        assert!(address_forms(typed, None).is_err(), "{typed}");
    }
}

#[test]
fn a_typed_root_is_a_folder_unless_it_names_a_page() {
    let root = |text| Root::parse(text, &Url::parse("https://e.test/").unwrap()).unwrap().as_str().to_owned();
    assert_eq!(["/my.app", "/app/index.html", "shop.PHP"].map(root), ["/my.app/", "/app/", "/"]);
}

#[test]
fn a_panel_that_may_be_hidden_gets_no_path() {
    for rest in [
        "<div id=about hidden>",
        "<p id=about style='DISPLAY: none'>",
        "<li id=about><script src=a.js></script>",
    ] {
        let link = audit(anchor("#!/about") + rest).links.remove(0);
        assert_eq!((link.kind, link.suggested), (Kind::Panel, None), "{rest}");
    }
}

#[test]
fn a_link_that_a_widget_takes_is_a_button() {
    let kinds = |attributes: &str| {
        let page = audit(format!("<a href='#!login' {attributes}>In</a><a href='#!login'>In</a>"));
        page.links.iter().map(|link| (link.kind, link.suggested.is_some())).collect::<Vec<_>>()
    };
    for taken in [
        "data-toggle=modal",
        "DATA-BS-TOGGLE='tab'",
        "class='btn modal-trigger'",
        "uk-toggle",
        "data-toggle=collapse",
    ] {
        assert_eq!(kinds(taken), [(Kind::Button, false), (Kind::Route, true)], "{taken}");
    }
    for plain in
        ["data-toggle=tooltip", "role=button", "title=modal-trigger", "data-toggle=collapse data-target=.nav"]
    {
        assert_eq!(kinds(plain), [(Kind::Route, true)], "{plain}");
    }
}

#[test]
fn each_form_of_an_address_gives_the_others() {
    let forms = [
        "https://e.test/app/#!/cart",
        "https://e.test/app/?_escaped_fragment_=/cart",
        "https://e.test/app/cart",
    ];
    for address in forms {
        let found = address_forms(address, Some("/app/")).unwrap();
        assert_eq!([found.pretty, found.ugly.unwrap(), found.real.unwrap()], forms);
    }
}

#[test]
fn escaped_routes_and_those_named_like_their_source_get_a_working_path() {
    for (href, path) in [
        ("#!%2Fraces", "races"),
        ("#!%2fraces%2F7?q=a%26b", "races/7?q=a%26b"),
        ("?page=1&u=1#/list?page=2", "list?u=1&page=2"),
        ("#!faq.md#Why", "faq.html#Why"),
        ("#!guide/index.md", "guide/"),
        ("#/guide.md", "guide"),
        ("#!/package/vue.js", "package/vue.js"),
    ] {
        assert_eq!(
            link_at("https://example.com/", href).suggested.unwrap(),
            format!("https://example.com/{path}")
        );
    }
}

#[test]
fn a_clash_is_named_and_the_index_keeps_its_path() {
    let page =
        audit(["shop.html#!/cart", "/#!/cart", "index.html#!/cart", "shop.html#!/sale"].map(anchor).concat());
    assert_eq!(page.links.iter().map(|link| link.clashes).collect::<Vec<_>>(), [true, false, false, false]);
    assert_eq!(page.links[0].confidence, Some(Confidence::Guess));
}

#[test]
fn the_pages_own_address_is_judged_like_a_link() {
    for (fragment, markup, kind) in [
        ("#top", "", None),
        ("#!/phones/7", "", Some(Kind::Route)),
        ("#!", "", Some(Kind::Placeholder)),
        ("#/2", "<script src=reveal.js></script>", Some(Kind::State)),
        ("#!/about", "<p id=about hidden>", Some(Kind::Panel)),
        ("#!/about", "<a href='#!/a'></a><p id=about hidden>", Some(Kind::Route)),
        ("#!in", "<a href='#!in' data-toggle=modal>", Some(Kind::Button)),
    ] {
        assert_eq!(
            audit_at(&format!("https://example.com/{fragment}"), markup).address_kind,
            kind,
            "{markup}"
        );
    }
}

#[test]
fn only_block_tags_part_the_words_of_a_link() {
    assert_eq!(
        audit("<a href='#!/a'>Un<b>bang</b>ed<br>at<div>last</div></a>").links[0].text,
        "Unbanged at last"
    );
}

#[test]
fn a_filler_is_a_button_unless_the_page_has_routes() {
    let fillers = "<a href=#!0>a</a> <a href=#/ onclick=go()>b</a>";
    let kinds = |markup: &str| support::audit(markup).links.iter().map(|link| link.kind).collect::<Vec<_>>();
    assert_eq!(kinds(fillers), [Kind::Button; 2]);
    assert_eq!(kinds(&format!("{fillers}<a href=#!1>c</a>")), [Kind::Route; 3]);
}
