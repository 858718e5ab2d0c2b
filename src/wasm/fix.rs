//! What the fix tab needs.
