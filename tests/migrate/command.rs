//! The command itself, on files on a disk.

use std::fs;

use serde_json::json;
use unbang::source::FILE_BYTES;

use crate::shell::Folder;

const MIGRATE: &str = "unbang migrate --url https://example.com/";
const ROUTER: &str = "import Router from 'vue-router'\nnew Router({ routes })\n";

fn project() -> Folder {
    Folder::with(&[
        ("index.html", "<html><head>\n<script src=router.js></script></head>\n<a href='#/cart'>Cart</a>\n"),
        ("router.js", ROUTER),
        (".htaccess", "Options -Indexes\n"),
        (".gitignore", "built\n"),
        ("built/a.html", "<a href='#/a'>"),
        ("node_modules/a/a.html", "<a href='#/a'>"),
        ("lib.min.js", "open('#/a')"),
    ])
}

#[test]
fn the_diff_is_what_write_does_and_check_fails_until_then() {
    let (patched, written) = (project(), project());
    let shown = patched.sh(MIGRATE);
    assert_eq!((shown.code, patched.read("router.js")), (0, ROUTER.into()));
    assert!(shown.err.contains("Read 3 files and skipped 2 (1 not source, 1 minified)."), "{}", shown.err);
    assert_eq!(patched.sh(&format!("{MIGRATE} --check")).code, 1);
    assert_eq!(patched.sh_with_input("patch -p0", &shown.out).code, 0);

    assert_eq!(written.sh(&format!("{MIGRATE} --write")).code, 0);
    for name in ["index.html", "router.js", "redirect.js", ".htaccess"] {
        assert_eq!(patched.read(name), written.read(name));
    }
    assert!(written.read(".htaccess").starts_with("Options -Indexes\n\n"));
    assert_eq!(
        written.read("built/a.html") + &written.read("node_modules/a/a.html"),
        "<a href='#/a'>".repeat(2)
    );
    for again in ["--check", "--write", "--write --server apache"] {
        let run = written.sh(&format!("{MIGRATE} {again}"));
        assert_eq!((run.code, &*run.out), (0, ""), "{again}");
    }
}

#[test]
fn a_run_that_stopped_anywhere_is_finished_by_the_next() {
    let whole = project();
    let edits = whole.sh(&format!("{MIGRATE} --write --format json")).json()["edits"].clone();
    let mut order: Vec<_> =
        edits.as_array().unwrap().iter().map(|edit| edit["file"].as_str().unwrap()).collect();
    order.dedup();
    assert_eq!(order.last(), Some(&"router.js"));
    for done in 1..order.len() {
        let stopped = project();
        order[..done].iter().for_each(|name| stopped.write(name, whole.read(name)));
        stopped.sh(&format!("{MIGRATE} --write"));
        order.iter().for_each(|name| assert_eq!(stopped.read(name), whole.read(name), "{name} after {done}"));
    }
}

#[test]
fn json_and_sarif_name_each_place() {
    let folder = Folder::with(&[("app/a.js", "\nopen('#/a')\nshow(location.hash)\n")]);
    let json = folder.sh(&format!("{MIGRATE} app --format json")).json();
    assert_eq!(json["version"], 1);
    assert_eq!(
        json["edits"],
        json!([{ "file": "app/a.js", "line": 2, "kind": "address", "old": "#/a", "new": "/a" }])
    );
    let chore = &json["byHand"][1];
    assert_eq!(
        [&chore["file"], &chore["line"], &chore["kind"]],
        [&json!("app/a.js"), &json!(3), &json!("hash-code")]
    );
    assert!(chore["reason"].as_str().unwrap().contains("location.pathname"));

    let sarif = folder.sh(&format!("{MIGRATE} --check --format sarif"));
    let result = &sarif.json()["runs"][0]["results"][1];
    assert_eq!(
        (sarif.code, &result["ruleId"], &result["level"]),
        (1, &json!("migrate-address"), &json!("error"))
    );
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 2);
}

#[test]
fn an_existing_vercel_config_gains_the_rewrites() {
    let folder = project();
    folder.write("vercel.json", "{\n  \"cleanUrls\": false\n}\n");
    folder.sh(&format!("{MIGRATE} --server vercel --write"));
    let config: serde_json::Value = serde_json::from_str(&folder.read("vercel.json")).unwrap();
    assert_eq!((&config["cleanUrls"], config["rewrites"].is_array()), (&json!(false), true));
    assert_eq!(folder.sh(&format!("{MIGRATE} --server vercel")).out, "");
}

#[test]
fn one_read_only_file_stops_every_write() {
    let folder = project();
    let run = folder.sh(&format!("chmod a-w router.js && {MIGRATE} --write"));
    assert_eq!(run.code, 2);
    assert!(run.err.contains("Nothing was changed, as router.js"), "{}", run.err);
    assert!(!folder.path("redirect.js").exists() && folder.read("index.html").contains("#/cart"));
}

#[test]
fn legacy_bytes_stay_and_links_out_of_the_project_are_not_followed() {
    let folder = Folder::with(&[("outside/a.html", "<a href='#/a'>")]);
    folder.write("app/a.html", b"<a href='#/caf\xe9'>\x81\xff</a>");
    folder.write("app/a.js", "open('#/a', '\0')");
    folder.sh(&format!("ln -s ../outside app/shared && {MIGRATE} app --write"));
    assert_eq!(fs::read(folder.path("app/a.html")).unwrap(), b"<a href='/caf\xe9'>\x81\xff</a>");
    assert_eq!(folder.read("app/a.js"), "open('/a', '\0')");
    assert_eq!(folder.read("outside/a.html"), "<a href='#/a'>");
}

#[test]
fn a_file_past_a_limit_is_listed_and_is_no_pass() {
    let deep = format!("open('#/a');{}", "(\n".repeat(500_000));
    let chain = format!("remember('#/a');x ={}", "!a +\n".repeat(50_000) + &"!\n".repeat(100_000) + "a");
    for (text, said) in
        [(" ".repeat(FILE_BYTES + 1), "limit of 4 MB"), (deep, "does not parse"), (chain, "may be a route")]
    {
        let folder = Folder::with(&[("a.js", &text), ("b.js", "")]);
        let run = folder.sh(&format!("{MIGRATE} --check"));
        assert!(run.code == 1 && run.err.contains(said), "{}", run.err);
        assert_eq!(folder.sh(&format!("{MIGRATE} --check --exclude a.js")).code, 0);
    }
}

#[test]
fn a_listed_line_is_where_the_code_is_when_the_command_ends() {
    let folder = project();
    folder.write("router.js", "new VueRouter({\n  routes,\n})\nshow(location.hash)\n");
    assert!(folder.sh(MIGRATE).err.contains("router.js:4  location.hash"));
    assert!(folder.sh(&format!("{MIGRATE} --write")).err.contains("router.js:5  location.hash"));
}

#[test]
fn links_wait_for_an_unknown_router_until_it_is_said_to_be_switched() {
    for router in ["Spine.Route.setup()", "require('director')"] {
        let folder = project();
        folder.write("router.js", router);
        assert!(folder.sh(&format!("{MIGRATE} --write --server apache")).err.contains("--switched"));
        assert!(folder.read("index.html").contains("'#/cart'") && !folder.path("redirect.js").exists());
        assert_eq!(folder.sh(&format!("{MIGRATE} --check")).code, 1);

        folder.sh(&format!("{MIGRATE} --write --switched"));
        assert!(folder.read("index.html").contains("'/cart'") && folder.path("redirect.js").exists());
        assert_eq!(folder.sh(&format!("{MIGRATE} --check --switched")).code, 0);
    }
}

#[test]
fn size_and_long_lines_tell_a_bundle_but_not_an_inline_image() {
    let link = "open('#/a');";
    let folder = Folder::with(&[
        ("logo.js", &format!("{link} const path = '{}';", "M1 2 ".repeat(1_000))),
        ("packed.js", &format!("{link}{}", "a(b);".repeat(1_000))),
        ("joined.js", &format!("{link}{}", "a(b);\n".repeat(20_000))),
    ]);
    let json = folder.sh(&format!("{MIGRATE} --switched --format json")).json();
    let files = |list: &str| {
        let addresses = json[list].as_array().unwrap().iter().filter(|item| item["kind"] == "address");
        addresses.map(|item| item["file"].as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!((files("edits"), files("byHand")), (vec!["logo.js"], vec!["joined.js"]));
    assert_eq!(json["filesSkipped"], json!({ "minified": 1 }));
}
