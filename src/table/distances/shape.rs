//! Where the distances and the names of a matrix stand in its file.

use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use crate::table::cell::{Cell, Mark};
use crate::table::entry::Entry;
use crate::table::limits::MOST_COLUMNS;
use crate::table::split::records::{Delimiter, Record};
use serde::{Deserialize, Serialize};

/// Saved maps store this, so its fields are part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub separator: Delimiter,
    pub decimal: Mark,
    /// How many lines stand above the rows, not counting blank lines and comments. The last of them may hold the names.
    pub lines_above: usize,
    /// Whether each row starts with its name.
    pub has_names: bool,
    /// Whether each row ends with a label.
    pub has_labels: bool,
    pub omitted_row: OmittedRow,
    pub alignment: Alignment,
}

/// A triangle without its diagonal has one row without any distance, which the file may leave out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OmittedRow {
    None,
    First,
    Last,
}

/// The column of the matrix that each cell of a row belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Alignment {
    FromFirstColumn,
    FromSecondColumn,
    FromDiagonal,
    AfterDiagonal,
    /// Where spaces separate the cells, a blank diagonal leaves no cell.
    AroundDiagonal,
}

impl Alignment {
    pub const ALL: [Self; 5] = [
        Self::FromFirstColumn,
        Self::FromSecondColumn,
        Self::FromDiagonal,
        Self::AfterDiagonal,
        Self::AroundDiagonal,
    ];

    fn column(self, row: usize, cell: usize) -> usize {
        match self {
            Self::FromFirstColumn => cell,
            Self::FromSecondColumn => cell + 1,
            Self::FromDiagonal => cell + row,
            Self::AfterDiagonal => cell + row + 1,
            Self::AroundDiagonal => cell + usize::from(cell >= row),
        }
    }
}

impl Shape {
    fn rows<'a>(&self, records: &'a [Record]) -> &'a [Record] {
        records.get(self.lines_above..).unwrap_or_default()
    }

    /// The number of items that the matrix holds the distances of.
    fn size(&self, records: &[Record]) -> usize {
        self.rows(records).len() + usize::from(self.omitted_row != OmittedRow::None)
    }

    /// The numbers as they are written, with NaN for each blank. Returns `None` if a cell cannot be a distance, lies
    /// outside the matrix, or is on the diagonal and is not zero.
    pub async fn cells(&self, records: &[Record]) -> Option<Matrix> {
        let size = Some(self.size(records)).filter(|size| (3..=MOST_COLUMNS).contains(size))?;
        let first_row = usize::from(self.omitted_row == OmittedRow::First);
        let mut values = Vec::new();
        for (row, record) in (first_row..).zip(self.rows(records)) {
            values.resize((row + 1) * size, f64::NAN);
            let entries = record.entries().take(record.width.saturating_sub(self.has_labels.into()));
            for (cell, entry) in entries.skip(self.has_names.into()).enumerate() {
                let column = self.alignment.column(row, cell);
                match entry.cell() {
                    Cell::Missing => {}
                    Cell::Text if column == row && entry.word().chars().count() == 1 => {}
                    Cell::Text => return None,
                    Cell::Number(number) => {
                        let value = if self.decimal == Mark::Point { number.point } else { number.comma }?;
                        if column >= size || (value < 0.0 && column != row) {
                            return None;
                        }
                        values[row * size + column] = value;
                    }
                }
            }
            if !has_empty_diagonal(&values[row * size..], row) {
                return None;
            }
            work(60 * size).await;
        }
        values.resize(size * size, f64::NAN);
        Some(Matrix::from_values(size, values))
    }

    pub fn labels(&self, records: &[Record]) -> Vec<String> {
        let rows = self.rows(records).iter().filter(|_| self.has_labels);
        rows.filter_map(|row| row.entries().last().map(shown)).collect()
    }

    /// The name of each item, or its number if the file names none. Returns `None` if the lines above the rows and the
    /// rows' first cells are not what this shape takes them for.
    pub fn names(&self, records: &[Record]) -> Option<Vec<String>> {
        let size = self.size(records);
        let headings = self.headings(records)?;
        if !self.has_names {
            let Some(extra) = headings.len().checked_sub(size) else {
                return headings.is_empty().then(|| (1..=size).map(|number| number.to_string()).collect());
            };
            return Some(headings[extra..].to_vec()).filter(|names| extra <= 1 && could_be_names(names));
        }
        let mut names: Vec<_> =
            self.rows(records).iter().filter_map(|row| row.entries().next().map(shown)).collect();
        // Only the header can name an omitted row. If the header has no further name, no row was omitted.
        let is_new = |name: &&String| !names.contains(name);
        match self.omitted_row {
            OmittedRow::None => {}
            OmittedRow::First => {
                let has_corner = self.separator != Delimiter::Spaces
                    && records[self.lines_above.checked_sub(1)?].cells().next() != Some("");
                let first = headings.get(usize::from(has_corner)).filter(is_new)?.clone();
                names.insert(0, first);
            }
            OmittedRow::Last => names.push(headings.last().filter(is_new)?.clone()),
        }
        let is_repeated_above = headings.ends_with(&names)
            || headings.ends_with(&names[1..])
            || headings.ends_with(&names[..size - 1]);
        let is_row_above =
            headings.len() > 1 && !could_be_names(&headings) && !could_be_names(&headings[1..]);
        (is_repeated_above || (could_be_names(&names) && !is_row_above)).then_some(names)
    }

    /// The filled cells of the header, or none if there is no header. Other lines above the rows must be titles.
    fn headings(&self, records: &[Record]) -> Option<Vec<String>> {
        let Some((last, titles)) = records.get(..self.lines_above)?.split_last() else {
            return Some(Vec::new());
        };
        let is_title =
            |record: &Record| record.filled() == 1 || record.entries().all(|it| !it.cell().is_number());
        if !titles.iter().all(is_title) {
            return None;
        }
        let mut headings: Vec<_> = last.entries().filter(|entry| !entry.is_empty()).map(shown).collect();
        headings.truncate(headings.len().saturating_sub(self.has_labels.into()));
        if headings.len() + 1 < self.size(records) {
            return is_title(last).then(Vec::new);
        }
        Some(headings)
    }
}

fn shown(entry: Entry) -> String {
    entry.shown().into()
}

/// A computed distance from an item to itself can miss zero by rounding. The absolute limit keeps a small measurement
/// beside a huge one, such as a share beside a budget, from passing for such a zero.
fn has_empty_diagonal(values: &[f64], row: usize) -> bool {
    let largest = values.iter().copied().fold(0.0, f64::max);
    values[row].is_nan() || values[row].abs() <= (1e-6 * largest).min(1e-3)
}

/// Numbers are names only if they count the items. Otherwise they could be distances.
fn could_be_names(names: &[String]) -> bool {
    let counts_from = |first: usize| names.iter().zip(first..).all(|(name, count)| name.parse() == Ok(count));
    let words = names.iter().filter(|name| Cell::of(name) == Cell::Text).count();
    2 * words > names.len() || counts_from(0) || counts_from(1)
}
