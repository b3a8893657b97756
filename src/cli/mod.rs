//! The command line, which translates arguments into calls of the public interface. Each command has a file
//! of its own, and the other files hold what the commands share.

mod check;
mod console;
mod ending;
mod exports;
mod formats;
mod input;
mod list;
mod output;
mod phase;
mod place;
mod resume;
mod run;
mod table1;
mod table_arguments;

use clap::{Parser, Subcommand};
use console::{print, tell};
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
    /// Open a saved map, and finish its training exactly as if it had never stopped
    Resume(resume::Arguments),
    /// Print new rows as CSV, each with its place on a saved map
    Place(place::Arguments),
    /// Replay students' links against your own exercise, and say which meet its goal
    Check(check::Arguments),
    /// Count the seeds that meet a goal over a grid of two settings, and print the counts as JSON
    Phase(phase::Arguments),
    /// List the methods and data sets, or the parameters of one
    List(list::Arguments),
    /// Recompute Table 1 of Van Hulle (2002), beside the paper's figures
    Table1(table1::Arguments),
}

pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Resume(arguments) => resume::resume(&arguments),
        Command::Place(arguments) => place::place(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Phase(arguments) => phase::phase(&arguments),
        Command::List(arguments) => list::list(&arguments).and_then(|text| print(&text)),
        Command::Table1(arguments) => table1::table1(&arguments).and_then(|text| print(&text)),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell("error", &error);
            ExitCode::FAILURE
        }
    }
}
