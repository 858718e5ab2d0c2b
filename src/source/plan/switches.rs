//! The router table's switches, run on one file.

use super::Project;
use crate::routers::{Mode, Obstacle, Router, SWITCHES, Switch, Switching};
use crate::source::extract::Extract;
use crate::source::language::{file_name, is_test};
use crate::source::text::LineIndex;

/// Runs the switch of each router that the file names, but for those that a comment silences.
pub fn each_switch(
    project: &Project<'_>,
    name: &str,
    root: &str,
    extract: &Extract<'_>,
    mut take: impl FnMut(Router, Switching<'_>),
) {
    let version = |package: &str| {
        let version = project.dependency(name, package)?;
        version
            .rsplit('@')
            .next()?
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|number| number.parse().ok())
    };
    // A test renders at the top of a simulated site.
    let root = if is_test(name) { "/" } else { root };
    let lines = LineIndex::new(extract.text);
    for (router, switch) in &SWITCHES {
        let mut switching = Switching::new(root, name, &version);
        if switch.is_config(file_name(name)) || switch.triggers.iter().any(|word| extract.text.contains(word))
        {
            extract.scripts.iter().for_each(|(script, _)| (switch.edit)(script, &mut switching));
        }
        read_unparsed(switch, extract, &mut switching);
        let places = switching.patches.iter().map(|patch| patch.range.start);
        let is_silenced =
            places.chain(switching.obstacles.iter().map(|(at, _)| *at)).any(|at| lines.is_silenced(at));
        let is_used =
            switching.mode.is_some() || !switching.patches.is_empty() || !switching.routes.is_empty();
        if is_used && !is_silenced {
            take(*router, switching);
        }
    }
}

fn read_unparsed(switch: &Switch, extract: &Extract<'_>, switching: &mut Switching<'_>) {
    let mut signs = switch.unparsed_signs.iter().filter_map(|(sign, mode)| {
        extract.other_code.iter().find_map(|(start, code)| Some((start + code.find(sign)?, *mode)))
    });
    if let Some((at, mode)) = signs.next().filter(|_| switching.mode.is_none()) {
        switching.mode = Some(mode);
        let obstacle =
            if switch.triggers.is_empty() { Obstacle::NoSwitch } else { Obstacle::UnparsedLanguage };
        switching.obstacles.extend((mode != Mode::RealPaths).then_some((at, obstacle)));
    }
    // The script that does not parse may be the one with the router in it.
    let hides_router = |(range, _): &&(std::ops::Range<usize>, usize)| {
        switch.triggers.iter().any(|word| word.contains("Hash") && extract.text[range.clone()].contains(word))
    };
    if let Some((_, at)) = extract.broken.iter().find(hides_router) {
        switching.mode.get_or_insert(Mode::HashByDefault);
        switching.obstacles.push((*at, Obstacle::UnparsedLanguage));
    }
}
