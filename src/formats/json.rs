//! The report as JSON, with its advice.

use std::io;

use schemars::JsonSchema;
use serde::Serialize;

use crate::advice::Advice;
use crate::report::Report;

/// What unbang found on a page, in a folder or on a site.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Report")]
pub struct AdvisedReport<'a> {
    /// Follows from the other fields, and is not read back.
    #[schemars(with = "Option<Advice>")]
    advice: Advice,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn write(mut out: impl io::Write, report: &Report) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, &AdvisedReport { advice: Advice::of(report), report })?;
    writeln!(out)
}
