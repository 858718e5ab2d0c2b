//! What is left to do by hand, and the words for it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::FILE_BYTES;
use crate::limits::MB;
use crate::routers::{Obstacle, Router};

/// The `kind` of an edit or a chore.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Router,
    Address,
    HashCode,
    RedirectToHash,
    SignIn,
    NotRead,
    BasePath,
    ServerPath,
    ServiceWorker,
    RedirectScript,
    Host,
}

impl Topic {
    /// Whether it shows hash routing, or may hide some. The rest is what goes with a move.
    pub fn is_hash_routing(self) -> bool {
        self <= Self::NotRead
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Router => "A router in hash mode",
            Self::Address => "A hash address of this site",
            Self::HashCode => "Code that expects the route in the fragment",
            Self::RedirectToHash => "A redirect from a real path to a hash address",
            Self::SignIn => "An address that a sign-in service sends users back to",
            Self::NotRead => "A file that may hide hash routing",
            Self::BasePath => "What a deeper path would break",
            Self::ServerPath => "A path that belongs to the server",
            Self::ServiceWorker => "A service worker",
            Self::RedirectScript => "The script for old addresses",
            Self::Host => "The host’s config",
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Chore {
    pub file: String,
    pub line: u32,
    /// The same line once the file is edited.
    #[serde(skip)]
    pub line_after: u32,
    /// In bytes, from 1.
    #[serde(skip)]
    pub column: u32,
    pub kind: Topic,
    /// The code that it is about, cut short.
    pub text: String,
    pub reason: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    Switch(Router, Obstacle),
    SeveralApps,
    NoRouter,
    UnknownRouter,
    RenamedRoute(String),
    RouterFirst,
    MayBeCopy,
    Encoded,
    BareRoute,
    MayNameAnId,
    Button,
    NoClearEnd,
    UnknownUse,
    Inspected,
    UnknownSite,
    OtherPage,
    OtherServer,
    Unsure(String),
    Pattern,
    Reloads,
    ReadsHash,
    WritesHash,
    ListensForHash,
    BackToHash,
    SignInAddress,
    SignInFromPage,
    DoesNotParse,
    WouldNotParse,
    TooLarge,
    Unreadable(String),
    ComputedBase,
    SectionLink,
    NoPage,
    ServerHasPath,
    ServiceWorker,
    LoadRedirect,
    UnknownHost,
    OpenedAsFile,
    OnlyKnownRoutes,
    MergeConfig(String),
    HostSteps(String),
    NotServed(&'static str),
}

impl Cause {
    pub fn topic(&self) -> Topic {
        use Cause::*;
        match self {
            Switch(..) | SeveralApps | NoRouter | UnknownRouter | RenamedRoute(_) => Topic::Router,
            RouterFirst | UnknownUse | Inspected | UnknownSite | OtherPage | OtherServer | MayBeCopy
            | Encoded | BareRoute | MayNameAnId | Button | NoClearEnd | Unsure(_) | Pattern | Reloads => {
                Topic::Address
            }
            ReadsHash | WritesHash | ListensForHash => Topic::HashCode,
            BackToHash => Topic::RedirectToHash,
            SignInAddress | SignInFromPage => Topic::SignIn,
            DoesNotParse | WouldNotParse | TooLarge | Unreadable(_) => Topic::NotRead,
            ComputedBase | SectionLink | NoPage => Topic::BasePath,
            ServerHasPath => Topic::ServerPath,
            ServiceWorker => Topic::ServiceWorker,
            LoadRedirect => Topic::RedirectScript,
            UnknownHost | OpenedAsFile | OnlyKnownRoutes | MergeConfig(_) | HostSteps(_) | NotServed(_) => {
                Topic::Host
            }
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Switch(router, obstacle) => {
                let why = match obstacle {
                    Obstacle::ComputedMode => "Its mode is chosen while the code runs",
                    Obstacle::Folder => "The app’s folder cannot be set here as its base path",
                    Obstacle::MayBeCopy => "This file looks like a library’s copy or a build’s output",
                    Obstacle::NoSwitch => "It has no simple switch",
                    Obstacle::UnparsedLanguage => "This file’s language is not parsed",
                };
                let option = if *router == Router::HomeMade { " with --switched" } else { "" };
                return write!(out, "Switch this router ({}) by hand, then run migrate again{option}. {why}.", router.title());
            }
            Self::SeveralApps => {
                "This folder sets up more than one router, and --url is the address of one app. Run \
                 migrate on that app’s folder, or leave the others out with --exclude."
            }
            Self::NoRouter => "No router was found. Make sure that it reads real paths before these links go live.",
            Self::UnknownRouter => {
                "No router that unbang knows was found, so nothing shows that this app reads real paths. Switch it by \
                 hand, unless it reads them already or has no routes. Then run migrate again with --switched."
            }
            Self::RenamedRoute(path) => {
                return write!(out, "The map moves this route to {path}. Rename it in the router too.");
            }
            Self::RouterFirst => "This address stays until the router is switched, as it would stop working.",
            Self::UnknownUse => "This may be a route, but nothing shows that it is used as a link. If it is, write the real path.",
            Self::Inspected => "This hash address is searched for, compared or added to other text. Make the code use the real path.",
            Self::UnknownSite => "Code decides what comes before this route. If that is this app, write the real path.",
            Self::OtherPage => "This route is on another page than the app’s. If it is this app’s, write the real path.",
            Self::OtherServer => "This address is on a local or a staging server. If that serves this app, write the real path.",
            Self::MayBeCopy => {
                "This file looks like a library’s copy or a build’s output, so it was not changed. If it is your own \
                 source, write the real path. If not, leave it out with --exclude."
            }
            Self::Encoded => "This is an old address of this site, in an escaped form. Write the real path.",
            Self::BareRoute => "A router in hash mode takes this fragment for a route. Unless it names a section, write the real path.",
            Self::MayNameAnId => "An element in this file has this name as its id. Unless the link is meant for that, write the real path.",
            Self::Button => "This opens a dialog, a menu or a tab. Use a <button>, or write the real path if it is a route too.",
            Self::NoClearEnd => "The words after this address may have run into it. Write its real path.",
            Self::Unsure(reason) => reason,
            Self::Pattern => "This regular expression expects a hash address. Make it match the real path.",
            Self::Reloads => "The reload that follows would cancel a move to a real path. Write the real path, and remove the reload.",
            Self::ReadsHash => "This reads the fragment. If it expects a route there, read location.pathname, or ask the router.",
            Self::WritesHash => "This sets the fragment. If that is meant to change the route, ask the router to go there.",
            Self::ListensForHash => "A change of route no longer fires hashchange. If that is what this waits for, ask the router.",
            Self::BackToHash => "This sends a real path to a hash address, which would undo the move or loop. Remove it.",
            Self::SignInAddress => "Register this address’s real path with the sign-in service, then change it here.",
            Self::SignInFromPage => {
                "This sign-in address is made from the page’s, which now differs from route to route. Use one \
                 fixed address, and register it with the sign-in service."
            }
            Self::DoesNotParse => "This code does not parse, so it was not changed. Look for hash routing in it.",
            Self::WouldNotParse => "The file would not parse after its edits, so none was made. Change this by hand.",
            Self::TooLarge => {
                let limit = FILE_BYTES / MB;
                return write!(out, "It is larger than the limit of {limit} MB. Look through it, and leave it out with --exclude.");
            }
            Self::Unreadable(error) => return write!(out, "It could not be read: {error}."),
            Self::ComputedBase => "This base path may be relative, which breaks at a deeper path. Make it the app’s root.",
            Self::SectionLink => "With a <base>, this link leads to the home page. Put the screen’s path before it, or use a <button>.",
            Self::NoPage => {
                "The app’s page was not found. Give it a <base href> with the app’s root, unless all of its \
                 addresses start with a slash."
            }
            Self::ServerHasPath => "The server answers this path, and now a screen has it too. Move one of them, say under /api/.",
            Self::ServiceWorker => "Make the service worker answer each route with the app’s page, and change its cache’s version.",
            Self::LoadRedirect => "Serve this script, and load it in the app’s page before the router.",
            Self::UnknownHost => "The project does not show which host serves it. Run migrate again with --server, for the config that answers each path.",
            Self::OpenedAsFile => "Real paths need a server. If Electron or Cordova opens this app from a file, keep hash routes in that build.",
            Self::OnlyKnownRoutes => {
                "A static host needs a file for each route, and only those that the source spells out got one. For \
                 the others, run migrate again with --server static and the --map that “unbang kit” makes of an audit."
            }
            Self::MergeConfig(name) => return write!(out, "Merge this into {name}, which was left as it is."),
            Self::HostSteps(steps) => steps,
            Self::NotServed(why) => why,
        })
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
