//! The last stage: turns a table's features into numbers and its label into classes.

mod cleaning;
pub mod coding;
pub mod doubts;
pub mod numbers;
pub mod tally;
mod totals;
mod wild;

use super::columns::labels::{Labels, NO_LABEL, composed, look_alikes, unlabeled};
use super::columns::qualifiers::unguarded;
use super::limits::MOST_LABELS;
use super::options::Missing;
use super::roles::Assigned;
use super::roles::role::Role;
use crate::error::{Error, Result, quoted, with_commas};
use crate::note::Note;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use coding::Coding;
use doubts::doubts;
use numbers::{Numbers, numbers};
use serde::{Deserialize, Serialize};
use tally::{Tally, tally};

/// Decimals that differ by less than this share of their size differ only by rounding.
const ROUNDING: f64 = 1e-14;

/// What becomes of a column that varies only by rounding. A saved map records this choice in its reading.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoundingNoise {
    /// The column counts as constant. Release 0.2.0 wrote this choice as `Second`.
    #[serde(alias = "Second")]
    Removed,
    /// A saved map learned from the noise, so its table must keep it. Release 0.2.0 wrote this as `First`.
    #[serde(alias = "First")]
    Kept,
}

/// The rows that a method can learn from, in the table's own units.
#[derive(Debug)]
pub struct Features {
    pub names: Vec<String>,
    /// The table's column for each feature. Categories give several features to one column.
    pub sources: Vec<usize>,
    /// The values, with NaN for each missing value in a row that is kept with its gaps.
    pub values: Matrix,
    /// For each row of `values`, its place among the table's data rows.
    pub kept: Vec<usize>,
    /// The number of data rows in the table, left-out ones included.
    pub total_rows: usize,
    /// The label of each row of `values`, as an index into `class_names`; empty without a label column.
    pub classes: Vec<usize>,
    pub class_names: Vec<String>,
    /// Everything that was skipped, guessed or filled in.
    pub notes: Vec<Note>,
}

/// The choices that the last stage works by.
pub struct Plan {
    /// [`build`] replaces [`Missing::Auto`] with the choice that it makes.
    pub missing: Missing,
    /// The value of the `missing_codes` option, which a suggested fix may extend.
    pub missing_codes: String,
    pub rounding_noise: RoundingNoise,
    pub seeks_totals: bool,
    pub seeks_wild_values: bool,
}

/// Reads the numbers again after each decision that changes them. A clean table is read only once.
async fn clean_numbers(table: &mut Assigned, plan: &mut Plan) -> Result<Numbers> {
    let learned = table.features();
    let read =
        async |table: &Assigned, missing| numbers(table, &learned, missing, "the columns' means").await;
    let mut all = read(table, Missing::Keep).await?;
    if plan.seeks_totals && cleaning::leave_out_totals(table, &all).await {
        all = read(table, Missing::Keep).await?;
    }
    if plan.seeks_wild_values && cleaning::count_strays_as_missing(table, &all).await {
        all = read(table, Missing::Keep).await?;
    }
    let has_gaps = all.values.values().iter().any(|value| value.is_nan());
    let mut cost = None;
    if has_gaps {
        let (classes, class_names) = classes(table, &all.kept).await?;
        cost = cleaning::cost_of_dropping(&all, &classes, &class_names);
    }
    let (missing, note) = cleaning::choose_missing(plan.missing, cost);
    plan.missing = missing;
    if has_gaps && missing != Missing::Keep {
        all = read(table, missing).await?;
    }
    all.notes.extend(note);
    Ok(all)
}

pub async fn build(table: &mut Assigned, plan: &mut Plan) -> Result<Features> {
    let Numbers { mut values, kept, mut notes } = clean_numbers(table, plan).await?;
    let learned = table.features();
    let names: Vec<_> =
        learned.iter().flat_map(|&at| table.codings[at].names(&table.typed.names[at])).collect();
    let sources = table.sources(&learned);

    let mut tallies = tally(&values, &kept, &sources).await;
    if let Some(empty) = tallies.iter().find(|it| it.count == 0) {
        let name = quoted(&table.typed.names[empty.source]);
        let error = Error::at("columns", format!("Column {name} has no value in the rows that are kept."));
        return Err(table.ignoring(error, empty.source));
    }
    for (feature, tally) in tallies.iter().enumerate() {
        if plan.rounding_noise == RoundingNoise::Removed && is_rounding_noise(tally) {
            values.iter_mut().for_each(|row| row[feature] = tally.low.value);
            let name = quoted(&names[feature]);
            notes
                .push(Note::new(format!("Column {name} varies only by rounding, so it counts as constant.")));
        }
    }
    tallies.retain(|it| table.codings[it.source] == Coding::Numbers && !is_rounding_noise(it));
    notes.extend(doubts(table, &tallies, &plan.missing_codes));
    if plan.missing == Missing::Mean {
        fill_with_means(&mut values).await;
    }

    let (classes, class_names) = classes(table, &kept).await?;
    notes.extend(look_alikes(&class_names).map(Note::new));
    notes.extend(unlabeled(&classes, &class_names).map(Note::new));
    let total_rows = table.typed.rows.len();
    Ok(Features { names, sources, values, kept, total_rows, classes, class_names, notes })
}

fn is_rounding_noise(tally: &Tally) -> bool {
    !tally.is_whole && tally.range() > 0.0 && tally.range() < ROUNDING * tally.high.value.abs()
}

async fn fill_with_means(values: &mut Matrix) {
    let mut means = vec![0.0; values.cols()];
    let mut counts = vec![0.0; values.cols()];
    for row in values.iter() {
        for (at, value) in row.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            counts[at] += 1.0;
            means[at] += value / counts[at] - means[at] / counts[at];
        }
        work(12 * row.len()).await;
    }
    for row in values.iter_mut() {
        for (value, mean) in row.iter_mut().zip(&means) {
            if value.is_nan() {
                *value = *mean;
            }
        }
        work(2 * row.len()).await;
    }
}

/// The class of each of the `kept` rows, and the classes' names in their order of appearance.
async fn classes(table: &Assigned, kept: &[usize]) -> Result<(Vec<usize>, Vec<String>)> {
    let mut classes = Vec::new();
    let mut names = Vec::new();
    let Some(at) = table.roles.iter().position(|&role| role == Role::Label) else {
        return Ok((classes, names));
    };
    let mut spellings = Labels::default();
    let mut class_of_spelling = Vec::new();
    for &row in kept {
        let cell = table.typed.rows.entry(row, at).text();
        let spelling = spellings.index(cell.clone());
        if spelling == MOST_LABELS {
            let name = quoted(&table.typed.names[at]);
            let most = with_commas(MOST_LABELS);
            let message =
                format!("A label can have at most {most} different values, and column {name} has more.");
            return Err(table.ignoring(Error::at("columns", message), at));
        }
        if spelling == class_of_spelling.len() {
            let name = match cell.as_ref() {
                "" => NO_LABEL.into(),
                // pandas writes whole numbers as `1.0` when their column has a missing value.
                _ if table.typed.columns[at].texts == 0 => cell.strip_suffix(".0").unwrap_or(&cell).into(),
                _ => composed(unguarded(&cell)),
            };
            let known = names.iter().position(|held| *held == name);
            class_of_spelling.push(known.unwrap_or(names.len()));
            if known.is_none() {
                names.push(name);
            }
        }
        classes.push(class_of_spelling[spelling]);
        work(100 + 20 * at).await;
    }
    Ok((classes, names))
}
