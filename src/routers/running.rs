//! Asks a running page for its router and routes, and reads the answer.

use super::{ROUTERS, Router, SeenIn, Sign};
use crate::limits;
use crate::wording::name_of;

/// A script to evaluate in the page's own world. Its value is the text that [`Running::read`] takes.
pub fn probe_source() -> String {
    let probes = ROUTERS.iter().filter(|known| !known.probe.is_empty());
    let probes = probes.map(|known| format!("\"{}\"() {{ {} }},\n", name_of(known.router), known.probe));
    crate::template::fill(include_str!("probe.js"), &[("PROBES", &probes.collect::<String>())])
}

/// What a script in the page's own world found there. The page can make it say anything.
#[derive(Debug, Default)]
pub struct Running {
    pub signs: Vec<Sign>,
    /// In the map's own syntax, as `/phones/:id`.
    pub routes: Vec<String>,
}

impl Running {
    /// Takes one line a router, or a router's name, a space and one of its routes. Other lines are dropped.
    pub fn read(lines: &str) -> Self {
        let mut running = Self::default();
        for line in lines.lines().take(limits::ROUTES).filter(|line| line.len() <= limits::ADDRESS_BYTES) {
            let (name, route) = line.split_once(' ').unwrap_or((line, ""));
            let Some(router) = Router::named(name) else { continue };
            let sign = Sign { router, seen_in: SeenIn::RunningPage, module: None };
            running.signs.extend(Some(sign).filter(|sign| !running.signs.contains(sign)));
            running.routes.extend(pattern(&(router.known().read_route)(route)));
        }
        running
    }
}

/// A route with its router's own modifiers dropped. Catch-alls, and what is still not plain, give none.
fn pattern(route: &str) -> Option<String> {
    let mut pattern = String::new();
    for segment in route.strip_prefix('/')?.split('/') {
        pattern.push('/');
        if segment.starts_with('*') || segment.starts_with(':') && segment.contains(['*', '.']) {
            return (pattern != "/").then(|| pattern + "*");
        }
        let plain = if segment.starts_with(':') { segment.split(['(', '?', '+']).next()? } else { segment };
        if plain.contains(['(', ')', '?', '#', '*', '\\', '{']) {
            return None;
        }
        pattern += plain;
    }
    Some(pattern)
}
