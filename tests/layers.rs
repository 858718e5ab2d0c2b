//! The top-level modules import in one direction: the order that `lib.rs` declares them in.

use std::fs;
use std::path::{Path, PathBuf};

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Some(path.with_extension("rs")).into_iter().filter(|file| file.is_file()).collect(),
    }
}

fn layers() -> Vec<&'static str> {
    let lines = include_str!("../src/lib.rs").lines();
    lines.filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')).collect()
}

/// The first word after each path to the crate's root, and each word in a `crate::{…}` group.
fn named_from_root(file: &Path) -> Vec<String> {
    let depth = file.components().count() - 1 - usize::from(file.ends_with("mod.rs"));
    let code = fs::read_to_string(file).unwrap().replace(&"super::".repeat(depth), "crate::");
    let is_break = |c: char| !c.is_alphanumeric() && c != '_';
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(is_break).collect(),
        None => rest.split(is_break).take(1).collect::<Vec<_>>(),
    });
    paths.map(|name| name.replace("PageCheck", "page")).collect()
}

#[test]
fn a_module_uses_only_those_above_it() {
    let layers = layers();
    assert!(layers.len() > 10);
    for (index, layer) in layers.iter().enumerate() {
        let files = rust_files(&Path::new("src").join(layer));
        assert!(!files.is_empty(), "{layer} has no files");
        for file in files {
            let named = named_from_root(&file);
            let below = layers[index + 1..].iter().find(|below| named.iter().any(|name| name == *below));
            assert_eq!(below, None, "{} uses a module below its own", file.display());
        }
    }
}
