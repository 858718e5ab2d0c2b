//! The rules of a robots.txt that apply to one agent, as RFC 9309 reads them.

use robotstxt::{RobotsParseHandler, parse_robotstxt};

/// The parser can cut a longer line inside a character, and panic.
const LINE_BYTES: usize = 16_000;

#[derive(Debug, Default)]
pub struct Robots {
    pub sitemaps: Vec<String>,
    agent: &'static str,
    for_anyone: Group,
    for_agent: Option<Group>,
    /// Whom the current group addresses: anyone, and the agent.
    audience: (bool, bool),
    is_past_agents: bool,
}

#[derive(Debug, Default)]
struct Group {
    /// Each pattern, and whether it allows.
    rules: Vec<(String, bool)>,
    delay_seconds: f64,
}

impl Robots {
    pub fn parse(text: &str) -> Self {
        Self::parse_for(text, "unbang")
    }

    pub fn parse_for(text: &str, agent: &'static str) -> Self {
        let lines: Vec<_> = text.split(['\n', '\r']).filter(|line| line.len() < LINE_BYTES).collect();
        let mut robots = Self { agent, ..Self::default() };
        parse_robotstxt(&lines.join("\n"), &mut robots);
        robots
    }

    /// The longest pattern that matches decides, and `Allow` wins a tie.
    pub fn allows(&self, path_and_query: &str) -> bool {
        let path = robotstxt::parser::escape_pattern(path_and_query);
        let matching = self.group().rules.iter().filter(|(pattern, _)| matches(pattern, &path));
        matching.map(|(pattern, allows)| (pattern.len(), *allows)).max().is_none_or(|(_, allows)| allows)
    }

    pub fn delay_seconds(&self) -> f64 {
        self.group().delay_seconds
    }

    fn group(&self) -> &Group {
        self.for_agent.as_ref().unwrap_or(&self.for_anyone)
    }

    fn change(&mut self, change: &dyn Fn(&mut Group)) {
        self.is_past_agents = true;
        if self.audience.0 {
            change(&mut self.for_anyone);
        }
        if self.audience.1 {
            change(self.for_agent.get_or_insert_default());
        }
    }

    fn add_rule(&mut self, pattern: &str, allows: bool) {
        self.change(&|group| group.rules.extend((!pattern.is_empty()).then(|| (pattern.into(), allows))));
    }
}

/// The crate's own matcher parses the file again for each address, and is slow on `*`.
fn matches(pattern: &str, path: &str) -> bool {
    let (pattern, is_anchored) = pattern.strip_suffix('$').map_or((pattern, false), |rest| (rest, true));
    let mut parts = pattern.split('*');
    let Some(mut rest) = path.strip_prefix(parts.next().unwrap_or_default()) else { return false };
    let Some(last) = parts.next_back() else { return !is_anchored || rest.is_empty() };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    if is_anchored { rest.ends_with(last) } else { rest.contains(last) }
}

impl RobotsParseHandler for Robots {
    fn handle_robots_start(&mut self) {}

    fn handle_robots_end(&mut self) {}

    fn handle_user_agent(&mut self, _: u32, agent: &str) {
        if std::mem::take(&mut self.is_past_agents) {
            self.audience = (false, false);
        }
        let name = agent.split(['/', ' ']).next().unwrap_or_default();
        self.audience.0 |= name == "*";
        if name.eq_ignore_ascii_case(self.agent) {
            // A group with no rules still applies, and allows everything.
            self.for_agent.get_or_insert_default();
            self.audience.1 = true;
        }
    }

    fn handle_allow(&mut self, _: u32, pattern: &str) {
        self.add_rule(pattern, true);
    }

    fn handle_disallow(&mut self, _: u32, pattern: &str) {
        self.add_rule(pattern, false);
    }

    fn handle_sitemap(&mut self, _: u32, address: &str) {
        self.sitemaps.push(address.into());
    }

    fn handle_unknown_action(&mut self, _: u32, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("crawl-delay")
            && let Ok(seconds) = serde_json::from_str(value)
        {
            self.change(&|group| group.delay_seconds = seconds);
        }
    }
}
