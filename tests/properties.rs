//! What must hold for any address, and for any rewrite.

mod support;

use proptest::prelude::*;
use proptest::sample::select;
use support::{anchor, audit_at, seeded, utf16};
use unbang::address::{Class, Kind, Resolver, Root, escaped, is_internal};
use unbang::html::Html;
use unbang::report::{Page, ServedFrom};
use unbang::rewrite;
use unbang::{PageCheck, Url};

const PAGE: &str = "https://example.com/app/";

fn pieces(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..most).prop_map(|parts| parts.concat())
}

#[rustfmt::skip]
fn routes() -> impl Strategy<Value = String> {
    pieces(&[
        "/", "/", "//", "\\", "..", ".", "%2e", "%2E%2e", "%2F", "%5C", "#", "#!", "#%2F", "?", "=", "&", ":", "@", "a", "b",
        "other.test", "javascript:", " ", "\t", "\n", "%09", "%20", "é", "'", "\"", "<", "+", "%", "!", "{{x}}", "&amp;", "&lt",
    ], 8)
}

#[rustfmt::skip]
fn hrefs() -> impl Strategy<Value = String> {
    pieces(&[
        "http:", "https:", "HTTPS:", "mailto:", "file:", "/", "//", "\\", "example.com", "www.", "other.test", ":443", ":80", ":1",
        "@", "[", "?", "#", "!", "#!", "a", " ", "\n", "_escaped_fragment_", "=", "&", ".", ":",
    ], 8)
}

fn audit_file(bytes: &[u8]) -> (Html<'_>, Page) {
    let html = Html::source(bytes, None).unwrap();
    let page = PageCheck::new(Url::parse(PAGE).unwrap()).served(&html, ServedFrom::File).run().unwrap();
    (html, page)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_suggestion_stays_on_its_origin_and_under_its_root(route in routes()) {
        let link = audit_at(PAGE, anchor(&format!("#!{route}"))).links.remove(0);
        prop_assert_eq!(link.suggested.is_none(), matches!(link.kind, Kind::State | Kind::Placeholder));
        if let Some(real) = link.suggested {
            let url = Url::parse(&real).unwrap();
            prop_assert!(url.as_str().starts_with(PAGE), "{}", url);
            prop_assert!(Root::of(&Url::parse(PAGE).unwrap()).contains(&url) && !real.contains("#!"), "{}", real);
        }
    }

    #[test]
    fn the_quick_class_is_that_of_the_parsed_address(href in hrefs()) {
        let page = Url::parse(PAGE).unwrap();
        let expected = match page.join(&href) {
            Ok(url) if is_internal(&page, &url) => match url.fragment() {
                _ if url.as_str().contains("#!") => Class::HashBang,
                Some(fragment) if fragment.starts_with('/') => Class::HashRoute,
                _ if url.query_pairs().any(|(key, _)| key == escaped::PARAMETER) => Class::EscapedFragment,
                Some(_) => Class::Section,
                None => Class::Path,
            },
            Ok(url) if url.scheme().starts_with("http") && url.scheme().len() <= 5 => Class::External,
            _ => Class::Other,
        };
        prop_assert_eq!(Resolver::new(page.clone(), page, encoding_rs::UTF_8).classify(&href), expected);
    }

    #[test]
    fn pretty_and_ugly_addresses_round_trip(route in routes(), query in select(&["", "?u=1", "?a&b=%20"][..])) {
        let pretty = Url::parse(&format!("{PAGE}{query}#!/{route}")).unwrap();
        prop_assert_eq!(escaped::to_pretty(&escaped::to_ugly(&pretty).unwrap()), Some(pretty));
    }

    #[test]
    fn a_rewrite_changes_only_its_ranges_and_leaves_nothing_to_rewrite(
        links in prop::collection::vec((select(&["#!", "/#!/", "//example.com/x/#!", "#/", "?q=1#!/"][..]), routes(), select(&["\"", "'"][..])), 1..4),
        filler in pieces(&["\r\n", "é", "<!-- <a href='#!/c'> -->", "<script>'<a href=#!/s>'</script>", "<P>", "&amp;", "😀"], 4),
        is_utf16 in any::<bool>(),
    ) {
        let tag = |(start, route, quote): &(&str, String, &str)| format!("{filler}<A HREF={quote}{start}{}{quote}>", route.replace(quote, ""));
        let text: String = links.iter().map(tag).collect();
        let encode = |text: &str| if is_utf16 { utf16(text, u16::to_be_bytes) } else { text.into() };
        let file = encode(&text);
        let (html, page) = audit_file(&file);
        let edits = rewrite::edits(&html, &page);
        let fixed = rewrite::apply(&file, &html, &edits).unwrap();

        let mut expected = text.clone();
        let rewritten = || page.links.iter().filter(|link| rewrite::real_address(link).is_some());
        for edit in edits.iter().rev() {
            let mut reported = rewritten().flat_map(|link| &link.places);
            prop_assert!(reported.any(|place| place.bytes.start <= edit.range.start && edit.range.end <= place.bytes.end));
            expected.replace_range(edit.range.clone(), &edit.href);
        }
        prop_assert_eq!(&fixed, &encode(&expected));

        let (html, after) = audit_file(&fixed);
        prop_assert_eq!(html.outline.anchors.len(), links.len());
        prop_assert_eq!(after.links.len(), page.links.len() - rewritten().count(), "{}", expected);
        let arrives: Vec<_> = html.outline.anchors.iter().map(|a| Url::parse(PAGE).unwrap().join(&html.value(&a.href)).unwrap()).collect();
        for real in rewritten().filter_map(|link| link.suggested.as_ref()) {
            prop_assert!(arrives.contains(&Url::parse(real).unwrap()), "{} in {}", real, expected);
        }
    }
}
