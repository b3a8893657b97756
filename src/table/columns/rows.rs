//! Stores the rows of a table compactly, with all their text in one string.

use crate::error::{Error, Result, with_commas};
use crate::table::entry::Entry;
use crate::table::limits::{MOST_CELLS, MOST_COLUMNS, MOST_ROWS};
use crate::table::split::records::{Entries, Record};

/// Where a row starts.
struct Start {
    /// The offset in the rows' text.
    byte: u32,
    /// The offset among the stored numbers.
    number: u32,
    /// The line number in the file.
    line: u32,
}

pub struct Rows {
    text: String,
    /// The values of the cells that were never text.
    stored_numbers: Vec<f64>,
    starts: Vec<Start>,
    pub width: usize,
    /// How many rows were dropped from the end as a footer.
    pub footer: usize,
}

impl Rows {
    pub fn new(width: usize, capacity: usize) -> Result<Self> {
        check_size(0, width)?;
        let text = String::with_capacity(capacity);
        Ok(Self { text, stored_numbers: Vec::new(), starts: Vec::new(), width, footer: 0 })
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn line(&self, row: usize) -> usize {
        self.starts[row].line as usize
    }

    /// Always gives `width` cells.
    pub fn entries(&self, row: usize) -> Entries<'_> {
        let start = &self.starts[row];
        let end = self.starts.get(row + 1).map_or(self.text.len(), |next| next.byte as usize);
        let joined = &self.text[start.byte as usize..end];
        Entries::new(joined, &self.stored_numbers[start.number as usize..], self.width)
    }

    pub fn entry(&self, row: usize, column: usize) -> Entry<'_> {
        self.entries(row).nth(column).unwrap_or(Entry::Text(""))
    }

    pub fn push(&mut self, record: &Record) -> Result<()> {
        let byte = self.text.len() as u32;
        let number = self.stored_numbers.len() as u32;
        self.starts.push(Start { byte, number, line: record.line as u32 });
        self.text.push_str(&record.joined);
        self.stored_numbers.extend(&record.stored_numbers);
        self.width = self.width.max(record.width);
        check_size(self.len(), self.width)
    }

    /// Drops the rows from `first` on.
    pub fn drop_footer(&mut self, first: usize) {
        let Some(start) = self.starts.get(first) else { return };
        self.text.truncate(start.byte as usize);
        self.footer += self.len() - first;
        self.starts.truncate(first);
    }
}

pub fn check_size(rows: usize, width: usize) -> Result<()> {
    let refuse = |most: usize, what: &str, advice: &str| {
        Err(Error::new(format!("A table can have at most {} {what}. {advice}.", with_commas(most))))
    };
    if width > MOST_COLUMNS {
        return refuse(
            MOST_COLUMNS,
            "columns",
            "Keep fewer columns, or only their first principal components",
        );
    }
    if rows > MOST_ROWS {
        return refuse(MOST_ROWS, "rows", "Train on a sample of the rows");
    }
    if rows * width > MOST_CELLS {
        return refuse(MOST_CELLS, "cells", "Keep fewer rows or columns");
    }
    Ok(())
}
