//! What the site audit needs.
