//! What a router's switch is made of, and what it finds in a script.

mod patch;
mod rename;

use super::syntax::{Node, Script, Syntax};

pub use patch::Patch;

pub struct Switch {
    /// Only a file with one of these in it is parsed and given to `edit`.
    pub triggers: &'static [&'static str],
    /// So is a file whose name starts with this.
    pub config_file: Option<&'static str>,
    pub edit: fn(&Script<'_>, &mut Switching<'_>),
    /// For code in a language that is not parsed, such as Dart: text that shows the router's mode.
    pub unparsed_signs: &'static [(&'static str, Mode)],
    /// Whether, with real paths, it takes the clicks on links that belong to the server.
    pub takes_every_link: bool,
}

impl Switch {
    pub(super) const DEFAULT: Self = Self {
        triggers: &[],
        config_file: None,
        edit: |_, _| {},
        unparsed_signs: &[],
        takes_every_link: false,
    };

    pub fn is_config(&self, file_name: &str) -> bool {
        self.config_file.is_some_and(|start| file_name.starts_with(start))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// The router is used here, and is in hash mode unless some other file says otherwise.
    HashByDefault,
    /// The same, for a router that starts with real paths.
    RealByDefault,
    Hash,
    RealPaths,
}

/// Why a switch has to be made by hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    ComputedMode,
    Folder,
    MayBeCopy,
    NoSwitch,
    UnparsedLanguage,
}

/// One router's switch, at work on one file.
pub struct Switching<'a> {
    /// Like `/app/`, with nothing in it that a string would have to escape.
    pub root: &'a str,
    pub file: &'a str,
    /// The major version of a package that the project depends on.
    pub version: &'a dyn Fn(&str) -> Option<u32>,
    pub mode: Option<Mode>,
    pub patches: Vec<Patch>,
    /// With the offset of each.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// The routes that the file declares, like `/phones/:id`.
    pub routes: Vec<String>,
}

impl<'a> Switching<'a> {
    pub fn new(root: &'a str, file: &'a str, version: &'a dyn Fn(&str) -> Option<u32>) -> Self {
        let (patches, obstacles, routes) = Default::default();
        Self { root, file, version, mode: None, patches, obstacles, routes }
    }

    pub fn bare_root(&self) -> &'a str {
        self.root.trim_end_matches('/')
    }

    pub fn is_in_folder(&self) -> bool {
        self.root != "/"
    }

    pub fn file_name(&self) -> &'a str {
        self.file.rsplit('/').next().unwrap_or_default()
    }

    pub(super) fn saw(&mut self, mode: Mode) {
        let is_settled = self.mode == Some(Mode::Hash) || mode < Mode::Hash && self.mode.is_some();
        if !is_settled {
            self.mode = Some(mode);
        }
    }

    pub(super) fn by_hand(&mut self, node: Node<'_>, obstacle: Obstacle) {
        self.saw(Mode::Hash);
        self.obstacles.push((node.range().start, obstacle));
    }

    /// Reads an option that names the mode, and tells whether it is `hash`, as written in the source.
    pub(super) fn is_hash(&mut self, value: Node<'_>, hash: &str) -> bool {
        let is_hash = |node: Node<'_>| node.string().unwrap_or(node.text()) == hash;
        if is_hash(value) {
            self.saw(Mode::Hash);
        } else if value.string().is_some() || ["true", "false"].contains(&value.text()) {
            self.saw(Mode::RealPaths);
        } else {
            self.by_hand(value, Obstacle::ComputedMode);
        }
        is_hash(value)
    }

    /// The object of options that a call is given, if all of it is in sight.
    pub(super) fn options<'s>(&mut self, argument: Node<'s>) -> Option<Node<'s>> {
        let object = argument.resolved();
        let is_whole = object.is(Syntax::Object) && !object.children().any(|child| child.is(Syntax::Spread));
        if !is_whole {
            self.by_hand(argument, Obstacle::ComputedMode);
        }
        is_whole.then_some(object)
    }

    /// The option that gives a router the app's root, unless `object` has it right or needs none.
    pub(super) fn root_option<'k>(
        &self,
        object: Option<Node<'_>>,
        key: &'k str,
    ) -> Option<(&'k str, String)> {
        let is_needed = match object.and_then(|object| object.get(key)) {
            Some(value) => value
                .string()
                .is_some_and(|root| root.trim_end_matches('/') != self.bare_root() || root.is_empty()),
            None => self.is_in_folder(),
        };
        is_needed.then(|| (key, format!("\"{}\"", self.root)))
    }

    /// For a router that takes its base from inside the hash: that base, under the app's root.
    /// Gives the text for a base that is not there yet.
    pub(super) fn extend_base(&mut self, options: Option<Node<'_>>, key: &str) -> Option<&'a str> {
        if !self.is_in_folder() {
            return None;
        }
        let Some(value) = options.and_then(|options| options.get(key)) else { return Some(self.bare_root()) };
        match value.string().map(|base| base.trim_matches('/')) {
            Some(base) => self.replace_string(value, format!("{}{base}", self.root).trim_end_matches('/')),
            None => self.by_hand(value, Obstacle::Folder),
        }
        None
    }

    /// For a router that is in hash mode unless the first argument of `call` has the option
    /// `(key, hash value, real value)`.
    pub(super) fn turn_on(&mut self, call: Node<'_>, (key, hash, real): (&str, &str, &str), root_key: &str) {
        let mode = call.argument(0).and_then(|argument| argument.resolved().get(key));
        let object = match call.argument(0) {
            Some(argument) if mode.is_some() => Some(argument.resolved()),
            Some(argument) => match self.options(argument) {
                None => return,
                object => object,
            },
            None => None,
        };
        if mode.is_none_or(|mode| self.is_hash(mode, hash)) {
            self.saw(Mode::Hash);
            let options: Vec<_> =
                [(key, real.into())].into_iter().chain(self.root_option(object, root_key)).collect();
            self.set_options(call, object, &options);
        }
    }
}
