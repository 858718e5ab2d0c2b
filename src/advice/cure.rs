//! The steps that mend what was found.

use super::Situation;
use super::tally::LinkTotals;

const MIGRATION: [&str; 4] = [
    "Switch the app’s router to real paths, like /products, with the History API.",
    "Have the server answer each path.",
    "Update the links.",
    "Redirect old addresses with a script. A 301 cannot, as the server never sees what follows “#”.",
];

const PANELS_TO_PAGES: [&str; 4] = [
    "Decide which panels should be found on their own. The rest can stay as they are.",
    "Move each of those into a page with its own address and title.",
    "Link to the new pages, and keep the template’s script from taking over those links.",
    "Redirect the old addresses with a script. A 301 cannot, as the server never sees what follows “#”.",
];

const FIND_SCREENS: &str = "Audit the whole site, to list the screens that have no address of their own.";
const SCRIPTED: &str =
    "Make each element that opens a screen a link with an href. Its click handler can stay.";
const BUTTONS: &str =
    "Use <button type=\"button\"> for each link that only runs a script, and keep its click handler.";
const WIDGETS: &str = "Point each widget’s link at the picture or section itself, or use a <button>. In a \
                       lightbox, turn deep linking off.";
const NEEDLESS_MARKS: &str = "Drop the “#!” or “#/” from each link that works without it.";
const LEFTOVERS: &str = "Put the real path in place of each old address, and redirect the old one to it.";
const BROKEN: &str = "Correct or remove each link that leads to nothing.";

pub(super) fn steps(situation: Situation, totals: &LinkTotals) -> Vec<&'static str> {
    let mut steps = match situation {
        Situation::OutOfReach | Situation::Panels if totals.are_mostly_panels() => PANELS_TO_PAGES.into(),
        Situation::OutOfReach | Situation::HashBangRoutes | Situation::HashRoutes => MIGRATION.into(),
        Situation::HiddenScreen | Situation::FirstScreen | Situation::TemplateRoutes => {
            [&[FIND_SCREENS][..], &MIGRATION].concat()
        }
        Situation::ScriptedRoutes => [&[SCRIPTED][..], &MIGRATION].concat(),
        _ => Vec::new(),
    };
    let small_changes = [
        (totals.buttons > 0, BUTTONS),
        (totals.widgets > 0, WIDGETS),
        (totals.needless_marks > 0, NEEDLESS_MARKS),
        (totals.escaped > 0 || situation == Situation::Leftovers, LEFTOVERS),
        (totals.broken > 0, BROKEN),
    ];
    steps.extend(small_changes.into_iter().filter_map(|(is_needed, step)| is_needed.then_some(step)));
    steps
}
