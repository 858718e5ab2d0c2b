//! The manual's examples, run as they are shown.

use crate::support::Folder;

const MANUAL: &str = include_str!("../../docs/command-line.md");

#[test]
fn each_example_prints_the_lines_that_it_shows() {
    let folder = Folder::with(&[("www/demo/index.html", include_str!("../../www/demo/index.html"))]);
    let blocks = MANUAL.split("```console").skip(1).filter_map(|block| block.split("```").next());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap();
        let run = folder.sh(command);
        assert!(run.code < 2, "{command}: {}", run.err);
        for line in shown.lines().filter(|line| *line != "…") {
            assert!(run.out.lines().any(|printed| printed == line), "{command} did not print: {line}");
        }
    }
}

#[test]
fn the_ci_recipe_fails_the_step_and_leaves_a_sarif_file() {
    let folder = Folder::with(&[("dist/index.html", "<a href='#!/a'>")]);
    let command = MANUAL.lines().find_map(|line| line.trim_start().strip_prefix("- run: ")).unwrap();
    assert_eq!(folder.sh(command).code, 1);
    assert!(folder.read("unbang.sarif").contains("hash-bang-links"));
}
