//! What a rendered page may send. A route can act on load, so nothing that could change data goes out unasked.

use serde_json::Value;

/// `body` is empty where it is not text.
pub fn may_send(method: &str, body: &str, allows_posts: bool) -> bool {
    match &*method.to_ascii_uppercase() {
        "GET" | "HEAD" | "OPTIONS" => true,
        "POST" => allows_posts || is_graphql_query(body),
        _ => false,
    }
}

fn is_graphql_query(body: &str) -> bool {
    let is_known = |key: &String| ["query", "variables", "operationName", "extensions"].contains(&&**key);
    let is_query = |request: &Value| {
        request.as_object().is_some_and(|fields| fields.keys().all(is_known))
            && request["query"].as_str().is_some_and(holds_only_queries)
    };
    match serde_json::from_str(body) {
        Ok(Value::Array(batch)) => !batch.is_empty() && batch.iter().all(is_query),
        Ok(request) => is_query(&request),
        Err(_) => holds_only_queries(body) && body.trim_start().starts_with("query"),
    }
}

/// Whether each definition in a GraphQL document is a query or a fragment.
fn holds_only_queries(document: &str) -> bool {
    let (mut rest, mut depth, mut definitions, mut is_between) = (document, 0_u32, 0, true);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '"' => match string_length(rest) {
                Some(length) => length,
                None => return false,
            },
            _ if first.is_whitespace() || first == ',' => first.len_utf8(),
            _ => {
                let is_break = |c: char| !c.is_ascii_alphanumeric() && c != '_';
                let token = &rest[..rest.find(is_break).unwrap_or(rest.len()).max(first.len_utf8())];
                if std::mem::take(&mut is_between) && !matches!(token, "query" | "fragment" | "{") {
                    return false;
                }
                match token {
                    "{" | "(" => depth += 1,
                    "}" | ")" => depth = depth.saturating_sub(1),
                    _ => {}
                }
                is_between = token == "}" && depth == 0;
                definitions += u32::from(is_between);
                token.len()
            }
        };
        rest = &rest[length..];
    }
    definitions > 0 && is_between
}

/// Of the quoted string that `text` starts with.
fn string_length(text: &str) -> Option<usize> {
    let (quote, escape): (&[u8], &[u8]) =
        if text.starts_with("\"\"\"") { (b"\"\"\"", b"\\\"\"\"") } else { (b"\"", b"\\") };
    let mut at = quote.len();
    loop {
        let rest = text.as_bytes().get(at..).filter(|rest| !rest.is_empty())?;
        if rest.starts_with(quote) {
            return Some(at + quote.len());
        }
        at += if rest.starts_with(escape) { escape.len().max(2) } else { 1 };
    }
}
