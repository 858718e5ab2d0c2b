//! A whole site: state machines with no I/O.

pub mod answer;
pub mod limits;
pub mod rendering;
pub mod scope;
pub mod screen;
