//! Any routes give a kit for each server, whose files stay in their folder and hold no control character.
#![no_main]

use unbang::Url;
use unbang::address::Root;
use unbang::kit::{Kit, SERVERS};
use unbang::map::RouteMap;

// The first line is the root; each later one is an old address, a space and a real path.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let site = Url::parse("https://example.com/app/").unwrap();
    let mut map = RouteMap::new(&site, Root::of(&site));
    let mut lines = text.split('\n');
    let _ = map.set_root(lines.next().unwrap_or_default());
    for line in lines {
        let (old, path) = line.split_once(' ').unwrap_or((line, ""));
        let _ = map.add(old, path);
    }
    for (server, _) in SERVERS {
        let Ok(kit) = Kit::new(&map, &Default::default(), &Default::default(), server, &[]) else { continue };
        kit.zip();
        for (name, text) in &kit.files {
            assert!(
                name.split('/').all(|part| !matches!(part, "" | "." | "..")) && !name.contains('\\'),
                "{name}"
            );
            assert!(
                name.ends_with(".csv") || !text.contains(|c: char| c.is_control() && !"\n\t".contains(c)),
                "{name}"
            );
            if name.ends_with(".json") {
                serde_json::from_str::<serde_json::Value>(text).unwrap();
            }
        }
    }
});
