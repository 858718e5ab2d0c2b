//! A report as text for programs, spreadsheets, tickets and code scanning.

pub mod csv;
pub mod json;
pub mod markdown;
pub mod sarif;
