//! The `unbang` program.

mod audit;
mod check;
mod driver;
mod files;
mod fix;
mod inputs;
mod kit;
mod migrate;
mod output;
mod terminal;
mod text;
mod verify;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  unbang check dist --url https://example.com/
  unbang check dist --url https://example.com/ --format sarif > unbang.sarif
  unbang fix src --url https://example.com/shop/ --write
  unbang migrate --url https://example.com/shop/ --write
  unbang kit report.json --server nginx --out kit
  unbang verify https://example.com/shop/ --before before.json

Exit status: 0 pass, 1 fail, 2 something could not be checked or the usage is wrong.";

/// Finds hash-bang (#!) links, maps each to a real path and writes the fix.
#[derive(Parser)]
#[command(name = "unbang", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::CheckCommand),
    Audit(audit::AuditCommand),
    Fix(fix::FixCommand),
    Kit(kit::KitCommand),
    Migrate(migrate::MigrateCommand),
    Verify(verify::VerifyCommand),
}

#[derive(Clone, Copy)]
enum Exit {
    Pass = 0,
    Fail = 1,
    Trouble = 2,
}

type CommandResult<T = Exit> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(check) => check.run(),
        Command::Audit(audit) => audit.run(),
        Command::Fix(fix) => fix.run(),
        Command::Kit(kit) => kit.run(),
        Command::Migrate(migrate) => migrate.run(),
        Command::Verify(verify) => verify.run(),
    };
    let exit = outcome.unwrap_or_else(|error| {
        terminal::complain(&error.to_string());
        Exit::Trouble
    });
    ExitCode::from(exit as u8)
}

/// Writes results to standard output. A reader that has gone, as after `| head`, is no error.
fn print(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| io::Write::flush(&mut out)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
