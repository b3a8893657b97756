//! A table as the reader is given it.

use super::grid::{Grid, Matrix, Sheet};
use crate::error::Result;
use std::borrow::Cow;

pub const USUAL_ENCODING: &str = "utf-8";
/// Takes the place of the encoding for a table that came from a workbook.
const WORKBOOK: &str = "xlsx";
/// Takes the place of the encoding for a table that came as a matrix.
const MATRIX: &str = "matrix";

#[derive(Clone)]
pub struct TableFile {
    pub content: Content,
    /// The encoding that the text was decoded from, or the kind of grid that the table first came as.
    pub encoding: String,
    /// The name of the sheet, if the table is one of several in a workbook.
    pub sheet: String,
}

#[derive(Clone)]
pub enum Content {
    Text(String),
    Grid(Grid),
}

impl TableFile {
    pub fn of_text(text: String, encoding: String) -> Self {
        Self { content: Content::Text(text), encoding, sheet: String::new() }
    }

    pub fn of_matrix(matrix: Matrix) -> Result<Self> {
        matrix.check()?;
        Ok(Self {
            content: Content::Grid(Grid::Matrix(matrix)),
            encoding: MATRIX.into(),
            sheet: String::new(),
        })
    }

    pub fn of_sheet(sheet: Sheet, name: String) -> Self {
        let holds_lines_of_text = sheet.is_one_column_of_text();
        let grid = Grid::Sheet(sheet);
        let content = if holds_lines_of_text { Content::Text(grid.to_text()) } else { Content::Grid(grid) };
        Self { content, encoding: WORKBOOK.into(), sheet: name }
    }

    /// A hash by which a link recognizes this file again. Line ends and a byte-order mark do not affect it.
    pub fn fingerprint(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        match &self.content {
            Content::Text(text) => {
                let bytes = text.trim_start_matches('\u{feff}').trim_end().as_bytes();
                let mut start = 0;
                for at in memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) == Some(&b'\n')) {
                    hasher.update(&bytes[start..at]);
                    start = at + 1;
                }
                hasher.update(&bytes[start..]);
                if !bytes.is_empty() {
                    hasher.update(b"\n");
                }
            }
            Content::Grid(grid) => {
                for record in grid.records() {
                    hasher.update(record.joined.as_bytes());
                    let bytes: Vec<_> =
                        record.stored_numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
                    hasher.update(&bytes);
                }
            }
        }
        format!("{:08x}", hasher.finalize())
    }

    /// The text that a saved map or a link stores for this table.
    pub fn to_text(&self) -> Cow<'_, str> {
        match &self.content {
            Content::Text(text) => text.into(),
            Content::Grid(grid) => grid.to_text().into(),
        }
    }
}

impl From<&str> for TableFile {
    fn from(text: &str) -> Self {
        Self::of_text(text.into(), USUAL_ENCODING.into())
    }
}

/// Whether a table with this encoding was a text file, and so has a separator and a decimal mark of its own.
pub fn was_text(encoding: &str) -> bool {
    ![WORKBOOK, MATRIX].contains(&encoding)
}

/// The encoding to expect in text files that go with a table of this `encoding`.
pub fn text_encoding(encoding: &str) -> &str {
    if was_text(encoding) { encoding } else { USUAL_ENCODING }
}
