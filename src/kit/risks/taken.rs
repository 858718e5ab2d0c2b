//! Real paths that something else answers, and what the site does with a path that is missing.

use super::inquiry::{app_page, made_up_path, not_found_pages, real_paths};
use super::reply::{Reply, Resource};
use super::{Clue, Forecast, Gap, RiskKind, Survey};
use crate::address::is_file_name;
use crate::kit::paths::fits_anything;
use crate::map::{RouteMap, pattern};

/// What a real path's reply is set against.
struct ReferenceReplies<'a> {
    map: &'a RouteMap,
    app: Option<&'a Resource>,
    made_up: Option<&'a Reply>,
}

pub(super) fn find(survey: &Survey, map: &RouteMap, forecast: &mut Forecast) {
    let recorded = survey.recorded.as_ref().map(|recorded| &recorded.replies);
    let is_asked = survey.replies.contains_key(app_page(map));
    if !is_asked && recorded.is_none() {
        return forecast.gaps.push(Gap::NotAsked);
    }
    let has_app = survey.replies.get(app_page(map)).and_then(Reply::resource).is_some_and(Resource::is_ok);
    let asked = |path: &str| survey.replies.get(path).filter(|reply| has_app && **reply != Reply::Unknown);
    let reply = |path: &str| asked(path).or_else(|| recorded?.get(path));
    let made_up = made_up_path(map);
    let references = ReferenceReplies {
        map,
        app: reply(app_page(map)).and_then(Reply::resource),
        made_up: asked(&made_up),
    };

    if let Some((kind, clue)) = references.made_up.and_then(|reply| references.judge_made_up(&made_up, reply))
    {
        forecast.add(kind, &made_up, clue);
    }
    for path in not_found_pages(map) {
        let page =
            asked(&path).and_then(Reply::resource).filter(|page| page.is_ok() && !references.is_app(page));
        if page.and_then(|page| page.markup.as_ref()).is_some_and(|markup| markup.goes_to_hash) {
            forecast.add(RiskKind::SentBack, &path, Clue::ScriptSendsToHash);
        }
    }

    let calls = recorded.into_iter().flatten().filter(|(path, reply)| {
        !is_named_like_a_file(path) && reply.resource().is_some_and(|call| call.is_data() && call.is_ok())
    });
    let calls: Vec<_> = calls.collect();
    let mut unknown = usize::from(references.made_up.is_none());
    for (path, example) in real_paths(map) {
        let own = reply(&example).map(|reply| (&example, reply));
        // Without a real id an API may give a plain 404, but the app's own calls have real ones.
        let is_pattern = path != example && !fits_anything(&path[map.root().as_str().len()..]);
        let fitting = || calls.iter().copied().find(|(call, _)| pattern::values(path, call).is_some());
        let call = is_pattern.then(fitting).flatten().and_then(|(call, _)| Some((call, reply(call)?)));
        unknown += usize::from(own.is_none());
        if let Some((kind, clue)) =
            call.into_iter().chain(own).find_map(|(at, reply)| references.judge(at, reply))
        {
            forecast.add(kind, path, clue);
        }
    }
    forecast.gaps.extend(match (is_asked, has_app) {
        (false, _) => Some(Gap::NotAsked),
        (_, false) => Some(Gap::AppUnanswered),
        _ => (unknown > 0).then_some(Gap::UnknownPaths(unknown)),
    });
}

fn is_named_like_a_file(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(is_file_name)
}

fn clue_of(reply: &Reply) -> Clue {
    match reply {
        Reply::Resource(Resource { ends_at: Some(end), .. }) => Clue::RedirectsTo(end.clone()),
        Reply::Resource(Resource { status, media_type, .. }) => {
            Clue::Answers { status: *status, media_type: media_type.clone() }
        }
        Reply::OffSite => Clue::RedirectsOffSite,
        Reply::Loop => Clue::RedirectsInALoop,
        Reply::Unknown => Clue::None,
    }
}

fn gains_slash(path: &str, resource: &Resource) -> bool {
    resource.ends_at.as_deref().and_then(|end| end.strip_suffix('/')) == Some(path)
}

impl ReferenceReplies<'_> {
    fn is_app(&self, resource: &Resource) -> bool {
        self.app.is_some_and(|app| app.is_like(resource)) || resource.is_route_file()
    }

    /// A browser does not tell the fragment of a redirect, but with or without one the path is lost.
    fn is_sent_back(&self, resource: &Resource) -> bool {
        let pages = [app_page(self.map), self.map.root().as_str()];
        resource.ends_at.as_deref().is_some_and(|end| pages.contains(&end))
    }

    fn judge_made_up(&self, path: &str, reply: &Reply) -> Option<(RiskKind, Clue)> {
        let Some(resource) = reply.resource() else { return Some((RiskKind::CatchAll, clue_of(reply))) };
        // The app's own page has many reasons to go to a route, but only this one to read its path.
        let has_script = resource
            .markup
            .as_ref()
            .is_some_and(|markup| markup.goes_to_hash && (markup.reads_path || !self.is_app(resource)));
        let kind = if self.is_sent_back(resource) {
            RiskKind::SentBack
        } else if has_script {
            return Some((RiskKind::SentBack, Clue::ScriptSendsToHash));
        } else if gains_slash(path, resource) {
            RiskKind::TrailingSlash
        } else if resource.ends_at.is_none() && (resource.is_missing() || self.is_app(resource)) {
            return None;
        } else {
            RiskKind::CatchAll
        };
        Some((kind, clue_of(reply)))
    }

    /// `None` for a path that is free, or that fares as any missing path does.
    fn judge(&self, path: &str, reply: &Reply) -> Option<(RiskKind, Clue)> {
        let Some(resource) = reply.resource() else {
            return (self.made_up != Some(reply)).then(|| (RiskKind::PagePath, clue_of(reply)));
        };
        let is_like_made_up = self.made_up.and_then(Reply::resource).is_some_and(|made_up| {
            let is_slashed = gains_slash(&made_up_path(self.map), made_up) && gains_slash(path, resource);
            made_up.is_like(resource) && (made_up.ends_at == resource.ends_at || is_slashed)
        });
        let is_free = resource.is_missing() && !resource.is_data() || self.is_app(resource);
        let kind = if is_like_made_up || resource.ends_at.is_none() && is_free || resource.is_route_file() {
            return None;
        } else if gains_slash(path, resource) && !resource.is_data() {
            RiskKind::FolderPath
        } else if self.is_sent_back(resource) {
            RiskKind::SentBack
        } else if resource.is_ok() && is_named_like_a_file(path) && resource.ends_at.is_none() {
            RiskKind::FilePath
        } else if resource.is_data() {
            RiskKind::ApiPath
        } else if resource.is_ok() && !resource.is_html() {
            RiskKind::FilePath
        } else if resource.is_ok() && path.ends_with('/') {
            RiskKind::FolderPath
        } else {
            RiskKind::PagePath
        };
        Some((kind, clue_of(reply)))
    }
}
