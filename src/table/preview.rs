//! What the page's preview shows of a table before training.

use super::columns::Typed;
use super::columns::column::Column;
use super::entry::Entry;
use super::roles::Assigned;
use super::roles::role::Role;
use super::split::records::Record;
use crate::note::Note;
use serde::Serialize;

/// What the reader understood.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// The name of the format, such as "Comma-separated".
    pub format: &'static str,
    /// Whether the file is a distance matrix. The columns then hold its classical MDS coordinates.
    pub is_distance_matrix: bool,
    pub columns: Vec<ColumnPreview>,
    pub first_rows: Vec<Vec<String>>,
    pub rows: usize,
    pub notes: Vec<Note>,
    /// The first lines of the file, among which the user can choose the names and the first row.
    pub first_lines: Vec<LinePreview>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinePreview {
    pub number: usize,
    pub cells: Vec<String>,
    pub has_names: bool,
    pub is_row: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ColumnPreview {
    pub name: String,
    pub role: Role,
    /// Whether the user chose the role. Otherwise the reader guessed it.
    pub is_chosen: bool,
    pub content: Content,
    /// The number of cells without a value.
    pub missing: usize,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Content {
    #[serde(rename = "numbers")]
    Numbers,
    #[serde(rename = "yes or no")]
    YesOrNo,
    #[serde(rename = "text")]
    Text,
}

impl Content {
    fn of(column: &Column) -> Self {
        if column.is_yes_or_no() {
            Self::YesOrNo
        } else if column.numbers > 0 {
            Self::Numbers
        } else {
            Self::Text
        }
    }
}

pub fn of(table: &Assigned) -> Preview {
    let Typed { layout, names, rows, columns, findings, .. } = &table.typed;
    let column = |at: usize| ColumnPreview {
        name: names[at].clone(),
        role: table.roles[at],
        is_chosen: table.chosen.has(at),
        content: Content::of(&columns[at]),
        missing: columns[at].missing,
    };
    let shortened = |entry: Entry| entry.shown().chars().take(200).collect();
    let cells = |row| rows.entries(row).map(shortened).collect();
    let line = |record: &Record| LinePreview {
        number: record.line,
        cells: record.entries().take(12).map(shortened).collect(),
        has_names: layout.names_line == Some(record.line),
        is_row: record.line >= layout.first_line,
    };
    Preview {
        first_lines: layout.first_lines.iter().map(line).collect(),
        format: layout.format(),
        is_distance_matrix: false,
        columns: (0..names.len()).map(column).collect(),
        first_rows: (0..rows.len().min(10)).map(cells).collect(),
        rows: rows.len(),
        notes: findings.notes.clone(),
    }
}
