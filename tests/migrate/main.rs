mod addresses;
mod command;
mod fixtures;
mod properties;
mod support;

#[path = "../cli/support.rs"]
#[allow(dead_code, reason = "the command line's own tests use the rest")]
mod shell;
