//! Sentences that several views share.

pub const WHY: &str = "A browser never sends what follows “#”, so to servers, crawlers’ link graphs and many \
                       share previews, all of these links lead to one page.";

pub const DEPLOY_FIRST: &str = "The router and the server must answer real paths before these links go live.";

/// `1 link`, `2 links`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// The first few of a list: `a, b, c, d, e and 20 more`.
pub fn some_of(mut items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 5;
    let shown = items.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match items.len() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `2027-01-02T13:05:09.120Z` as `2027-01-02 at 13:05 UTC`. Any other form stays as it is.
pub fn moment(date: &str) -> String {
    match date.strip_suffix('Z').and_then(|date| date.get(..16)?.split_once('T')) {
        Some((day, time)) => format!("{day} at {time} UTC"),
        None => date.into(),
    }
}

/// Whether `list`, which has a space between its words, has `word` in any letter case.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    let is_whole = |at: usize| {
        let edges = [at.wrapping_sub(1), at + word.len()].map(|edge| list.as_bytes().get(edge));
        edges.iter().all(|edge| matches!(edge, None | Some(b' ')))
            && list.get(at..at + word.len()).is_some_and(|known| known.eq_ignore_ascii_case(word))
    };
    word.bytes().next().filter(|_| !word.contains(' ')).is_some_and(|first| {
        memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), list.as_bytes())
            .any(is_whole)
    })
}

/// The name that a class, kind, verdict or the like has in the JSON report.
pub fn name_of(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default().trim_matches('"').into()
}
