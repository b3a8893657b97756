//! Turns the cells of the features into numbers, and handles the rows with missing values.

use super::coding::Coding;
use crate::error::{Error, Result, counted, with_commas};
use crate::note::Note;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::{report, work};
use crate::table::columns::survey::Surveyed;
use crate::table::entry::Entry;
use crate::table::limits::{MOST_CELLS, MOST_COLUMNS};
use crate::table::options::Missing;
use crate::table::roles::Assigned;

const KEEP_THEM: &str = "Place them by their other columns";

/// The features of the rows that are kept.
pub struct Numbers {
    /// The values, with NaN for each missing value.
    pub values: Matrix,
    /// For each row of `values`, its place among the table's data rows.
    pub kept: Vec<usize>,
    pub notes: Vec<Note>,
}

#[derive(Default)]
struct Gaps {
    /// The row and the column of the first missing value.
    first: Option<(usize, usize)>,
    /// How many rows have some values and lack others.
    partial: usize,
    /// How many rows lack every value. Filling such a row in would make up a point, so it is always left out.
    empty: usize,
}

/// Reads the columns in `sources`, in that order. `means` names, for the note, what the caller fills missing
/// values with.
pub async fn numbers(table: &Assigned, sources: &[usize], missing: Missing, means: &str) -> Result<Numbers> {
    let typed = &table.typed;
    let source_of_feature = check_size(table, sources)?;
    let total_rows = typed.rows.len();
    let width = source_of_feature.len();
    let mut encoder = Encoder::new(table, sources, width);
    let mut kept = Vec::new();
    let mut gaps = Gaps::default();
    let mut features = Vec::new();
    for row in (0..total_rows).filter(|&row| !typed.leaves_out(row)) {
        encoder.encode(row, &mut features);
        let mut is_kept = true;
        if let Some(gap) = features.iter().position(|value| value.is_nan()) {
            gaps.first.get_or_insert((row, source_of_feature[gap]));
            let is_empty = features.iter().all(|value| value.is_nan());
            gaps.empty += usize::from(is_empty);
            gaps.partial += usize::from(!is_empty);
            is_kept = !is_empty && missing != Missing::Drop;
        }
        if is_kept {
            encoder.values[kept.len() * width..][..width].copy_from_slice(&features);
            kept.push(row);
        }
        report("Reading the numbers", row, total_rows);
        work(if encoder.needs_text { 120 } else { 10 } * typed.columns.len()).await;
    }
    if kept.is_empty() {
        return Err(no_rows(table, &gaps, means));
    }
    let mut notes = typed.findings.notes.clone();
    notes.extend(note_on_skipped(
        table,
        total_rows - typed.total_lines.len() - kept.len() - gaps.left_out(missing),
    ));
    notes.extend(gaps.note(table, missing, means));
    let mut values = encoder.values;
    values.truncate(kept.len() * width);
    values.shrink_to_fit();
    Ok(Numbers { values: Matrix::from_values(width, values), kept, notes })
}

/// Gives the features of each row. It takes them from the survey where it can, and otherwise from the cells' text.
struct Encoder<'a> {
    table: &'a Assigned,
    /// Each column to read, and whether `values` holds its numbers.
    sources: Vec<(usize, bool)>,
    needs_text: bool,
    /// The survey's numbers, which the features overwrite from the front. A row of features is never wider than a
    /// surveyed row, so it cannot reach the rows that are still to be read.
    values: Vec<f64>,
    surveyed_width: usize,
    cells: Vec<Entry<'a>>,
}

impl<'a> Encoder<'a> {
    /// `width` is the number of features that the `sources` give.
    fn new(table: &'a Assigned, sources: &[usize], width: usize) -> Self {
        let typed = &table.typed;
        let surveyed = typed.surveyed.take().filter(|surveyed| width <= surveyed.width());
        let is_surveyed = |at: usize| {
            table.codings[at] == Coding::Numbers
                && surveyed.as_ref().is_some_and(|it| it.holds_values_of(at, &typed.columns[at]))
        };
        let sources: Vec<_> = sources.iter().map(|&at| (at, is_surveyed(at))).collect();
        Self {
            table,
            needs_text: sources.iter().any(|&(_, is_surveyed)| !is_surveyed),
            sources,
            surveyed_width: surveyed.as_ref().map_or(0, Surveyed::width),
            values: surveyed.map_or_else(|| vec![0.0; typed.rows.len() * width], |it| it.values),
            cells: Vec::new(),
        }
    }

    fn encode(&mut self, row: usize, features: &mut Vec<f64>) {
        let Assigned { typed, codings, .. } = self.table;
        if self.needs_text {
            self.cells.clear();
            self.cells.extend(typed.rows.entries(row));
        }
        let surveyed = &self.values[row * self.surveyed_width..];
        features.clear();
        for &(at, is_surveyed) in &self.sources {
            if is_surveyed {
                features.push(surveyed[at]);
            } else {
                codings[at].encode(&typed.columns[at], self.cells[at], features);
            }
        }
    }
}

/// Returns the table's column for each feature. Fails if the table has a problem or too many features.
fn check_size(table: &Assigned, sources: &[usize]) -> Result<Vec<usize>> {
    let findings = &table.typed.findings;
    if let Some(problem) = &findings.problem {
        return Err(problem.clone());
    }
    if sources.is_empty() {
        let why: String = findings.notes.iter().map(|note| format!(" {}", note.text)).collect();
        return Err(Error::at("columns", format!("The table has no column of numbers to learn from.{why}")));
    }
    let features = table.sources(sources);
    let most = MOST_COLUMNS.min(MOST_CELLS / table.typed.rows.len().max(1));
    if features.len() > most {
        let message = format!(
            "With one feature for each category the table has {} features, and the limit for this many rows is {}. Ignore some columns.",
            with_commas(features.len()),
            with_commas(most)
        );
        return Err(Error::at("columns", message));
    }
    Ok(features)
}

fn no_rows(table: &Assigned, gaps: &Gaps, means: &str) -> Error {
    let Some((row, column)) = gaps.first else {
        return Error::at("skip", "Every row is left out.").with_fix("Keep all lines", "skip=none");
    };
    let message = format!("Every row lacks a value. The first is {}.", table.typed.cite(row, column));
    let error = Error::at("missing", message).with_fix(format!("Use {means}"), "missing=mean");
    table.ignoring(error.with_fix(KEEP_THEM, "missing=keep"), column)
}

fn note_on_skipped(table: &Assigned, skipped: usize) -> Option<Note> {
    let first = table.typed.skipped_lines.iter().min().filter(|_| skipped > 0)?;
    let note =
        Note::new(format!("Left out {} that you chose to skip, from line {first}.", counted(skipped, "row")));
    Some(note.with_fix("Undo", "skip=none"))
}

impl Gaps {
    fn left_out(&self, missing: Missing) -> usize {
        self.empty + if missing == Missing::Drop { self.partial } else { 0 }
    }

    fn note(&self, Assigned { typed, .. }: &Assigned, missing: Missing, means: &str) -> Option<Note> {
        let (row, column) = self.first?;
        let total = typed.rows.len();
        let mut text = String::new();
        if self.left_out(missing) > 0 {
            let left_out = counted(self.left_out(missing), "row");
            text += &format!("Left out {left_out} of {} for missing values. ", with_commas(total));
        }
        let partial = counted(self.partial, "row");
        match missing {
            Missing::Mean if self.partial > 0 => {
                text += &format!("Filled the gaps in {partial} with {means}. ")
            }
            Missing::Keep if self.partial > 0 => {
                text += &format!("Placed {partial} with gaps by the other columns. ")
            }
            _ => {}
        }
        text += &format!("The first gap is {}.", typed.cite(row, column));
        Some(Note::new(text))
    }
}
