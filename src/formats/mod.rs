//! A report as text for spreadsheets, tickets and code scanning.

pub mod csv;
pub mod markdown;
pub mod sarif;
