//! The cells of a workbook's sheet.

use crate::table::entry::Entry;
use crate::table::split::records::Record;

/// The filled cells, row by row, as the crate `topodrape-formats` decodes them. The first three lists have one
/// item for each cell.
#[derive(Clone, Default)]
pub struct Sheet {
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    /// NaN for a cell that holds text.
    pub numbers: Vec<f64>,
    /// One item for each NaN in `numbers`.
    pub texts: Vec<String>,
}

impl Sheet {
    /// The cells must be added row by row.
    pub(crate) fn push(&mut self, row: usize, column: usize, entry: Entry) {
        self.rows.push(row as u32);
        self.columns.push(column as u32);
        match entry {
            Entry::Number(number) if !number.is_nan() => self.numbers.push(number),
            _ => {
                self.numbers.push(f64::NAN);
                self.texts.push(entry.text().into());
            }
        }
    }

    /// A spreadsheet that expects another separator puts each whole line of a CSV file into one cell.
    pub fn is_one_column_of_text(&self) -> bool {
        self.texts.len() == self.numbers.len() && self.columns.iter().all(|&column| column == 0)
    }

    /// One record for each row of the sheet, empty rows included. All records are equally wide.
    pub(super) fn records(&self) -> impl Iterator<Item = Record> {
        let count = |places: &[u32]| places.iter().max().map_or(0, |&last| last as usize + 1);
        let width = count(&self.columns);
        let mut cells = self.rows.iter().zip(&self.columns).zip(&self.numbers).peekable();
        let mut texts = self.texts.iter();
        let mut line = 1;
        (0..count(&self.rows)).map(move |row| {
            let mut record = Record { line, ..Record::default() };
            while let Some(((_, &column), &number)) = cells.next_if(|((held, _), _)| **held as usize <= row) {
                record.padded_width = record.padded_width.max(column as usize);
                if number.is_nan() {
                    record.push(texts.next().map_or("", String::as_str));
                } else {
                    record.push_number(number);
                }
            }
            record.padded_width = record.padded_width.max(width);
            line += 1 + line_breaks(&record.joined);
            record
        })
    }
}

fn line_breaks(text: &str) -> usize {
    text.matches('\n').count().max(text.matches('\r').count())
}
