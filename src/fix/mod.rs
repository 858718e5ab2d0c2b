//! The cure, written out: a [`map`] of the routes, the [`kit`] made from it, a [`rewrite`] of links
//! by it, and a way to [`verify`] the result.

pub mod app;
pub mod kit;
pub mod limits;
pub mod map;
pub mod rewrite;
pub mod router;
pub mod verify;

/// Why a map, a report or a kit was turned down, as a sentence for the user.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        Self(error.to_string())
    }
}
