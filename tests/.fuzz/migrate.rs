//! Any file is read without a panic, its edits apply, and a second run has no address left to change.
#![no_main]

use unbang::Url;
use unbang::source::{Migration, Plan, Project, STACK_BYTES, Topic};

const NAMES: [&str; 12] = [
    "a.jsx",
    "a.ts",
    "index.html",
    "a.vue",
    "a.svelte",
    "a.md",
    "a.mdx",
    "a.json",
    "a.py",
    "a.conf",
    "a.xml",
    "vite.config.js",
];

fn plan(name: &str, url: &Url, bytes: &[u8]) -> Plan {
    let read = |file: &str| Ok((file == name).then(|| bytes.to_vec()));
    let project = Project { files: &[name.into()], read: &read };
    Migration { project, url, map: None, server: None, is_switched_by_hand: false }.plan()
}

libfuzzer_sys::fuzz_target!(
    init: rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build_global().unwrap(),
    |input: &[u8]| {
        let Some((&choice, file)) = input.split_first() else { return };
        let name = NAMES[usize::from(choice >> 1) % NAMES.len()];
        let url = Url::parse(["https://example.com/", "https://example.com/app/"][usize::from(choice & 1)]).unwrap();
        rayon::scope(|_| {
            let Some(change) = plan(name, &url, file).changes.into_iter().find(|change| change.file == name) else { return };
            let once = change.apply(file).unwrap();
            let again = plan(name, &url, &once);
            let edit = again.edits().find(|edit| edit.kind == Topic::Address);
            assert!(edit.is_none(), "{edit:?} in {}", String::from_utf8_lossy(&once));
        });
    }
);
