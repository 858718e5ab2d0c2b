//! The `_escaped_fragment_` redirect for servers that run no script, where it is a chain of regexes.

use super::{AppLayout, lines};
use crate::map::pattern;

/// The characters that a config decodes in an `_escaped_fragment_`. The others may stay escaped.
pub const DECODED: &str = "/?=&#+:,@;~!*()-._%";

/// How one server's config writes a redirect.
pub struct RuleSyntax {
    /// Escapes plain text in a target.
    pub text: fn(&str) -> String,
    /// Names a capture by its position from 0.
    pub capture: fn(usize) -> String,
    /// Takes a route's regex and its target. An empty target is the page itself.
    pub rule: fn(&str, &str) -> String,
}

impl RuleSyntax {
    pub fn fill(&self, layout: &AppLayout<'_>, template: &str, more: &[(&str, &str)]) -> String {
        let rules = lines([layout.map.exceptions(), layout.map.patterns()].concat(), |(key, target)| {
            let target = pattern::fill(key, target.unwrap_or_default(), &self.text, &self.capture);
            (self.rule)(&pattern::regex(key), &target)
        });
        let codes: String = DECODED.chars().map(|c| format!("|{:02X}{c}", c as u8)).collect();
        let values = [
            ("RULES", &*rules),
            ("ROOT", &(self.text)(layout.root)),
            ("BARE_ROOT_REGEX", &pattern::literal(layout.root.trim_end_matches('/'))),
            ("CODES", &(self.text)(&codes)),
        ];
        layout.fill(template, &[&values, more].concat())
    }
}
