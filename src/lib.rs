//! unbang finds hash-bang (`#!`) links, maps each to a real path and writes the fix.
//!
//! ```text
//! bytes ─ html ─ link ─ rules ─ report ─ fix
//!         └────── audit ──────┘
//! ```
//!
//! [`html`] gathers facts, [`link`] judges addresses, the rules raise findings and [`report`] is
//! the versioned result. [`Audit`] takes one page through all of them:
//!
//! ```
//! use unbang::report::{ServedFrom, Verdict};
//! use unbang::{Audit, Url, html::Html};
//!
//! let url = Url::parse("https://example.com/app/")?;
//! let html = Html::served(br##"<a href="#!/cart">Cart</a>"##, None)?;
//! let page = Audit::new(url).served(&html, ServedFrom::File).run()?;
//!
//! assert_eq!(page.verdict, Verdict::Fail);
//! assert_eq!(page.links[0].suggested.as_deref(), Some("https://example.com/app/cart"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod audit;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
mod error;
pub mod fix;
pub mod html;
pub mod limits;
pub mod link;
pub mod report;
mod rules;
pub mod site;
#[cfg(target_family = "wasm")]
mod wasm;
pub mod wording;

pub use audit::Audit;
pub use error::{Error, Result};
pub use url::Url;
