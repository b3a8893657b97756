//! `topodrape run`, and the end that it shares with `resume`.

use super::files::{check_outputs, read_table, write};
use super::{json, progress_bar, tell};
use crate::data::catalog::bundled;
use crate::error::Result;
use crate::numeric::task::finish;
use crate::run::preset::Preset;
use crate::run::source::Source;
use crate::run::{Run, export};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Keys and values such as 'algorithm=som&data=iris', or a link from the page
    preset: String,
    /// Learn from this table instead of the preset's data (- for standard input)
    #[arg(long, value_name = "TABLE")]
    file: Option<PathBuf>,
    /// The table's text encoding, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<String>,
    #[command(flatten)]
    ending: Ending,
}

/// Where training stops, and what is written then.
#[derive(clap::Args)]
pub struct Ending {
    /// Stop at this step instead of the last
    #[arg(long, value_name = "STEP")]
    pub until: Option<u64>,
    /// Write a map that can be resumed, opened in the page, or given new rows
    #[arg(long, value_name = "MAP")]
    pub save: Option<PathBuf>,
    /// Write the rows as CSV, each with its unit, cluster, density and embedding
    #[arg(long, value_name = "CSV")]
    pub rows: Option<PathBuf>,
    /// Write the units as CSV, or in SOM_PAK's format if the name ends in .cod
    #[arg(long, value_name = "FILE")]
    pub codebook: Option<PathBuf>,
    /// Say how long training took, without reading the data and measuring the result
    #[arg(long)]
    pub time: bool,
}

pub fn run(arguments: &Arguments) -> Result<String> {
    let Ending { save, rows, codebook, .. } = &arguments.ending;
    check_outputs(arguments.file.as_deref(), [save, rows, codebook].map(Option::as_deref))?;
    let (preset, text) = match &arguments.file {
        Some(path) => (
            Preset::parse_for_own_table(&arguments.preset)?,
            Some(read_table(path, arguments.encoding.as_deref())?),
        ),
        None => (Preset::parse(&arguments.preset)?, None),
    };
    let (mut run, source) = open(preset, text)?;
    arguments.ending.reach(&mut run, &source)
}

pub fn open(preset: Preset, table: Option<String>) -> Result<(Run, Source)> {
    let source = Source::new(bundled(preset.data.id).map(Into::into).or(table));
    Ok((finish(Run::open(preset, &source))?, source))
}

/// Runs to `target`, or to the end.
pub fn train(run: &mut Run, target: u64) -> Result<()> {
    let bar = progress_bar(run.end);
    while !run.advance(target) {
        bar.set_length(run.end.min(target));
        bar.set_position(run.step);
        bar.set_message(run.busy().map_or("", |busy| busy.phase));
    }
    bar.finish_and_clear();
    run.failure.clone().map_or(Ok(()), Err)
}

pub fn print_notes(notes: &[String]) {
    notes.iter().for_each(|note| tell("note", note));
}

impl Ending {
    /// Trains, writes the files, and gives the result as JSON.
    pub fn reach(&self, run: &mut Run, source: &Source) -> Result<String> {
        // How the table was read is worth knowing before a long run, not after it.
        let mut told = run.data.notes.clone();
        if !run.preset.members()?.is_empty() {
            told.push("Comparisons and sweeps are for the page. This is the preset's own run.".into());
        }
        print_notes(&told);
        #[expect(clippy::disallowed_types, reason = "the time is only reported")]
        let started = std::time::Instant::now();
        train(run, self.until.unwrap_or(u64::MAX))?;
        if self.time {
            tell("note", &format!("Training took {:.4} s.", started.elapsed().as_secs_f64()));
        }
        print_notes(&run.notes().into_iter().filter(|note| !told.contains(note)).collect::<Vec<_>>());
        if let Some(path) = &self.save {
            write(path, &(json(&run.save(source))? + "\n"))?;
        }
        if let Some(path) = &self.rows {
            write(path, &finish(export::rows(run.snapshot(), run.table.clone())))?;
        }
        if let Some(path) = &self.codebook {
            write(path, &if is_cod(path) { run.codebook_cod() } else { run.codebook_csv() }?)?;
        }
        json(&run.outcome())
    }
}

fn is_cod(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cod"))
}
