//! `topodrape resume`.

use super::console::tell;
use super::ending::{Ending, train};
use super::input::{read_map, read_table, source_of, text_encoding};
use super::output::check_outputs;
use crate::data::catalog::OWN_TABLE;
use crate::error::{Error, Result};
use crate::numeric::task::finish;
use crate::preset::edit::Change;
use crate::run::Run;
use crate::saved::{Purpose, open};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A map saved by the page or by --save
    map: PathBuf,
    /// Once its training is over, train on from there for this many steps
    #[arg(long, value_name = "STEPS")]
    more: Option<u64>,
    /// The table of a map that was saved without it
    #[arg(long, value_name = "TABLE")]
    file: Option<PathBuf>,
    /// The workbook's sheet to read [default: the one with the most numbers]
    #[arg(long, value_name = "NAME", requires = "file")]
    sheet: Option<String>,
    #[command(flatten)]
    ending: Ending,
}

pub fn resume(Arguments { map, more, file, sheet, ending }: &Arguments) -> Result<()> {
    // A map may be saved over itself, as a checkpoint is.
    check_outputs(&[map], &ending.exports.paths())?;
    check_outputs(file.as_deref().as_slice(), &ending.outputs())?;
    let more = more.map(Change::more).transpose()?;
    let mut saved = read_map(map)?;
    if let Some(until) = ending.until.filter(|&until| until < saved.step) {
        return Err(Error::new(format!(
            "--until cannot be {until}: the map was saved at step {}.",
            saved.step
        )));
    }
    let mut source = source_of(&mut saved)?;
    if let Some(path) = file {
        if saved.preset()?.data.id != OWN_TABLE {
            return Err(Error::new("This map was trained on built-in data, so it takes no --file."));
        }
        source.file = Some(read_table(path, text_encoding(&saved), sheet.as_deref())?);
    }
    let mut run = finish(open(&saved, &source, Purpose::Results))?;
    let has_steps_left = !run.finished() && ending.until.is_none_or(|until| until > run.step);
    if !run.data.has_rows() && (more.is_some() || has_steps_left) {
        let step = run.step;
        return Err(Error::new(format!(
            "This map was saved without its table, and needs it to train. Give it with --file, \
             or take the map as it stands with --until {step}."
        )));
    }
    match more {
        Some(more) => train_on(&mut run, more, ending.until.unwrap_or(u64::MAX))?,
        None if run.finished() => note_finished(&run),
        None => {}
    }
    ending.reach(&mut run, &source, file.as_deref())
}

fn train_on(run: &mut Run, more: Change, until: u64) -> Result<()> {
    train(run, until)?;
    if run.finished() { run.edit(more) } else { Ok(()) }
}

fn note_finished(run: &Run) {
    let mut note = format!("The map had finished, at step {}, so nothing was trained.", run.step);
    if run.preset.algorithm.capabilities.trains_on {
        note += " To train on from there, add --more STEPS.";
    }
    tell("note", &note);
}
