//! What `run` and `resume` share: where training stops, and what is written then.

use super::console::{json, print, print_notes, progress_bar, tell};
use super::output::{unwritable, write};
use crate::algorithms::Output;
use crate::error::{Error, Result};
use crate::export::codebook::{NO_LATTICE, NO_UNITS, codebook_cod, codebook_csv};
use crate::export::outcome::outcome;
use crate::export::rows::{check_rows, rows_csv};
use crate::numeric::task::finish;
use crate::run::Run;
use crate::run::source::Source;
use crate::saved::save;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Ending {
    /// Stop at this step instead of the last
    #[arg(long, value_name = "STEP")]
    pub until: Option<u64>,
    /// Write a map that can be resumed, opened in the page, or given new rows
    #[arg(long, value_name = "MAP")]
    pub save: Option<PathBuf>,
    /// Leave your table out of the saved map. It still shows and places, but cannot train
    #[arg(long, requires = "save")]
    no_table: bool,
    /// Write the rows as CSV, each with its unit, cluster, density and embedding
    #[arg(long, value_name = "CSV")]
    rows: Option<PathBuf>,
    /// Write the units as CSV, or in SOM_PAK's format if the name ends in .cod
    #[arg(long, value_name = "FILE")]
    codebook: Option<PathBuf>,
    /// Say how long training took, without reading the data and measuring the result
    #[arg(long)]
    time: bool,
}

impl Ending {
    /// The outputs other than the saved map.
    pub fn tables(&self) -> Vec<&Path> {
        [&self.rows, &self.codebook].into_iter().filter_map(Option::as_deref).collect()
    }

    pub fn outputs(&self) -> Vec<&Path> {
        self.save.as_deref().into_iter().chain(self.tables()).collect()
    }

    /// Trains, writes the files, and prints the result. An output that fails takes no other with it.
    pub fn reach(&self, run: &mut Run, source: &Source) -> Result<()> {
        self.check(run)?;
        // How the table was read is worth knowing before a long run, not after it.
        let mut told = run.data.notes.clone();
        if run.preset.is_group() {
            told.push("Comparisons and sweeps are for the page. This is the preset's own run.".into());
        }
        print_notes(&told);
        #[expect(clippy::disallowed_types, reason = "the time is only reported")]
        let started = std::time::Instant::now();
        train(run, self.until.unwrap_or(u64::MAX))?;
        if self.time {
            tell("note", &format!("Training took {:.4} s.", started.elapsed().as_secs_f64()));
        }
        let mut notes = run.notes();
        notes.retain(|note| !told.contains(note));
        print_notes(&notes);

        let map = run.map();
        let mut results = Vec::new();
        if let Some(path) = &self.save {
            results.push(self.write_map(path, run, source));
        }
        if let Some(path) = &self.rows {
            results.push(finish(rows_csv(&map)).and_then(|csv| write(path, &csv)));
        }
        if let Some(path) = &self.codebook {
            let text = if is_cod(path) { codebook_cod(&map) } else { codebook_csv(&map) };
            results.push(text.and_then(|text| write(path, &text)));
        }
        results.push(print(&json(&finish(outcome(run.preset.to_string(), &map)))?));
        let failures: Vec<_> =
            results.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
        if failures.is_empty() { Ok(()) } else { Err(Error::new(failures.join("\n"))) }
    }

    /// Refuses the outputs that this run will never have.
    fn check(&self, Run { preset, data, .. }: &Run) -> Result<()> {
        let capabilities = preset.algorithm.capabilities;
        if self.no_table {
            preset.check_without_table()?;
        }
        if self.rows.is_some() {
            check_rows(data)?;
        }
        match &self.codebook {
            Some(path) if !capabilities.has_units(&preset.values) => Err(unwritable(path, NO_UNITS)),
            Some(path) if is_cod(path) && capabilities.output != Output::Lattice => {
                Err(unwritable(path, NO_LATTICE))
            }
            _ => Ok(()),
        }
    }

    fn write_map(&self, path: &Path, run: &mut Run, source: &Source) -> Result<()> {
        let saving = finish(save(run, source, !self.no_table))?;
        print_notes(&saving.notes);
        write(path, &(json(&saving.map)? + "\n"))
    }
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

fn is_cod(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cod"))
}
