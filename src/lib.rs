//! unbang finds hash-bang (`#!`) links, maps each to a real path and writes the fix.
//!
//! [`html`] gathers facts, [`address`] judges links, the rules raise findings and [`report`] is
//! the versioned result. [`PageCheck`] takes one page through all of them:
//!
//! ```
//! use unbang::report::{ServedFrom, Verdict};
//! use unbang::{PageCheck, Url, html::Html};
//!
//! let url = Url::parse("https://example.com/app/")?;
//! let html = Html::served(br##"<a href="#!/cart">Cart</a>"##, None)?;
//! let page = PageCheck::new(url).served(&html, ServedFrom::File).run()?;
//!
//! assert_eq!(page.verdict, Verdict::Fail);
//! assert_eq!(page.links[0].suggested.as_deref(), Some("https://example.com/app/cart"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// In layers: a module uses only those above it. `tests/layers.rs` reads this order.
pub mod limits;

pub mod wording;

mod template;

mod error;

pub mod html;

pub mod address;

pub mod routers;

pub mod report;

mod rules;

pub mod page;

pub mod advice;

pub mod formats;

pub mod rewrite;

pub mod engine;

pub mod site;

pub mod map;

pub mod kit;

pub mod verify;

#[cfg(not(target_family = "wasm"))]
pub mod source;

#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
pub mod cli;

pub use error::{Error, Refusal, Result};
pub use page::PageCheck;
pub use url::Url;
