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
fn what_html_alone_cannot_show_is_unknown() {
    let script = "<script src=app.js></script>";
    for (name, text, code, said) in [
        ("a.html", format!("<div id=app></div>{script}"), 2, "scripts may add some"),
        (
            "a.html",
            format!("<a href=#main>Skip</a><a href=https://other.test/>Update</a>{script}"),
            2,
            "live page",
        ),
        ("a.html", format!("{GOOD}{script}"), 0, "pass"),
        ("a.html", format!("<p>{}{script}", "word ".repeat(30)), 0, "scripts may add some"),
        ("a.html", "<p>Thanks<script type=application/ld+json>{}</script>".into(), 0, "pass"),
        ("help.md", "`[a](#!/a)` and [the cart](#!/cart).".into(), 1, "help.md:1:28"),
        ("help.md", "`[a](#!/a)`".into(), 0, "pass"),
        ("a.jsx", "const = <a href='/a' />".into(), 2, "were not read"),
        ("notes", "See /#!/cart".into(), 2, "were not read"),
    ] {
        let run = Folder::with(&[(name, &text)]).sh(&format!("unbang check {name} {URL}"));
        assert!(run.code == code && run.out.contains(said), "{text}: {}", run.out);
    }
}

#[test]
fn a_denied_notice_fails_the_run() {
    let folder = Folder::with(&[("a.html", "<a href='#/a'>A</a>")]);
    let run = |options: &str| folder.sh(&format!("unbang check a.html {options}"));
    assert_eq!(run("--deny meta-fragment").code, 0);
    let denied = run("--deny meta-fragment --deny hash-route-links --format sarif");
    assert!(denied.code == 1 && denied.err.contains("hash-route-links is denied"), "{}", denied.err);
    assert_eq!(denied.json()["runs"][0]["results"][0]["level"], "error");
    let unknown = run("--deny hash-routes");
    assert!(unknown.code == 2 && unknown.err.contains("scripted-hash-bang"), "{}", unknown.err);
}

#[test]
fn sarif_keeps_to_what_github_takes() {
    let markup = "<a href='#/b'></a>".repeat(25_002) + "<a href='#!/{{id}}/{0}'></a>";
    let log = Folder::with(&[("a.html", &markup)]).sh("unbang check a.html --format sarif").json();
    let (results, invocation) =
        (log["runs"][0]["results"].as_array().unwrap(), &log["runs"][0]["invocations"][0]);
    assert_eq!(results.len(), 25_000);
    assert!(results[0]["message"]["text"].as_str().unwrap().contains("#!/{{{{id}}}}/{{0}}"));
    assert!(invocation["toolExecutionNotifications"].to_string().contains("leaves out 3 more results"));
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
    let folder = Folder::with(&[("a.html", "<a href='#!/\x1b[2J\u{9b}2J'>\x1b]0;x\x07</a>")]);
    for format in ["text", "csv", "markdown", "json", "sarif"] {
        let run =
            folder.sh(&format!("NO_COLOR=1 script -qec 'unbang check a.html --format {format}' /dev/null"));
        assert!(run.code == 1 && !run.out.contains(['\x1b', '\x07', '\u{9b}']), "{}", run.out);
    }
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
