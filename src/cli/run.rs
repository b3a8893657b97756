//! `topodrape run`.

use super::files::read_text;
use super::{json, progress_bar};
use crate::data::catalog::bundled;
use crate::error::Result;
use crate::numeric::task::finish;
use crate::run::Run;
use crate::run::preset::Preset;
use crate::run::source::Source;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Keys and values such as 'algorithm=som&data=iris', or a link from the page
    preset: String,
    /// Learn from this table instead of the preset's data (- for standard input)
    #[arg(long, value_name = "TABLE")]
    file: Option<PathBuf>,
    /// The table's text encoding, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<String> {
    let (preset, text) = match &arguments.file {
        Some(path) => (
            Preset::parse_for_own_table(&arguments.preset)?,
            Some(read_text(path, arguments.encoding.as_deref())?.1),
        ),
        None => (Preset::parse(&arguments.preset)?, None),
    };
    let source = Source::new(text.or(bundled(preset.data.id).map(Into::into)));
    let mut run = finish(Run::open(preset, &source))?;
    train(&mut run, u64::MAX)?;
    json(&run.outcome())
}

/// Runs to `target`, or to the end, and prints the notes.
pub fn train(run: &mut Run, target: u64) -> Result<()> {
    let bar = progress_bar(run.end);
    while !run.advance(target) {
        bar.set_length(run.end);
        bar.set_position(run.step);
        bar.set_message(run.busy().map_or("", |busy| busy.phase));
    }
    bar.finish_and_clear();
    run.failure.clone().map_or(Ok(()), Err)?;
    run.notes().iter().for_each(|note| eprintln!("note: {note}"));
    Ok(())
}
