//! Looks at every cell once, to find what each column holds. The numbers that it reads on the way are kept, so that the
//! last stage need not parse the text again.

use super::column::Column;
use super::labels::Labels;
use super::names::names_a_label;
use super::rows::Rows;
use crate::numeric::task::{report, work};
use crate::table::entry::Entry;

/// The number in each cell, as the columns read it at the time of the survey.
pub struct Surveyed {
    /// The numbers, row by row. A cell without a number has NaN.
    pub values: Vec<f64>,
    columns: Vec<Column>,
}

impl Surveyed {
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Whether the values at this position are still those that `column` would read. A later stage may have changed
    /// its decimal mark or its codes.
    pub fn holds_values_of(&self, at: usize, column: &Column) -> bool {
        self.columns.get(at).is_some_and(|surveyed| surveyed.reads_like(column))
    }
}

/// The different labels that a column would give.
struct LabelCount<'a> {
    labels: Labels<'a>,
    /// Numbers count as labels only in a column that is named as the label.
    takes_numbers: bool,
}

/// Counts the cells into `columns`, which so far hold only their units and any chosen mark.
pub async fn survey(rows: &Rows, names: &[String], columns: &mut [Column]) -> Surveyed {
    let count_for =
        |name: &String| LabelCount { labels: Labels::default(), takes_numbers: names_a_label(name) };
    let mut counts: Vec<_> = names.iter().map(count_for).collect();
    let mut values = Vec::with_capacity(rows.len() * columns.len());
    for row in 0..rows.len() {
        survey_row(rows, row, columns, &mut counts, &mut values);
        report("Looking at the columns", row, rows.len());
        work(80 * rows.width).await;
    }
    Surveyed { values, columns: columns.to_vec() }
}

/// A browser optimizes this loop sooner and better in a small function of its own.
#[inline(never)]
fn survey_row<'a>(
    rows: &'a Rows,
    row: usize,
    columns: &mut [Column],
    counts: &mut [LabelCount<'a>],
    values: &mut Vec<f64>,
) {
    let mut entries = rows.entries(row);
    for (column, count) in columns.iter_mut().zip(counts) {
        let entry = entries.next().unwrap_or(Entry::Text(""));
        let texts = column.texts;
        values.push(column.add(row, entry).unwrap_or(f64::NAN));
        if column.texts > texts || count.takes_numbers {
            count.labels.index(entry.text());
            column.labels = count.labels.len();
        }
    }
}
