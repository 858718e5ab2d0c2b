//! One named file, for `check` and `fix`, which know nothing of the project around it.

use std::ops::Range;

use url::Url;

use super::Project;
use super::examine::Examiner;
use super::routing::Routing;
use crate::address::Kind;
use crate::map::RouteMap;
use crate::rewrite::{Correction, Left};
use crate::source::addresses::{AddressSearch, AppAddress, BareRoutes};
use crate::source::extract::{Extract, with_stack};
use crate::source::text::LineIndex;
use crate::source::{Language, STACK_BYTES, Topic};

pub struct SourceFile<'a> {
    /// Without its folder.
    pub name: &'a str,
    /// Where the app is served.
    pub url: &'a Url,
}

impl SourceFile<'_> {
    /// The hash addresses in `text`, in order, each with its range and as an href. `None` if the file's
    /// language is not known, or some of it does not parse.
    pub fn addresses(&self, text: &str) -> Option<Vec<(Range<usize>, String)>> {
        let language = Language::of(self.name).ok()?;
        let search = || {
            let (app, extract, lines) =
                (AppAddress::new(self.url, None), Extract::new(text, language), LineIndex::new(text));
            let no_routes = BareRoutes::default();
            let mut search = AddressSearch::new(&app, &extract, self.name, &no_routes);
            search.run();
            search.hrefs.retain(|(range, _)| !lines.is_silenced(range.start));
            search.hrefs.sort_by_key(|(range, _)| range.start);
            extract.broken.is_empty().then_some(search.hrefs)
        };
        with_stack(STACK_BYTES, search)?
    }

    pub fn correction(&self, bytes: &[u8], map: Option<&RouteMap>) -> Option<Correction> {
        let examined = with_stack(STACK_BYTES, || {
            let project =
                Project { files: &[], read: &|name| Ok((name == self.name).then(|| bytes.to_vec())) };
            let (app, routing) = (AppAddress::new(self.url, map), Routing::default());
            Examiner { project: &project, app: &app, routing: &routing }.examine(self.name, &|_| Vec::new())
        })?;
        let rewritten = examined.addresses;
        let chores = examined.chores.into_iter().filter(|chore| chore.kind != Topic::HashCode);
        let left = chores.map(|chore| Left {
            href: chore.text,
            line: chore.line,
            column: chore.column,
            kind: Kind::Route,
            guess: None,
            why: chore.reason.to_string(),
        });
        let fixed = examined.change.and_then(|change| change.apply(bytes)).unwrap_or_default();
        Some(Correction { fixed, rewritten, left: left.collect(), refusal: None })
    }
}
