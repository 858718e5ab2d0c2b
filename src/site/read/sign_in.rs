//! Tells a sign-in page that stands in another's place, and an address that would end a session.

use std::sync::LazyLock;

use crate::engine::content::Content;
use crate::engine::fingerprint::Fingerprint;
use crate::html::{Html, Interest};

/// More than this is a page with a sign-in box on it.
const FORM_WORDS: u32 = 80;

const SIGN_IN: &str =
    "login logon signin sso auth authorize oauth anmelden connexion acceder entrar inloggen";
const OTHER_FORMS: &str = "register registration signup join password forgot reset registrieren inscription";
const SIGN_OUT: &str = "logout logoff signout abmelden deconnexion uitloggen";

/// Whether a segment of the path or the route is one of `names`, as in `/sign-in` or `/wp-login.php`.
fn names_one_of(address: &str, names: &str) -> bool {
    let paths = address.split('#').filter_map(|part| part.split('?').next());
    let words = paths.flat_map(|path| path.split(['/', '!', '.'])).flat_map(|segment| {
        let segment = segment.to_ascii_lowercase();
        let parts: Vec<_> = segment.split(['-', '_']).map(str::to_owned).collect();
        let joined = parts.concat();
        // A longer name is the title of an article.
        parts.into_iter().filter(move |_| segment.len() <= 20).chain([joined])
    });
    words.into_iter().any(|word| names.split(' ').any(|name| name == word))
}

/// Whether a password form is this address's own content.
pub(super) fn is_account_form(address: &str) -> bool {
    names_one_of(address, SIGN_IN) || names_one_of(address, OTHER_FORMS)
}

pub fn signs_out(address: &str) -> bool {
    names_one_of(address, SIGN_OUT)
}

/// Whether a request for `address`, which ended at `landed`, got a sign-in page in its place.
pub(super) fn stands_in_for(address: &str, landed: &str, is_password_form: impl FnOnce() -> bool) -> bool {
    (landed != address && names_one_of(landed, SIGN_IN) || is_password_form())
        && !is_account_form(address)
        && !signs_out(address)
}

pub(super) fn is_password_form(html: &Html<'_>) -> bool {
    static INPUTS: LazyLock<Interest> = LazyLock::new(|| Interest::new("input"));
    let mut has_field = false;
    // An app's shell may hold the form of one of its screens.
    if memchr::memmem::find(html.bytes(), b"assword").is_some() && !html.outline.has_script {
        html.each_tag(&INPUTS, |tag| has_field |= tag.has_word("type", "password"));
    }
    has_field && Fingerprint::of_html(html).words <= FORM_WORDS
}

pub(super) fn is_short(content: &Content) -> bool {
    let words = |text: &String| text.split_whitespace().count();
    let in_links: usize = content.links.iter().map(|link| words(&link.text)).sum();
    content.lines.iter().map(words).sum::<usize>() <= FORM_WORDS as usize + in_links
}
