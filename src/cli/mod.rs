//! The command line. Results go to standard output; notes, progress and errors to standard error.

mod files;
mod list;
mod maps;
mod run;
mod table1;
mod workbook;

use crate::error::{Error, Result};
use clap::{Parser, Subcommand};
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Topographic maps, vector quantizers and manifold methods.
#[derive(Parser)]
#[command(name = "topodrape", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a preset to its end and print the result as JSON
    Run(run::Arguments),
    /// Go on training a saved map, exactly as if it had never stopped
    Resume(maps::Resume),
    /// Print new rows as CSV, each with its place on a saved map
    Place(maps::Place),
    /// List the methods and data sets, or the parameters of one
    List(list::Arguments),
    /// Recompute Table 1 of Van Hulle (2002), beside the paper's figures
    Table1(table1::Arguments),
}

pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Resume(arguments) => maps::resume(&arguments),
        Command::Place(arguments) => maps::place(&arguments),
        Command::List(arguments) => list::list(&arguments),
        Command::Table1(arguments) => table1::table1(&arguments),
    };
    match result.and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell("error", &error);
            ExitCode::FAILURE
        }
    }
}

fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("Cannot print the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when nobody is reading any more.
fn tell(kind: &str, message: &dyn std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{kind}: {message}");
}

fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::new(error.to_string()))
}

/// A bar on standard error. It hides itself unless that is a terminal.
fn progress_bar(length: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}");
    indicatif::ProgressBar::new(length).with_style(style.expect("the template is valid"))
}
