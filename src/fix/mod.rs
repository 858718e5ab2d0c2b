//! The cure, written out.

pub mod app;
pub mod rewrite;
