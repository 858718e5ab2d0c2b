//! When a page has settled, and what it may send.

use unbang::Url;
use unbang::engine::credentials::Credentials;
use unbang::engine::rendering::RequestEnd;
use unbang::engine::watch::{Activity, Move, OpenRequest, RenderRules, Timer, Write};
use unbang::engine::writes::may_send;

use crate::fake::{ORIGIN, page, rendered};

fn rules() -> RenderRules {
    RenderRules::new(&Url::parse(ORIGIN).unwrap(), false)
}

fn calm(text: &str) -> Activity {
    Activity { is_loaded: true, quiet_ms: 100.0, text: Some(text.into()), ..Activity::default() }
}

fn waiting_for(address: &str, age_ms: f64, text: &str) -> Activity {
    Activity {
        requests: vec![OpenRequest {
            url: format!("{ORIGIN}{address}"),
            age_ms,
            repeats: 1,
            is_navigation: false,
        }],
        ..calm(text)
    }
}

fn timer(left_ms: f64) -> Timer {
    Timer { delay_ms: left_ms, left_ms, depth: 0, repeats: false }
}

/// Looks every 100 ms.
fn read_after(rules: &RenderRules, activity: impl Fn(f64) -> Activity) -> u32 {
    let mut watch = rules.watch(None, 0.0);
    (0..)
        .step_by(100)
        .find(|&now| watch.next(Some(activity(now.into())), 1, now.into()) == Move::Read)
        .unwrap()
}

#[test]
fn a_page_is_read_once_its_data_has_come() {
    assert_eq!(
        read_after(&rules(), |now| if now < 900.0 { waiting_for("/api", now, "Menu") } else { calm("All") }),
        900
    );
    assert_eq!(
        read_after(&rules(), |now| Activity {
            timers: Vec::from_iter((now < 1200.0).then(|| timer(1200.0 - now))),
            has_unseen_work: true,
            quiet_ms: 500.0,
            ..calm("Menu")
        }),
        1200
    );
    assert_eq!(
        read_after(&rules(), |now| if now < 9000.0 {
            waiting_for("/api", now, "Loading…")
        } else {
            calm("All")
        }),
        9000
    );
    assert_eq!(read_after(&rules(), |_| Activity { quiet_ms: 0.0, ..calm("A clock") }), 3100);
    assert_eq!(read_after(&rules(), |now| waiting_for("/api", now, "")), 15_000);
}

#[test]
fn a_long_poll_is_waited_for_once_at_most() {
    let rules = rules();
    assert_eq!(read_after(&rules, |now| waiting_for("/socket.io/?t=1", now, "Chat")), 400);
    assert_eq!(read_after(&rules, |now| waiting_for("/db?feed=longpoll", now, "Chat")), 400);
    assert_eq!(read_after(&rules, |now| waiting_for("/news?since=1", now, "Chat")), 4100);
    assert_eq!(read_after(&rules, |now| waiting_for("/news?since=2", now, "Chat")), 400);
}

#[test]
fn an_address_that_answers_is_no_long_poll_whatever_its_name_or_its_past() {
    let rules = rules();
    assert_eq!(read_after(&rules, |now| waiting_for("/items", now, "Menu")), 4100);
    for address in ["/items", "/poll/7"] {
        let answered = page("All").asking("GET", address, RequestEnd::Status(200));
        rules.watch(None, 0.0).finish(rendered(&Url::parse(ORIGIN).unwrap(), answered)).unwrap();
        let slow = |now| if now < 900.0 { waiting_for(address, now, "Menu") } else { calm("All") };
        assert_eq!(read_after(&rules, slow), 900);
    }
}

#[test]
fn an_empty_mount_waits_for_its_data_however_slow() {
    let waiting = |now| Activity { has_empty_mount: true, ..waiting_for("/api", now, "Menu and footer") };
    assert_eq!(read_after(&rules(), |now| if now < 9000.0 { waiting(now) } else { calm("All") }), 9000);
}

#[test]
fn the_clock_is_put_forward_only_for_a_page_that_waits_for_nothing_else() {
    let skip_ms = |activity| match rules().watch(None, 0.0).next(
        Some(Activity { timers: vec![timer(2000.0)], ..activity }),
        1,
        0.0,
    ) {
        Move::Look { orders, .. } => orders.skip_ms,
        other => panic!("{other:?}"),
    };
    assert_eq!(skip_ms(calm("Menu")), 2000);
    assert_eq!(skip_ms(Activity { quiet_ms: 5.0, ..calm("Menu") }), 0);
    assert_eq!(skip_ms(Activity { has_unseen_work: true, ..calm("Menu") }), 0);
    assert_eq!(skip_ms(waiting_for("/api", 10.0, "Menu")), 0);
    assert_eq!(skip_ms(waiting_for("/socket.io/", 900.0, "Menu")), 0);
}

#[test]
fn clocks_animations_and_long_time_outs_are_not_waited_for() {
    let timers =
        vec![timer(5000.0), Timer { repeats: true, ..timer(100.0) }, Timer { depth: 8, ..timer(16.0) }];
    // One more look, after the animation has been skipped.
    assert_eq!(read_after(&rules(), |_| Activity { timers: timers.clone(), ..calm("All") }), 100);
}

#[test]
fn a_slow_file_is_no_long_poll() {
    let activity = |now| if now < 6000.0 { waiting_for("/guide.md", now, "Menu") } else { calm("All") };
    assert_eq!(read_after(&rules(), activity), 6000);
}

#[test]
fn only_reads_go_out_unless_posts_are_allowed() {
    let graphql = |query: &str| serde_json::json!({ "query": query }).to_string();
    let queries = [
        "{ a }",
        "query Q($a: In = {b: \"}\"}) { c(d: \"\"\" } mutation { \"\"\") { ...F } } fragment F on T { e }",
        "# mutation\nquery { mutation }",
    ];
    for query in queries {
        assert!(may_send("POST", &graphql(query), false), "{query}");
        assert!(may_send("POST", &format!("[{}]", graphql(query)), false));
        assert!(!may_send("PUT", &graphql(query), true));
    }
    for other in [
        "mutation { a }",
        "query Q { a } mutation M { b }",
        "subscription { a }",
        "DELETE FROM items",
        "",
        "{ \"a }",
    ] {
        assert!(!may_send("POST", &graphql(other), false), "{other}");
    }
    for body in [
        "",
        "[]",
        "{\"id\":7}",
        "query=1",
        r#"{"query":"{shoes}","save":true}"#,
        &format!("[{},{}]", graphql("{ a }"), graphql("mutation { b }")),
    ] {
        assert!(!may_send("POST", body, false) && may_send("POST", body, true), "{body}");
    }

    let write = |id, method: &str, url: &str| Write {
        id,
        method: method.into(),
        url: format!("{ORIGIN}{url}"),
        body: String::new(),
        is_image: method == "GET",
    };
    let writes = vec![
        write(1, "POST", "/search"),
        write(2, "DELETE", "/items/7"),
        write(3, "POST", "/g/collect"),
        write(4, "GET", "/__utm.gif?page=1"),
        write(5, "GET", "/track/7.jpg?v=2"),
    ];
    let mut watch = RenderRules::new(&Url::parse(ORIGIN).unwrap(), true).watch(None, 0.0);
    let Move::Look { orders, .. } = watch.next(Some(Activity { writes, ..calm("Menu") }), 1, 0.0) else {
        panic!()
    };
    assert_eq!((orders.release, orders.refuse), (vec![1, 5], vec![2, 3, 4]));
    assert_eq!(orders.posts_to, [format!("{ORIGIN}/search")]);
}

#[test]
fn credentials_go_to_one_origin() {
    let url = |text| Url::parse(text).unwrap();
    let mut credentials = Credentials::new(&url("https://example.com/app/"));
    credentials.add_password("Aladdin", "open sesame");
    assert_eq!(
        credentials.headers_for(&url("https://example.com/a"))[0].1,
        "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="
    );
    for other in
        ["http://example.com/", "https://www.example.com/", "https://example.com:444/", "https://other.test/"]
    {
        assert_eq!(credentials.headers_for(&url(other)), []);
    }
}

#[test]
fn a_scripts_animation_is_brought_to_its_end_once() {
    let mut watch = rules().watch(None, 0.0);
    let sliding = || Some(Activity { timers: vec![Timer { repeats: true, ..timer(13.0) }], ..calm("Menu") });
    let Move::Look { orders, .. } = watch.next(sliding(), 1, 0.0) else { panic!("it was read mid-slide") };
    assert_eq!((orders.skip_ms, watch.next(sliding(), 1, 10.0)), (1500, Move::Read));
}
