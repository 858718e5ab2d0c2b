//! The built program, run from a shell on real files.

mod check;
mod fix;
mod limits;
mod manual;
#[path = "../support/mod.rs"]
mod markup;
mod support;
