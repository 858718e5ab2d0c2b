//! Tells a sign-in page that stands in another's place, and an address that would end a session.

use std::sync::LazyLock;

use crate::engine::content::Content;
use crate::engine::fingerprint::Fingerprint;
use crate::html::{Html, Interest};
use crate::wording::is_among;

/// More than this, outside links, is an article or a page with a sign-in box on it.
const FORM_WORDS: usize = 80;

const SIGN_IN: &str =
    "login logon signin sso auth authorize oauth anmelden connexion acceder entrar inloggen";
const OTHER_FORMS: &str = "register registration signup join password forgot reset registrieren inscription";
const SIGN_OUT: &str = "logout logoff signout abmelden deconnexion uitloggen";
const INVITATIONS: [&str; 9] =
    ["sign in", "log in", "login", "sign-in", "anmeld", "connexion", "iniciar sesi", "inloggen", "accedi"];

/// What a short page shows of being a sign-in page.
#[derive(Clone, Copy)]
pub(super) struct ShortPage {
    asks_for_password: bool,
    /// Its title or a heading says so or, beside a password field, any of its text.
    invites: bool,
}

fn invites(text: &str) -> bool {
    let text = text.to_lowercase();
    INVITATIONS.iter().any(|words| text.contains(words))
}

impl ShortPage {
    pub fn served(html: &Html<'_>) -> Option<Self> {
        static INPUTS: LazyLock<Interest> = LazyLock::new(|| Interest::new("input"));
        let words = Fingerprint::of_html(html);
        let mut asks_for_password = false;
        html.each_tag(&INPUTS, |tag| asks_for_password |= tag.has_word("type", "password"));
        let invites = invites(&words.title) || asks_for_password && invites(&words.excerpt);
        (words.words as usize <= FORM_WORDS + 2 * html.outline.anchors.len())
            .then_some(Self { asks_for_password, invites })
    }

    pub fn rendered(title: &str, content: &Content, asks_for_password: bool) -> Option<Self> {
        let words = |text: &String| text.split_whitespace().count();
        let in_links: usize = content.links.iter().map(|link| words(&link.text)).sum();
        let has_no_link_for_it = !content.links.iter().any(|link| invites(&link.text));
        let invites = invites(title)
            || content.headings.iter().any(|heading| invites(heading))
            || asks_for_password && has_no_link_for_it && content.lines.iter().any(|line| invites(line));
        (content.lines.iter().map(words).sum::<usize>() <= FORM_WORDS + in_links)
            .then_some(Self { asks_for_password, invites })
    }

    /// Whether a request for `address`, which ended on this page at `landed`, got a sign-in in its place.
    pub fn stands_in_for(self, address: &str, landed: &str) -> bool {
        let is_sign_in = match was_sent_on(address, landed) {
            true => self.asks_for_password || self.invites || names_one_of(landed, SIGN_IN),
            false => self.asks_for_password && self.invites,
        };
        is_sign_in && !is_account_form(address) && !signs_out(address)
    }

    pub fn may_be_sign_in(self) -> bool {
        self.asks_for_password || self.invites
    }
}

pub(super) fn was_sent_on(address: &str, landed: &str) -> bool {
    address.trim_end_matches('/') != landed.trim_end_matches('/')
}

/// Whether a segment of the path or the route is one of `names`, as in `/sign-in` or `/wp-login.php`.
fn names_one_of(address: &str, names: &str) -> bool {
    let paths = address.split('#').filter_map(|part| part.split('?').next());
    paths.flat_map(|path| path.split(['/', '!', '.'])).any(|segment| match segment.contains(['-', '_']) {
        false => is_among(names, segment),
        // A longer name is the title of an article.
        true => {
            segment.len() <= 20 && segment.split(['-', '_']).any(|part| is_among(names, part))
                || is_among(names, &segment.replace(['-', '_'], ""))
        }
    })
}

/// Whether a password form is this address's own content.
pub(super) fn is_account_form(address: &str) -> bool {
    names_one_of(address, SIGN_IN) || names_one_of(address, OTHER_FORMS)
}

pub fn signs_out(address: &str) -> bool {
    names_one_of(address, SIGN_OUT)
}
