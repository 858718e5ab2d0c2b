//! What a screen has lost besides its text: images, style sheets, form fields, and the sight of a passage.

use foldhash::{HashMap, HashSet};

use crate::engine::content::{AssetKind, Content};
use crate::site::saved::Visit;
use crate::verify::Verify;
use crate::verify::baseline::content_of;
use crate::verify::difference::Difference;
use crate::verify::noise::{ChangingContent, images_of};
use crate::verify::place::{file_name, is_own, without_build_hash};
use crate::verify::plan::Case;

/// The least that any load of the screen had lost, as one may be read before its styles or a fade-in.
pub(super) fn in_every_load<'a, Loss>(case: &'a Case, lost: impl Fn(&'a Visit) -> Vec<Loss>) -> Vec<Loss> {
    let lines = |visit| content_of(visit).lines.len();
    let fullest = case.screen().map_or(0, lines);
    let loads = case.loads.iter().flatten().filter(|load| lines(load) * 2 >= fullest);
    loads.map(lost).min_by_key(Vec::len).unwrap_or_default()
}

impl Verify {
    /// `here` was seen to change on this screen.
    pub(super) fn lost_images(&self, old: &Visit, now: &Visit, here: &ChangingContent) -> Vec<String> {
        let (before, after) = (images_of(old), images_of(now));
        // One that only has a new address is judged with the files. Many may share a name, as in `/7/photo.jpg`.
        let mut fewer = HashMap::<_, isize>::default();
        for (side, change) in [(&before, 1), (&after, -1)] {
            side.iter().for_each(|image| *fewer.entry(file_name(image)).or_default() += change);
        }
        let gone = Difference::between(&before, &after, here, &self.changing).gone();
        let broken = content_of(old).assets.iter().filter(|asset| asset.has_failed && is_own(&asset.url));
        let broken: HashSet<_> = broken.map(|asset| without_build_hash(&asset.url)).collect();
        gone.into_iter()
            .filter(|image| fewer[file_name(image)] > 0 && !broken.contains(*image))
            .map(Into::into)
            .collect()
    }

    pub(super) fn lost_fields<'a>(
        &self,
        old: &'a Visit,
        now: &'a Visit,
        here: &ChangingContent,
    ) -> Vec<&'a str> {
        Difference::between(&content_of(old).fields, &content_of(now).fields, here, &self.changing).gone()
    }
}

/// Text that could be read, and now is there but cannot. Where other text has come into sight, it is a slide show.
pub(super) fn hidden_text<'a>(old: &Visit, now: &'a Visit) -> Vec<&'a str> {
    let (before, after) = (content_of(old), content_of(now));
    let [was_hidden, is_hidden] =
        [before, after].map(|content| content.invisible.iter().collect::<HashSet<_>>());
    if is_hidden.is_subset(&was_hidden) {
        return Vec::new();
    }
    // Styles may write a screen's text in capitals.
    let [old_text, text] = [before, after].map(|content| content.lines.join(" ").to_lowercase());
    let hidden = after.invisible.iter().filter(|passage| !was_hidden.contains(passage));
    let hidden: Vec<_> =
        hidden.filter(|passage| old_text.contains(&passage.to_lowercase())).map(String::as_str).collect();
    let shown = was_hidden.difference(&is_hidden).filter(|passage| text.contains(&passage.to_lowercase()));
    if hidden.len() > 2 * shown.count() { hidden } else { Vec::new() }
}

/// Only where none shows any more, as a slide show hides some in turn.
pub(super) fn hidden_images(old: &Visit, now: &Visit) -> Vec<String> {
    if content_of(old).shows_images && !content_of(now).shows_images { images_of(now) } else { Vec::new() }
}

/// A build may rename, join or inline style sheets, so one is lost only where the screen has fewer rules for it.
pub(super) fn lost_styles(old: &Visit, now: &Visit) -> Vec<String> {
    let (before, after) = (content_of(old), content_of(now));
    let total =
        |content: &Content| content.style_rules.iter().map(|(_, rules)| u64::from(*rules)).sum::<u64>();
    let fewer = total(before).saturating_sub(total(after));
    let kept: HashMap<_, _> =
        after.style_rules.iter().map(|(sheet, rules)| (without_build_hash(sheet), *rules)).collect();
    let emptied = before.style_rules.iter().filter_map(|(sheet, had)| {
        let has = kept.get(&without_build_hash(sheet));
        // Other sites' scripts add `<style>` elements as they please.
        let (name, enough) = if sheet.is_empty() {
            ("its <style> elements", total(before))
        } else {
            (&**sheet, (*had).into())
        };
        (u64::from(*has.unwrap_or(&0)) * 2 < u64::from(*had) && fewer * 2 >= enough).then(|| match has {
            Some(has) => format!("{name}, with {has} of {had} rules left"),
            None => name.into(),
        })
    });
    emptied.chain(lost_unread_sheets(before, after)).collect()
}

/// Those whose rules are unknown, such as another site's, count as lost only where there are fewer sheets.
fn lost_unread_sheets(before: &Content, after: &Content) -> Vec<String> {
    let [old, new] = [before, after].map(|content| {
        let sheets = content.assets.iter().filter(|asset| asset.kind == AssetKind::Style);
        // Another site's may be out of reach for the moment.
        let sheets = sheets.filter(|sheet| !sheet.has_failed || !is_own(&sheet.url));
        sheets.map(|sheet| &sheet.url).collect::<indexmap::IndexSet<_>>()
    });
    let read: HashSet<_> = before.style_rules.iter().map(|(sheet, _)| sheet).collect();
    let lost = old.difference(&new).filter(|sheet| new.len() < old.len() && !read.contains(*sheet));
    lost.map(|sheet| sheet.to_string()).collect()
}
