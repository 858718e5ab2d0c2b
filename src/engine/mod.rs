//! What a site audit and Verify share: requests, rendered pages and the pace.

pub mod limits;
pub mod pace;
pub mod rendering;
pub mod response;
pub mod screen;
