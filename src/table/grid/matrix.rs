//! A table that a program gives as numbers.

use crate::error::{Error, Result, counted};
use crate::table::columns::names::placeholder;
use crate::table::columns::rows::check_size;
use crate::table::header::layout::{Dialect, Layout};
use crate::table::split::records::{Delimiter, Record};

/// A table of numbers, with optional names for its columns and labels for its rows.
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    /// The numbers, row by row. NaN stands for a missing value.
    pub values: Vec<f64>,
    /// How many numbers each row has.
    pub columns: usize,
    /// A name for each column, or nothing.
    pub names: Vec<String>,
    /// A label for each row, or nothing. Labels color the rows and are not features.
    pub labels: Vec<String>,
}

impl Matrix {
    pub(crate) fn check(&self) -> Result<()> {
        let numbers = counted(self.values.len(), "number");
        let columns = counted(self.columns, "column");
        if self.values.is_empty() || self.columns == 0 {
            return Err(Error::new("The matrix is empty. It needs at least one row and one column."));
        }
        if !self.values.len().is_multiple_of(self.columns) {
            return Err(Error::new(format!(
                "The matrix has {numbers}, which do not fill rows of {columns}."
            )));
        }
        let rows = self.values.len() / self.columns;
        if ![0, self.columns].contains(&self.names.len()) {
            let names = counted(self.names.len(), "name");
            return Err(Error::new(format!(
                "The matrix has {columns} but {names}. Give one name for each column."
            )));
        }
        if ![0, rows].contains(&self.labels.len()) {
            let [rows, labels] = [counted(rows, "row"), counted(self.labels.len(), "label")];
            return Err(Error::new(format!(
                "The matrix has {rows} but {labels}. Give one label for each row."
            )));
        }
        check_size(rows, self.width())
    }

    /// The labels count as a last column.
    fn width(&self) -> usize {
        self.columns + usize::from(!self.labels.is_empty())
    }

    fn headings(&self) -> Vec<String> {
        let mut headings: Vec<_> = self.names.iter().map(|name| on_one_line(name).trim().into()).collect();
        if !self.labels.is_empty() {
            headings.extend((headings.len()..self.columns).map(placeholder));
            headings.push("label".into());
        }
        headings
    }

    /// Nothing about the layout of a matrix has to be guessed.
    pub(crate) fn layout(&self) -> Layout {
        let names = self.headings();
        Layout {
            names_line: (!names.is_empty()).then_some(1),
            first_line: 1 + usize::from(!names.is_empty()),
            names,
            width: self.width(),
            label_column: (!self.labels.is_empty()).then_some(self.columns),
            ..Layout::new(Dialect::Matrix, Delimiter::Tab)
        }
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Record> {
        let Layout { names, first_line, .. } = self.layout();
        let mut header = Record { line: 1, ..Record::default() };
        names.iter().for_each(|name| header.push(name));
        let rows = self.values.chunks(self.columns).enumerate().map(move |(row, values)| {
            let mut record = Record { line: first_line + row, ..Record::default() };
            values.iter().for_each(|&value| record.push_number(value));
            if let Some(label) = self.labels.get(row) {
                record.push(&on_one_line(label));
            }
            record
        });
        (!names.is_empty()).then_some(header).into_iter().chain(rows)
    }
}

fn on_one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}
