//! Tables that arrive as cells and not as text: a workbook's sheet, or a matrix of numbers.

mod matrix;
mod sheet;

use super::entry::Entry;
use super::split::records::Record;
pub use matrix::Matrix;
pub use sheet::Sheet;

#[derive(Clone)]
pub enum Grid {
    Sheet(Sheet),
    Matrix(Matrix),
}

impl Grid {
    /// One record for each line that [`Grid::to_text`] writes, so that line numbers mean the same in both.
    pub fn records(&self) -> Box<dyn Iterator<Item = Record> + '_> {
        match self {
            Self::Sheet(sheet) => Box::new(sheet.records()),
            Self::Matrix(matrix) => Box::new(matrix.records()),
        }
    }

    pub fn cell_count(&self) -> usize {
        match self {
            Self::Sheet(sheet) => sheet.numbers.len(),
            Self::Matrix(matrix) => matrix.values.len(),
        }
    }

    /// Tab-separated text, for a saved map or a link that carries the table. Every text cell is quoted, so that
    /// none is taken for a comment.
    pub fn to_text(&self) -> String {
        let written = |entry: Entry| match entry {
            Entry::Text(text) if !text.is_empty() => format!("\"{}\"", text.replace('"', "\"\"")),
            _ => entry.text().into_owned(),
        };
        let mut text = String::new();
        for record in self.records() {
            let mut cells: Vec<_> = record.entries().map(written).collect();
            cells.resize(record.padded_width, String::new());
            text += &cells.join("\t");
            text.push('\n');
        }
        text
    }
}
