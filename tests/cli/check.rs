use crate::markup::utf16;
use crate::support::Folder;

const BAD: &str = "<!doctype html>\n<a href=\"#!/café\">Café</a>\n";
const GOOD: &str = "<!doctype html><a href=\"/a\">A</a>";
const URL: &str = "--url https://example.com/";

#[test]
fn text_shows_the_place_the_line_and_the_real_path() {
    let run = Folder::with(&[("a.html", BAD)]).sh(&format!("unbang check a.html {URL}"));
    let expected = " --> a.html:2:10\n  |\n2 | <a href=\"#!/café\">Café</a>\n  |          ^^^^^^^ /caf%C3%A9 (certain)\n";
    assert!(run.out.contains(expected) && run.out.ends_with("fail: 1 hash-bang link.\n"), "{}", run.out);
    assert_eq!((run.code, &*run.err), (1, ""));
}

#[test]
fn a_folder_gives_every_page_in_order_at_its_address() {
    let folder = Folder::with(&[
        ("d/z.html", GOOD),
        ("d/a b/é#.HTM", BAD),
        ("d/notes.txt", BAD),
        ("d/.well-known/x.html", GOOD),
    ]);
    let run = folder.sh("unbang check d --url https://example.com/shop --format json");
    let urls = [".well-known/x.html", "a%20b/%C3%A9%23.HTM", "z.html"]
        .map(|path| format!("https://example.com/shop/{path}"));
    assert_eq!(run.each_page("url"), urls);
    assert_eq!(run.each_page("verdict"), ["pass", "fail", "pass"]);
}

#[test]
fn exit_status_tells_pass_fail_and_trouble_apart() {
    let folder = Folder::with(&[("good.html", GOOD), ("bad.html", BAD), ("empty/a.txt", "")]);
    for (arguments, code) in [
        ("good.html", 0),
        ("bad.html", 1),
        ("empty", 2),
        ("-", 2),
        ("good.html missing.html", 2),
        ("good.html --url example.com", 2),
        ("good.html --format yaml", 2),
        ("", 2),
    ] {
        assert_eq!(folder.sh(&format!("unbang check {arguments}")).code, code, "{arguments}");
    }
}

#[test]
fn without_an_address_absolute_links_are_not_judged() {
    let folder = Folder::with(&[
        ("a.html", "<a href='https://example.com/#!/a'>"),
        ("b.html", "<a href='https://example.com/'>"),
        ("c.html", BAD),
    ]);
    let (marked, plain) = (folder.sh("unbang check a.html"), folder.sh("unbang check b.html"));
    assert_eq!((marked.code, plain.code), (2, 0));
    assert!(marked.out.contains("could not be judged") && plain.out.contains("could not be judged"));
    let relative = folder.sh("unbang check c.html --format json");
    assert_eq!(relative.json()["pages"][0]["links"][0]["suggested"], "/caf%C3%A9");
    assert!(!relative.out.contains("invalid"));
}

#[test]
fn an_empty_shell_points_to_the_extension() {
    let run =
        Folder::with(&[]).sh_with_input("unbang check -", "<div id=app></div><script src=app.js></script>");
    assert!(
        run.code == 0 && run.out.contains("scripts may add some") && run.out.contains("extension"),
        "{}",
        run.out
    );
}

#[test]
fn a_named_folder_is_read_even_if_git_ignores_it() {
    let folder = Folder::with(&[
        (".gitignore", "dist/\ndist/**\n"),
        ("dist/a.html", BAD),
        ("out/.gitignore", "*"),
        ("out/a.html", BAD),
        ("node_modules/a.html", BAD),
        ("src/a.html", GOOD),
        ("src/vendor/a.html", BAD),
    ]);
    let files = |arguments: &str| {
        folder.sh(&format!("git init -q; unbang check {arguments} --format json")).each_page("file")
    };
    assert_eq!(files("dist out"), ["dist/a.html", "out/a.html"]);
    assert_eq!(files("."), ["src/a.html", "src/vendor/a.html"]);
    for pattern in ["vendor", "vendor/", "'vendor/**'", "src/vendor", "./src/vendor/a.html"] {
        assert_eq!(files(&format!("src --exclude {pattern}")), ["src/a.html"], "{pattern}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_links() {
    let folder = Folder::with(&[
        ("clean.html", BAD),
        ("bom.html", &format!("\u{feff}{BAD}")),
        ("crlf.html", &BAD.replace('\n', "\r\n")),
    ]);
    folder.write("le.html", utf16(BAD, u16::to_le_bytes));
    folder.write("be.html", utf16(BAD, u16::to_be_bytes));
    for (name, meta, encoding) in [
        ("latin.html", "<meta charset=iso-8859-1>", encoding_rs::WINDOWS_1252),
        ("gbk.html", "<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=gb2312'>", encoding_rs::GBK),
    ] {
        folder.write(name, encoding.encode(&format!("{meta}{BAD}")).0);
    }
    let report = folder.sh(&format!("unbang check . {URL} --format json")).json();
    let pages = report["pages"].as_array().unwrap();
    assert_eq!(pages.len(), 7);
    for page in pages {
        let link = &page["links"][0];
        assert_eq!(
            [&link["href"], &link["text"], &link["suggested"]],
            ["#!/café", "Café", "https://example.com/caf%C3%A9"],
            "{page}"
        );
        assert_eq!(link["places"], serde_json::json!([{ "line": 2, "column": 10 }]));
    }
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_checked() {
    let folder = Folder::with(&[("good.html", GOOD), ("image.html", "GIF89a\0\0")]);
    let run = folder
        .sh("mkdir sub; ln -s .. sub/loop; ln -s gone dangling.html; ln -s gone logo.png; unbang check .");
    for line in [
        "image.html: This is binary",
        "sub/loop: This link leads back",
        "dangling.html: It could not be read",
        "3 of 4 pages",
    ] {
        assert!(run.out.contains(line), "{line} in {}", run.out);
    }
    assert_eq!(run.code, 2);
}

#[test]
fn page_text_cannot_command_the_terminal() {
    let run = Folder::with(&[("a.html", "<a href='#!/\x1b[2J'>\x1b]0;x\x07</a>")]).sh("unbang check a.html");
    assert!(run.code == 1 && !run.out.contains(['\x1b', '\x07']));
}

#[test]
fn colour_and_progress_need_a_terminal() {
    let folder = Folder::with(&[("a.html", BAD)]);
    let is_coloured = |setting: &str| {
        folder
            .sh(&format!("env -u NO_COLOR TERM=xterm {setting} script -qc 'unbang check a.html' /dev/null"))
            .out
            .contains('\x1b')
    };
    assert!(is_coloured("") && !is_coloured("NO_COLOR=1"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("a.html", &BAD.repeat(5000))]);
    for format in ["text", "json", "sarif"] {
        let run =
            folder.sh(&format!("unbang check a.html --format {format} | head -c 1; exit ${{PIPESTATUS[0]}}"));
        assert_eq!((run.code, &*run.err), (1, ""), "{format}");
    }
}
