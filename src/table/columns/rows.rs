//! A table's rows, kept as one string.

use crate::error::{Error, Result, grouped};
use crate::table::limits::{MOST_CELLS, MOST_COLUMNS, MOST_ROWS};
use crate::table::split::records::{Record, cells};

/// Where a row starts.
struct Start {
    /// In the rows' own text.
    byte: u32,
    /// In the file.
    line: u32,
}

pub struct Rows {
    text: String,
    starts: Vec<Start>,
    pub width: usize,
    /// How many were dropped from the end.
    pub footer: usize,
}

impl Rows {
    pub fn new(width: usize, capacity: usize) -> Result<Self> {
        let rows = Self { text: String::with_capacity(capacity), starts: Vec::new(), width, footer: 0 };
        rows.check_size()?;
        Ok(rows)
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

    /// Always `width` cells.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        let start = self.starts[row].byte as usize;
        let end = self.starts.get(row + 1).map_or(self.text.len(), |next| next.byte as usize);
        cells(&self.text[start..end]).chain(std::iter::repeat("")).take(self.width)
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.cells(row).nth(column).unwrap_or_default()
    }

    pub fn push(&mut self, record: &Record) -> Result<()> {
        self.starts.push(Start { byte: self.text.len() as u32, line: record.line as u32 });
        self.text.push_str(&record.joined);
        self.width = self.width.max(record.width);
        self.check_size()
    }

    /// Drops the rows from `first` on.
    pub fn drop_footer(&mut self, first: usize) {
        let Some(start) = self.starts.get(first) else { return };
        self.text.truncate(start.byte as usize);
        self.footer += self.len() - first;
        self.starts.truncate(first);
    }

    fn check_size(&self) -> Result<()> {
        let refuse = |most: usize, what: &str, way_out: &str| {
            Err(Error::new(format!("A table can have at most {} {what}. {way_out}.", grouped(most))))
        };
        if self.width > MOST_COLUMNS {
            return refuse(MOST_COLUMNS, "columns", "Keep fewer, or their first principal components");
        }
        if self.len() > MOST_ROWS {
            return refuse(MOST_ROWS, "rows", "Train on a sample of them");
        }
        if self.len() * self.width > MOST_CELLS {
            return refuse(MOST_CELLS, "cells", "Keep fewer rows or columns");
        }
        Ok(())
    }
}
