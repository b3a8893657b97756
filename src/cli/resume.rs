//! `topodrape resume`.

use super::console::tell;
use super::ending::{Ending, train};
use super::input::{read_map, read_table_like};
use super::output::check_outputs;
use crate::api::Run;
use crate::error::{Error, Result};
use crate::preset::edit::Change;
use crate::preset::sender_file::SenderFile;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A map saved by the page or by --save
    map: PathBuf,
    /// After the map's training has ended, train for this many more steps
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
    // A map may be saved over the file that it was read from, as a checkpoint would be.
    check_outputs(&[map], &ending.exports.paths())?;
    check_outputs(file.as_deref().as_slice(), &ending.outputs())?;
    // A count that is out of range is refused now, and not after the training.
    more.map(Change::more).transpose()?;
    let saved = read_map(map)?;
    let step = saved.file.step;
    let until = ending.until.unwrap_or(u64::MAX);
    if until < step {
        return Err(Error::new(format!("--until cannot be {until}: the map was saved at step {step}.")));
    }
    let original = saved.file.reading().map(SenderFile::of_reading).unwrap_or_default();
    let data =
        file.as_ref().map(|path| read_table_like(&original, path, None, sheet.as_deref())).transpose()?;
    let mut run = Run::reopen(&saved, data.as_ref()).wait()?;
    let has_steps_left = !run.is_finished() && until > step;
    if !run.driver.data.has_rows() && (more.is_some() || has_steps_left) {
        return Err(Error::new(format!(
            "This map was saved without its table, and needs the table to train. Give the table with --file, \
             or take the map as it stands with --until {step}."
        )));
    }
    match more {
        Some(steps) => train_on(&mut run, *steps, until)?,
        None if run.is_finished() => note_finished(&run),
        None => {}
    }
    ending.reach(&mut run, file.as_deref())
}

fn train_on(run: &mut Run, steps: u64, until: u64) -> Result<()> {
    train(run, until)?;
    if run.is_finished() { run.train_on(steps) } else { Ok(()) }
}

fn note_finished(run: &Run) {
    let mut note = format!("The map had finished, at step {}, so nothing was trained.", run.step());
    if run.driver.preset.algorithm.capabilities.trains_on {
        note += " To train on from there, add --more STEPS.";
    }
    tell("note", &note);
}
