//! Whether a move changed nothing but the addresses, with no I/O.
//!
//! ```text
//! a site audit ─ Baseline ─┐
//!               RouteMap ──┴─ plan ─ job ─ (a driver fetches, renders and clicks) ─ judge ─ results
//! ```
//!
//! [`Verify`] only gathers. Everything is judged at the end, when all that changes by itself is known.

mod baseline;
mod choice;
mod clicks;
mod difference;
mod export;
mod job;
mod judge;
pub mod limits;
mod noise;
mod page_load;
mod place;
mod plan;
mod results;
mod retake;

pub use baseline::Baseline;
pub use choice::{BaselineChoice, is_unmoved};
pub use difference::{LineChange, SideBySide};
pub use job::Verify;
pub use results::{AddressResult, Check, CureStep, RouteResult, VERSION, Verification};
pub use retake::Retake;
