//! Reads any column as numbers, dates or categories, whether or not a method learns from the column.

use super::cell::says_none;
use super::columns::column::Column;
use super::columns::labels::{Labels, composed};
use super::dates::DateOrder;
use super::entry::Entry;
use super::limits::MOST_LABELS;
use super::roles::Assigned;
use super::roles::role::Role;
use crate::numeric::matrix::spread_over;

/// This many cells decide whether a column holds dates.
const CELLS_TO_JUDGE: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    Numbers,
    Dates(DateOrder),
    Categories,
}

/// Turns the cells of one column into numbers.
pub struct Decoder<'a> {
    /// The column's place in the table.
    pub at: usize,
    pub kind: ColumnKind,
    /// The categories that were met so far, in their order of appearance. Once there are as many as a label may
    /// have, all further categories share the next index, which has no name.
    pub categories: Vec<String>,
    column: &'a Column,
    known: Labels<'static>,
}

/// Reads the cells of `row` into `values`. The decoders must be in the order of their columns.
pub(super) fn decode_row(table: &Assigned, row: usize, decoders: &mut [Decoder], values: &mut Vec<f64>) {
    values.clear();
    let mut entries = table.typed.rows.entries(row);
    let mut next = 0;
    for decoder in decoders {
        let entry = entries.nth(decoder.at - next).unwrap_or(Entry::Text(""));
        values.push(decoder.decode(entry));
        next = decoder.at + 1;
    }
}

impl<'a> Decoder<'a> {
    pub(super) fn new(table: &'a Assigned, at: usize) -> Self {
        let column = &table.typed.columns[at];
        let has_numbers = column.is_numeric() || column.has_numbers_among_text();
        let kind = match table.roles[at] {
            Role::Categories | Role::Label => ColumnKind::Categories,
            _ if column.is_yes_or_no() => ColumnKind::Categories,
            Role::Feature => ColumnKind::Numbers,
            Role::Ignored if has_numbers => ColumnKind::Numbers,
            Role::Ignored => {
                let rows = &table.typed.rows;
                let sample = spread_over(rows.len(), CELLS_TO_JUDGE);
                let entries = sample.iter().map(|&row| rows.entry(row, at));
                let cells: Vec<_> =
                    entries.filter(|&entry| !column.is_missing(entry)).map(Entry::word).collect();
                DateOrder::of(&cells).map_or(ColumnKind::Categories, ColumnKind::Dates)
            }
        };
        Self { at, kind, categories: Vec::new(), column, known: Labels::default() }
    }

    /// Returns a cell's number, its days since 1970 or the index of its category. A missing value gives NaN.
    fn decode(&mut self, entry: Entry) -> f64 {
        let value = match self.kind {
            ColumnKind::Numbers => self.column.value(entry),
            ColumnKind::Dates(order) => order.days(entry.word()),
            ColumnKind::Categories if self.column.is_missing(entry) && !says_none(entry.word()) => None,
            ColumnKind::Categories => Some(self.category(entry) as f64),
        };
        value.unwrap_or(f64::NAN)
    }

    fn category(&mut self, entry: Entry) -> usize {
        let name = composed(&entry.shown());
        let index = self.known.index(name.clone().into()).min(MOST_LABELS);
        if index == self.categories.len() && index < MOST_LABELS {
            self.categories.push(name);
        }
        index
    }
}
