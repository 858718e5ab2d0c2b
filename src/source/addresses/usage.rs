//! What a piece of text is used for. `#/x` alone may be a link, a JSON pointer or an import, so only
//! its use can tell.

use crate::address::{after_mark, looks_old};
use crate::routers::syntax::{Node, Syntax};
use crate::source::extract::mask::JOINT;
use crate::source::hash_code::is_in_another_window;
use crate::source::text::{before, words};
use crate::wording::is_among;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// A browser goes there.
    Link,
    /// It has a name like `path`, which a pointer may have too.
    PathLike,
    /// A router goes there, and adds the app's root itself.
    Route,
    /// A test goes there, from a base address of its own.
    FromBase,
    /// A sign-in service sends the user back there.
    SignIn,
    /// The same if it is a full address. Otherwise the app itself goes there.
    Callback,
    /// It is searched for, or added to the end of unknown text.
    Inspected,
    Unknown,
    Prose,
    NoAddress,
}

const SEARCHES: &str = "replace replaceAll split indexOf lastIndexOf startsWith endsWith includes match search test \
    RegExp concat join contains sub gsub";

impl Usage {
    /// By the name of the attribute, property, variable or function that holds it.
    pub fn of_name(name: &str) -> Self {
        let words = words(name);
        let joined = words.concat();
        let has = |parts: &[&str]| parts.iter().any(|part| joined.contains(part));
        let is_sign_in = has(&["redirecturi", "callbackur", "replyurl", "redirectsign"])
            || has(&["oauth", "oidc", "logoutredirect"]) && has(&["redirect"]);
        match words.last().map_or("", |word| word) {
            _ if is_sign_in => Self::SignIn,
            _ if has(&["redirecturl", "callback", "returnto"]) => Self::Callback,
            _ if has(&["schema", "pointer", "instancepath", "datapath", "jsonpath"]) => Self::NoAddress,
            "ref" | "refs" | "alias" | "aliases" | "imports" | "mapper" | "mapping" | "from" | "import"
            | "banner" => Self::NoAddress,
            "id" if words.len() == 1 => Self::NoAddress,
            "hash" | "fragment" | "prefix" | "separator" | "pattern" => Self::Inspected,
            _ if ["to", "vbindto", "routerlink", "redirectto"].contains(&&*joined) => Self::Route,
            "href" | "link" | "location" | "redirect" | "formaction" => Self::Link,
            "url" | "urls" | "links" | "path" | "route" | "routes" | "action" | "destination" => {
                Self::PathLike
            }
            _ => Self::Unknown,
        }
    }

    /// For the `value` of a link whose tag has these `attributes`.
    pub fn of_href(value: &str, attributes: &[&str]) -> Self {
        let takes_click =
            |name: &str| name.to_ascii_lowercase().contains("click") || name.ends_with("-toggle");
        let fragment = value.strip_prefix('#');
        // Buttons and tabs have such fillers, which as real paths would load a page.
        let is_filler = fragment.is_some_and(|rest| !looks_old(value) || after_mark(rest).is_empty());
        if attributes.contains(&"data-navigo") {
            Self::Route
        } else if is_filler && attributes.iter().copied().any(takes_click) {
            Self::Unknown
        } else {
            Self::Link
        }
    }

    /// For an address inside other text, by what leads up to it: `href="`, `](`, `redirect(`.
    pub fn of_lead(lead: &str) -> Option<Self> {
        let lead = before(lead, lead.len(), 200).trim_end_matches(JOINT);
        let name = lead.trim_end_matches(|c| " \t\"'`\\=:({]>@|".contains(c));
        let between = &lead[name.len()..];
        if between.ends_with("](") || between.ends_with("](<") || between.trim_end() == "]:" {
            return Some(Self::Link);
        }
        let is_quoted = lead.ends_with(['"', '\'', '`']);
        let name =
            name.rsplit(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).next().unwrap_or_default();
        match Self::of_name(name) {
            _ if is_among(SEARCHES, name) && between.starts_with('(') && !lead.contains("location.") => {
                Some(Self::Inspected)
            }
            usage if usage != Self::Unknown && (is_quoted || between.contains(['=', ':'])) => Some(usage),
            _ => is_quoted.then_some(Self::Unknown),
        }
    }

    /// For a string in a script. `outer` is the use of the script's own value.
    pub fn of_string(string: Node<'_>, outer: Self) -> Self {
        if string.names_a_module() {
            return Self::NoAddress;
        }
        let mut node = string;
        while let Some(parent) = node.parent() {
            let is_first = parent.child(0) == Some(node);
            return match parent.syntax() {
                Syntax::Choice | Syntax::Array => {
                    node = parent;
                    continue;
                }
                Syntax::Sum | Syntax::Template | Syntax::Append | Syntax::Member => Self::Inspected,
                Syntax::Assignment | Syntax::Call if parent.child(0).is_some_and(is_in_another_window) => {
                    Self::Unknown
                }
                Syntax::Attribute if Self::of_name(parent.name()) == Self::Link => {
                    let attributes: Vec<_> = parent
                        .parent()
                        .into_iter()
                        .flat_map(Node::children)
                        .take(100)
                        .map(Node::name)
                        .collect();
                    Self::of_href(string.string().unwrap_or_default(), &attributes)
                }
                Syntax::Attribute | Syntax::Assignment | Syntax::Declarator => Self::of_name(parent.name()),
                Syntax::Property => Self::of_property(parent, is_first),
                Syntax::Return | Syntax::Function => Self::of_result(node),
                Syntax::Call => Self::of_argument(parent, node),
                Syntax::Block if parent.parent().is_none() => outer,
                _ => Self::Unknown,
            };
        }
        outer
    }

    /// `HOME` says nothing, but the `ROUTES` that holds it does.
    fn of_property(property: Node<'_>, is_key: bool) -> Self {
        let is_data =
            |node: &Node<'_>| !matches!(node.syntax(), Syntax::Function | Syntax::Call | Syntax::Block);
        let holders = property.ancestors().take(8).take_while(is_data);
        let mut holders =
            holders.map(|holder| Self::of_name(holder.name())).filter(|it| *it != Self::Unknown);
        match (if is_key { Self::Unknown } else { Self::of_name(property.name()) }, holders.next()) {
            (Self::Unknown | Self::PathLike, Some(Self::NoAddress)) => Self::NoAddress,
            (Self::Unknown, Some(Self::Link | Self::PathLike)) if !is_key => Self::PathLike,
            (own, _) => own,
        }
    }

    fn of_result(result: Node<'_>) -> Self {
        let function = result.ancestors().find(|node| node.is(Syntax::Function));
        let name = function
            .map(|it| Some(it.name()).filter(|name| !name.is_empty()).or(it.parent().map(Node::name)));
        Self::of_name(name.flatten().unwrap_or_default())
    }

    fn of_argument(call: Node<'_>, argument: Node<'_>) -> Self {
        let (owner, name) = (call.owner(), call.name());
        let is_router =
            ["router", "history", "$location"].iter().any(|end| owner.to_lowercase().ends_with(end));
        let is_matcher = name.starts_with("to") && name.len() > 3
            || ["should", "and", "equal", "equals", "eq", "eql", "include", "contain", "strictEqual"]
                .contains(&name);
        let follows_href = call.children().take(4).take_while(|it| *it != argument).last();
        match name {
            _ if follows_href.is_some_and(|it| it.string() == Some("href")) => Self::Link,
            "assign" | "replace" if owner == "location" => Self::Link,
            "goto" => Self::FromBase,
            "open" | "redirect" | "pushState" | "replaceState" | "toHaveURL" | "waitForURL" => Self::Link,
            "get" | "url" if ["browser", "driver"].contains(&owner) => Self::FromBase,
            "visit" | "navigate" | "navigateByUrl" | "page" => Self::Route,
            "push" | "replace" | "path" | "url" | "go" if is_router => Self::Route,
            _ if is_among(SEARCHES, name) => Self::Inspected,
            _ if is_matcher => {
                let (text, at) = (call.script().text, argument.range().start);
                let subject = words(before(text, at, (at - call.range().start).min(300)));
                let mentions = |names: &[&str]| subject.iter().any(|word| names.contains(&&**word));
                match (mentions(&["hash"]), mentions(&["url", "href", "location"])) {
                    (true, _) => Self::Inspected,
                    (_, true) => Self::PathLike,
                    _ => Self::Unknown,
                }
            }
            _ => Self::Unknown,
        }
    }
}
