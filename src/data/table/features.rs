//! The last stage: turns a table's features into numbers and its label into classes.

use super::findings::counted;
use super::labels::{Labels, NO_LABEL, composed, look_alikes, unlabeled};
use super::limits::MOST_LABELS;
use super::options::Missing;
use super::role::Role;
use super::roles::Assigned;
use crate::error::{Error, Result, grouped, quoted};
use crate::numeric::matrix::Matrix;
use crate::numeric::task::{report, work};

/// The rows that a method can learn from, in the table's own units.
#[derive(Debug)]
pub struct Features {
    pub names: Vec<String>,
    pub values: Matrix,
    /// For each row of `values`, its place among the table's data rows.
    pub kept: Vec<usize>,
    /// The number of data rows in the table, left-out ones included.
    pub total_rows: usize,
    /// The label of each row of `values`, as an index into `class_names`; empty without a label column.
    pub classes: Vec<usize>,
    pub class_names: Vec<String>,
    /// Everything that was skipped, guessed or filled in.
    pub notes: Vec<String>,
}

pub async fn build(table: &Assigned, missing: Missing) -> Result<Features> {
    let Numbers { mut values, kept, has_gaps, mut notes } =
        numbers(table, missing, "the columns' means").await?;
    if has_gaps {
        fill_with_means(&mut values).await;
    }
    let (classes, class_names) = classes(table, &kept).await?;
    notes.extend(look_alikes(&class_names));
    notes.extend(unlabeled(&classes, &class_names));
    let names = table.features().iter().map(|&at| table.typed.names[at].clone()).collect();
    let total_rows = table.typed.rows.len();
    Ok(Features { names, values, kept, total_rows, classes, class_names, notes })
}

/// The features of the rows that are kept.
pub struct Numbers {
    /// NaN in the gaps that are to be filled.
    pub values: Matrix,
    pub kept: Vec<usize>,
    pub has_gaps: bool,
    pub notes: Vec<String>,
}

/// `means` says, for the note, what the caller will fill gaps with.
pub async fn numbers(table: &Assigned, missing: Missing, means: &str) -> Result<Numbers> {
    let typed = &table.typed;
    if let Some(problem) = &typed.findings.problem {
        return Err(problem.clone());
    }
    let mut notes = typed.findings.notes.clone();
    let chosen = table.features();
    if chosen.is_empty() {
        let why: String = notes.iter().map(|note| format!(" {note}")).collect();
        return Err(Error::at("columns", format!("The table has no column of numbers to learn from.{why}")));
    }
    let total_rows = typed.rows.len();
    let mut values = Vec::with_capacity(total_rows * chosen.len());
    let mut kept = Vec::new();
    let mut filled = 0;
    let mut first_gap = None;
    for row in 0..total_rows {
        let start = values.len();
        for ((cell, column), &role) in typed.rows.cells(row).zip(&typed.columns).zip(&table.roles) {
            if role == Role::Feature {
                values.push(column.value(cell).unwrap_or(f64::NAN));
            }
        }
        if let Some(gap) = values[start..].iter().position(|value| value.is_nan()) {
            first_gap.get_or_insert((row, chosen[gap]));
            // A row of nothing but means would be a made-up point.
            if missing == Missing::Drop || values[start..].iter().all(|value| value.is_nan()) {
                values.truncate(start);
            } else {
                filled += 1;
                kept.push(row);
            }
        } else {
            kept.push(row);
        }
        report("Reading the numbers", row, total_rows);
        work(120 * typed.columns.len()).await;
    }
    if let Some((row, column)) = first_gap {
        let first = typed.cite(row, column);
        if kept.is_empty() {
            let error = Error::at("missing", format!("Every row lacks a value. The first is {first}."));
            return Err(table.ignoring(error.with_fix(format!("Use {means}"), "missing=mean"), column));
        }
        let mut note = String::new();
        if kept.len() < total_rows {
            let left_out = counted(total_rows - kept.len(), "row");
            note += &format!("Left out {left_out} of {} for missing values. ", grouped(total_rows));
        }
        if filled > 0 {
            note += &format!("Filled the gaps in {} with {means}. ", counted(filled, "row"));
        }
        notes.push(format!("{note}The first gap is {first}."));
    }
    Ok(Numbers { values: Matrix::from_values(chosen.len(), values), kept, has_gaps: filled > 0, notes })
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
        let cell = table.typed.rows.cell(row, at);
        let spelling = spellings.index(cell);
        if spelling == MOST_LABELS {
            let name = quoted(&table.typed.names[at]);
            let most = grouped(MOST_LABELS);
            let message =
                format!("A label can have at most {most} different values, and column {name} has more.");
            return Err(table.ignoring(Error::at("columns", message), at));
        }
        if spelling == class_of_spelling.len() {
            let name = match cell {
                "" => NO_LABEL.into(),
                // pandas writes whole numbers like this once their column has a gap.
                _ if table.typed.columns[at].texts == 0 => cell.strip_suffix(".0").unwrap_or(cell).into(),
                _ => composed(cell),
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
