//! The report's contract, and page text staying text in each format.

mod support;

use support::{anchor, audit};
use unbang::formats::{csv, json, markdown};
use unbang::report::Report;

#[test]
fn the_published_schema_is_the_generated_one() {
    let generated = serde_json::to_string_pretty(&schemars::schema_for!(json::AdvisedReport)).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write("docs/report.schema.json", &generated).unwrap();
    }
    let published = std::fs::read_to_string("docs/report.schema.json").unwrap();
    assert!(published == generated, "run: UPDATE_SCHEMA=1 cargo test --test reports");
}

#[test]
fn a_saved_version_1_report_opens_whole() {
    let saved: serde_json::Value = serde_json::from_str(include_str!("fixtures/report-v1.json")).unwrap();
    let report: Report = serde_json::from_value(saved.clone()).unwrap();
    assert_eq!(serde_json::to_value(&report).unwrap(), saved);
}

#[test]
fn no_csv_cell_runs_as_a_formula() {
    let texts = ["=1+1", "+1", "-1", "@SUM(A1)", "a\",=1", "a;=1"];
    let markup: String = texts.iter().map(|text| format!("<a href='{text}\n#!/x'>{text}</a>")).collect();
    let file = csv::render(&Report::new(vec![audit(markup)]));
    let mut reader = ::csv::Reader::from_reader(file.strip_prefix('\u{feff}').unwrap().as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(rows.iter().map(|row| row[3].trim_start_matches('\'')).collect::<Vec<_>>(), texts);
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn markdown_keeps_page_text_inside_one_code_span() {
    let page = audit(anchor("#!/a|b`c\n<img src=x>") + "<a href='#!/b'>[x](javascript:1) @all</a>");
    let text = markdown::render(&Report::new(vec![page]));
    assert!(text.contains("\n| `` #!/a\\|b`c <img src=x> `` | `x` |"), "{text}");
    assert!(text.contains("| `[x](javascript:1) @all` |"), "{text}");
}

#[test]
fn markdown_has_a_table_for_each_class_whose_count_is_that_of_its_rows() {
    let hrefs = ["#!/a", "#!/a", "#!/b", "#/c", "?_escaped_fragment_=/d"];
    let text = markdown::render(&Report::new(vec![audit(hrefs.map(anchor).concat())]));
    let tables: Vec<_> = text.split("\n### ").skip(1).collect();
    assert_eq!(tables.len(), 3, "{text}");
    for (table, (mark, count)) in tables.iter().zip([("#!", 3), ("#/", 1), ("_escaped_fragment_", 1)]) {
        let rows = || table.lines().filter(|line| line.starts_with("| `"));
        let sum: u32 = rows().map(|row| row.split(" | ").nth(3).unwrap().parse::<u32>().unwrap()).sum();
        assert!(table.lines().next().unwrap().ends_with(&format!("({count})")) && sum == count, "{table}");
        assert!(rows().all(|row| row.contains(mark)), "{table}");
    }
    for term in ["**Certain**", "**Likely**", "**Live page only**"] {
        assert!(text.contains(term), "{term}");
    }
}

#[test]
fn markup_quotes_and_pipes_in_a_links_text_survive_csv_and_markdown() {
    let text = "<img src=x onerror=alert(1)>\"'|`=1+1";
    let report = Report::new(vec![audit(format!("<a href='#!/a'>{}</a>", text.replace('<', "&lt;")))]);
    assert!(csv::render(&report).contains(&text.replace('"', "\"\"")));
    assert!(markdown::render(&report).contains(&format!("`` {} ``", text.replace('|', "\\|"))));
}

#[test]
fn a_sites_exports_name_broken_links_with_their_sources_and_pass_no_route() {
    let route = |name: &str, dead| {
        serde_json::json!({"address": format!("/#/{name}"), "target": "/", "suggested": null, "verdict": "pass",
            "title": "", "links": [], "dead": dead})
    };
    let report: Report = serde_json::from_value(serde_json::json!({
        "version": 1, "verdict": "pass", "summary": "", "pages": [], "reach": {"screens": 2, "reachable": 1},
        "routes": [route("cart", false), route("gone", true)],
        "brokenLinks": [{"address": "/#/gone", "from": ["/", "/#/cart"]}],
    }))
    .unwrap();
    let text = markdown::render(&report);
    for part in
        ["1 link is broken.", "| Hidden from crawlers |", "| Dead route |", "screen. | `/`, `/#/cart` |"]
    {
        assert!(text.contains(part) && !text.contains("pass"), "{part} in {text}");
    }
    let rows = csv::render(&report);
    assert_eq!(rows.matches("\"/#/gone\",\"\",\"\",\"broken\"").count(), 2, "{rows}");
}
