//! Hash routing in a project's source files, and the edits that end it.

use std::ops::Range;

use encoding_rs::UTF_8;
use pulldown_cmark::{Event, Parser, Tag};
use url::Url;

use crate::address::{Confidence, Context, PageClues, Resolver, from_path, suggest};

/// Each Markdown link to a route of the app at `app`, with its real address.
pub fn markdown_links(text: &str, app: &Url) -> Vec<(Range<usize>, String)> {
    let (resolver, clues) = (Resolver::new(app.clone(), app.clone(), UTF_8), PageClues::default());
    let context = Context::new(app, &resolver, &clues);
    let mut classes = Resolver::new(app.clone(), app.clone(), UTF_8);
    let links = Parser::new(text).into_offset_iter().filter_map(|(event, range)| {
        let Event::Start(Tag::Link { dest_url, .. }) = event else { return None };
        classes.classify(&dest_url).needs_attention().then_some(())?;
        let (real, _) = suggest(&dest_url, &context)?.real.filter(|(_, sure)| *sure >= Confidence::Likely)?;
        let start = range.start + text[range].rfind(&*dest_url)?;
        let real = if dest_url.contains("://") { &real } else { from_path(&real) };
        Some((start..start + dest_url.len(), real.to_owned()))
    });
    links.collect()
}
