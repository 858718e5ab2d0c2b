//! Before and after, for each project in `fixtures/`.
//!
//! `### TITLE --url URL` starts a project, and `=== PATH` a file. A line that starts with `-` is in the
//! file before, one with `+` after, and one with a space in both. One with `?` is in both too, and is
//! listed to do by hand: `?KIND` and a space come before its text. `+++ PATH` is a file that gets added,
//! and `??? KIND` a chore about no one line.

use std::collections::BTreeSet;
use std::fs;

use unbang::wording::name_of;

use crate::support::{Files, migrate};

type Save = fn(&str) -> Vec<u8>;

#[derive(Default)]
struct Fixture {
    title: String,
    url: String,
    before: Files,
    after: Files,
    added: BTreeSet<String>,
    chores: BTreeSet<String>,
}

fn read(text: &str) -> Fixture {
    let (title, body) = text.split_once('\n').unwrap();
    let url = title.split_once("--url ").map_or("https://example.com/", |(_, url)| url);
    let (mut fixture, mut file) =
        (Fixture { title: title.into(), url: url.into(), ..Fixture::default() }, "");
    for line in body.trim_end().lines() {
        match line.split_at_checked(4).unwrap_or_default() {
            ("=== ", path) => file = path,
            ("+++ ", path) => drop(fixture.added.insert(path.into())),
            ("??? ", kind) => drop(fixture.chores.insert(kind.into())),
            _ => {
                let (sign, mut text) = line.split_at_checked(1).unwrap_or((" ", ""));
                if sign == "?" {
                    let kind;
                    (kind, text) = text.split_once(' ').unwrap();
                    let number =
                        fixture.before.get(file).map_or(0, |old| old.split(|b| *b == b'\n').count() - 1) + 1;
                    fixture.chores.insert(format!("{file}:{number} {kind}"));
                }
                for (files, other) in [(&mut fixture.before, "+"), (&mut fixture.after, "-")] {
                    let bytes = files.entry(file.into()).or_default();
                    if sign != other {
                        bytes.extend(format!("{text}\n").bytes());
                    }
                }
            }
        }
    }
    fixture
}

/// What differs from the fixture, when each file is saved by `save`.
fn faults(fixture: &Fixture, save: Save) -> Vec<String> {
    let saved = |files: &Files| -> Files {
        files.iter().map(|(name, bytes)| (name.clone(), save(str::from_utf8(bytes).unwrap()))).collect()
    };
    let (before, expected) = (saved(&fixture.before), saved(&fixture.after));
    let (plan, after) = migrate(&before, &fixture.url, None);
    let mut faults = Vec::new();
    for (name, expected) in expected.iter().filter(|(name, bytes)| after[*name] != **bytes) {
        let diff = similar::TextDiff::from_lines(expected, &after[name]);
        faults.push(diff.unified_diff().context_radius(0).header(name, "what migrate wrote").to_string());
    }
    let added: BTreeSet<_> = after.keys().filter(|name| !before.contains_key(*name)).cloned().collect();
    let chores = plan.chores.iter().map(|chore| {
        let kind = name_of(chore.kind);
        let on_a_line = format!("{}:{} {kind}", chore.file, chore.line);
        if fixture.chores.contains(&kind) && !fixture.chores.contains(&on_a_line) { kind } else { on_a_line }
    });
    for (found, wanted) in [(&added, &fixture.added), (&chores.collect(), &fixture.chores)] {
        faults.extend(found.difference(wanted).map(|extra| format!("not expected: {extra}")));
        faults.extend(wanted.difference(found).map(|missing| format!("missing: {missing}")));
    }
    let (again, _) = migrate(&after, &fixture.url, None);
    faults.extend(again.edits().map(|edit| format!("a second run edits again: {edit:?}")));
    faults
}

fn check(file: &str) {
    let savers: [(&str, Save); 4] = [
        ("plain", |text| text.into()),
        ("BOM and CRLF", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ];
    let text = fs::read_to_string(format!("tests/migrate/fixtures/{file}.txt")).unwrap();
    let fixtures: Vec<_> = text.split("### ").skip(1).map(read).collect();
    assert!(!fixtures.is_empty());
    let failed = fixtures.iter().filter_map(|fixture| {
        let mut results = savers.iter().map(|(saved_as, save)| (saved_as, faults(fixture, *save)));
        let (saved_as, faults) = results.find(|(_, faults)| !faults.is_empty())?;
        Some(format!("\n### {} ({saved_as})\n{}", fixture.title, faults.join("\n")))
    });
    let failed: String = failed.collect();
    assert!(failed.is_empty(), "{failed}");
}

#[test]
fn each_router_is_switched() {
    check("routers");
}

#[test]
fn addresses_become_real_paths() {
    check("addresses");
}

#[test]
fn what_is_no_route_of_this_site_stays() {
    check("untouched");
}

#[test]
fn what_is_not_safe_is_listed() {
    check("by-hand");
}

#[test]
fn the_page_the_bundler_and_the_host_are_set_up() {
    check("setup");
}
