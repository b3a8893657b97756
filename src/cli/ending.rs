//! What `run` and `resume` share: where training stops, and what is written then.

use super::console::{json, print, print_notes, progress_bar, tell};
use super::exports::Exports;
use super::output::write;
use crate::analysis::diagnosis::diagnose;
use crate::analysis::groups::groups;
use crate::error::{Error, Result};
use crate::export::outcome::{Outcome, outcome};
use crate::export::report::Subject;
use crate::note::Note;
use crate::numeric::task::finish;
use crate::run::Run;
use crate::run::agreement::{Agreement, agreement};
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
    #[command(flatten)]
    pub exports: Exports,
    /// Train with two more seeds, and say how well the three agree on the groups
    #[arg(long)]
    agreement: bool,
    /// Say how long training took, without reading the data and measuring the result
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

    /// Trains, writes the files, and prints the result. An output that fails takes no other with it.
    /// `file` is the user's table, if it came from one.
    pub fn reach(&self, run: &mut Run, source: &Source, file: Option<&Path>) -> Result<()> {
        if self.no_table {
            run.preset.check_without_table()?;
        }
        self.exports.check(run)?;
        // How the table was read is worth knowing before a long run, not after it.
        let mut told = run.data.notes.clone();
        if run.preset.is_comparison() {
            told.push(Note::new("Comparisons and sweeps are for the page. This is the preset's own run."));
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
        notes.extend(verdicts(run));
        print_notes(&notes);

        let map = run.map();
        let mut results = Vec::new();
        if let Some(path) = &self.save {
            results.push(self.write_map(path, run, source));
        }
        let agreed = self.agreement.then(|| finish(agreement(&run.preset, &map, run.finished())));
        let agreement = agreed.as_ref().and_then(|agreed| agreed.as_ref().ok());
        results.extend(agreed.iter().filter_map(|agreed| agreed.as_ref().err()).cloned().map(Err));
        let in_words = agreement.map(|it| it.in_words.as_str());
        print_notes(in_words.as_slice());

        let name = file.and_then(Path::file_name).and_then(|name| name.to_str()).filter(|&name| name != "-");
        let title = name.unwrap_or(run.preset.data.name);
        let subject = Subject { title, preset: &run.preset, end: run.end, agreement: in_words };
        results.extend(self.exports.write(&map, &subject));
        let outcome = finish(outcome(run.preset.to_string(), &map));
        results.push(print(&json(&Printed { outcome, agreement })?));
        let failures: Vec<_> =
            results.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
        if failures.is_empty() { Ok(()) } else { Err(Error::new(failures.join("\n"))) }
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

/// What is wrong with a finished map, and whether a table's groups are real.
fn verdicts(run: &mut Run) -> Vec<Note> {
    let map = run.map();
    let mut notes = Vec::new();
    if run.finished() {
        notes = finish(diagnose(&map, &run.values()));
    }
    if map.data.distribution().is_none() {
        notes.extend(finish(groups(&map)).map(|groups| groups.verdict(&map)));
    }
    notes
}
