//! The options that `run` and `resume` share: where training stops, and which files are written then.

use super::console::{json, print, print_notes, print_remarks, progress_bar, tell};
use super::exports::Exports;
use super::output::write;
use crate::api::Run;
use crate::error::{Error, Result};
use crate::export::outcome::Outcome;
use crate::note::Note;
use crate::run::agreement::Agreement;
use crate::saved::REVEALS_ROWS;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Ending {
    /// Stop at this step instead of the last
    #[arg(long, value_name = "STEP")]
    pub until: Option<u64>,
    /// Write a map that can be resumed, opened in the page, or given new rows
    #[arg(long, value_name = "MAP")]
    pub save: Option<PathBuf>,
    /// Leave your table out of the saved map. The map can still be viewed and place new rows, but cannot
    /// train
    #[arg(long, requires = "save")]
    no_table: bool,
    /// Put the table into the saved map, even though the map that is resumed was saved without it
    #[arg(long, requires = "save", conflicts_with = "no_table")]
    with_table: bool,
    /// Save a map without its table even if some of its centers give rows away
    #[arg(long, requires = "save")]
    reveal_rows: bool,
    #[command(flatten)]
    pub exports: Exports,
    /// Train with two more seeds, and say how well the three agree on the groups
    #[arg(long)]
    agreement: bool,
    /// Say how long training took, not counting the reading of the data and the measuring of the result
    #[arg(long)]
    time: bool,
}

#[derive(serde::Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    agreement: Option<&'a Agreement>,
}

impl Ending {
    pub fn outputs(&self) -> Vec<PathBuf> {
        self.save.iter().cloned().chain(self.exports.paths()).collect()
    }

    /// Trains, writes the files, and prints the result. If one output fails, the others are still written.
    /// `file` is the path of the user's table, if there is one.
    pub fn reach(&self, run: &mut Run, file: Option<&Path>) -> Result<()> {
        if self.no_table {
            run.driver.preset.check_without_table()?;
        }
        self.exports.check(&run.driver)?;
        // The notes on how the table was read come first, so that the user can stop a long run on a misread
        // table.
        let mut told = run.driver.data.notes.clone();
        if run.driver.preset.is_comparison() {
            told.push(Note::new("Comparisons and sweeps are for the page. This is the preset's own run."));
        }
        if run.driver.preset.is_diagram() {
            told.push(Note::new("This is the preset's own run. Use topodrape phase for its phase diagram."));
        }
        print_notes(&told);
        #[expect(clippy::disallowed_types, reason = "the time is only reported")]
        let started = std::time::Instant::now();
        train(run, self.until.unwrap_or(u64::MAX))?;
        if self.time {
            tell("note", &format!("Training took {:.4} s.", started.elapsed().as_secs_f64()));
        }
        let map = run.map();
        let mut notes = run.notes();
        notes.retain(|note| !told.contains(note));
        notes.extend(map.assessment().wait()?);
        if !run.is_finished() && !self.exports.paths().is_empty() {
            notes.push(Note::warning(format!(
                "Training stopped at step {} of {}, so the exported files describe an unfinished map.",
                run.step(),
                run.end()
            )));
        }
        print_notes(&notes);

        let mut results = Vec::new();
        if let Some(path) = &self.save {
            results.push(self.write_map(path, run));
        }
        let agreed = self.agreement.then(|| map.agreement().wait());
        let agreement = agreed.as_ref().and_then(|agreed| agreed.as_ref().ok());
        results.extend(agreed.iter().filter_map(|agreed| agreed.as_ref().err()).cloned().map(Err));
        let in_words = agreement.map(|it| it.in_words.as_str());
        print_remarks(in_words.as_slice());

        let name = file.and_then(Path::file_name).and_then(|name| name.to_str()).filter(|&name| name != "-");
        let title = name.unwrap_or(run.driver.preset.data.name);
        results.extend(self.exports.write(run, title, in_words));
        let outcome = map.result().wait()?;
        results.push(print(&json(&Printed { outcome, agreement })?));
        let failures: Vec<_> =
            results.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
        if failures.is_empty() { Ok(()) } else { Err(Error::new(failures.join("\n"))) }
    }

    fn write_map(&self, path: &Path, run: &mut Run) -> Result<()> {
        let with_table = self.with_table || !(self.no_table || run.keeps_table_private);
        let map = run.map();
        let saving =
            if self.reveal_rows && !with_table { map.save_revealing_rows() } else { map.save(with_table) };
        let saved = saving.wait().map_err(|error| match error.key.as_deref() {
            Some(REVEALS_ROWS) => error.with_fix("Save it anyway", "--reveal-rows"),
            _ => error,
        })?;
        print_remarks(saved.notes());
        write(path, &(saved.to_json() + "\n"))
    }
}

/// Trains up to step `target`, or to the end, and shows a progress bar.
pub fn train(run: &mut Run, target: u64) -> Result<()> {
    let bar = progress_bar(run.end());
    while let Some(busy) = run.advance_toward(target)? {
        bar.set_length(run.end().min(target));
        bar.set_position(run.step());
        bar.set_message(busy.phase);
    }
    bar.finish_and_clear();
    Ok(())
}
