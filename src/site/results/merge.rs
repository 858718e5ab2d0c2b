//! A page as served, joined with the screens that were rendered from it.

use foldhash::HashMap;

use crate::report::{Finding, Link, Page, Severity};
use crate::wording::count;

const SAMPLES: usize = 5;

/// A link on many screens is one link: its `rendered` count is the largest on any of them.
pub fn merge(page: &mut Page, screens: &[&Page]) {
    let key = |link: &Link| {
        format!("{:?}", (&link.frame, link.value.as_ref().unwrap_or(&link.href), link.button_text()))
    };
    let mut places: HashMap<String, usize> = page.links.iter().map(key).zip(0..).collect();
    for screen in screens {
        for link in &screen.links {
            let place = *places.entry(key(link)).or_insert(page.links.len());
            match page.links.get_mut(place) {
                Some(known) => known.rendered = known.rendered.max(link.rendered),
                None => page.links.push(link.clone()),
            }
        }
        for (class, count) in &screen.counts {
            let known = page.counts.entry(*class).or_default();
            *known = *count.max(known);
        }
        for finding in &screen.findings {
            match page.findings.iter_mut().find(|known| known.rule == finding.rule) {
                Some(known) => {
                    (known.count, known.rendered) =
                        (known.count.max(finding.count), known.rendered.max(finding.rendered))
                }
                None if finding.severity == Severity::Standard => page.findings.insert(0, finding.clone()),
                None => page.findings.push(finding.clone()),
            }
        }
        for note in &screen.not_checked {
            if !page.not_checked.contains(note) {
                page.not_checked.push(note.clone());
            }
        }
        if page.title.is_empty() {
            page.title.clone_from(&screen.title);
        }
        page.root = page.root.take().or_else(|| screen.root.clone());
        page.app = page.app.take().or_else(|| screen.app.clone());
    }
    for finding in &mut page.findings {
        let Some(class) = finding.class else { continue };
        recount(finding, &page.links);
        page.counts.insert(class, finding.count);
    }
    page.source.rendered = true;
    let screens = count(screens.len() as u64, "rendering");
    page.source.description = match page.source.served {
        Some(_) => format!("Checked the served HTML and {screens} of it and its routes."),
        None => {
            format!("Checked {screens} of it and its routes, in your session. A guest does not get its HTML.")
        }
    };
}

fn recount(finding: &mut Finding, links: &[Link]) {
    (finding.count, finding.rendered) = (0, 0);
    for link in links.iter().filter(|link| Some(link.class) == finding.class) {
        finding.count += link.count();
        finding.rendered += link.rendered;
        if finding.samples.len() < SAMPLES && !finding.samples.contains(&link.href) {
            finding.samples.push(link.href.clone());
        }
    }
}
