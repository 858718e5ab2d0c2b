//! Tokens in addresses. A fragment keeps one from the server, and a real path does not.

/// How the names of parameters that hold one end.
pub const TOKEN_NAMES: [&str; 6] = ["token", "secret", "password", "jwt", "apikey", "api_key"];

/// Whether `route` has a parameter like `access_token=`.
pub fn names_a_token(route: &str) -> bool {
    route.match_indices('=').any(|(at, _)| {
        let name = &route.as_bytes()[..at];
        TOKEN_NAMES
            .iter()
            .any(|known| name[at.saturating_sub(known.len())..].eq_ignore_ascii_case(known.as_bytes()))
    })
}
