//! Where a map has placed new rows.

use super::job::Job;
use crate::export::csv::Dialect;
use crate::export::place::Placed;
use crate::note::Note;
use crate::params::Value;
use std::collections::BTreeMap;
use std::rc::Rc;

/// New rows, and what a [`Map`](crate::Map) says of each.
pub struct Placement(pub(crate) Rc<Placed>);

impl Placement {
    /// The map's columns for each row, by name, such as `unit` and `embedding_x`. docs/tables.md lists them.
    /// A row that was left out, because it lacks a value, gives `None`.
    pub fn rows(&self) -> Vec<Option<BTreeMap<&'static str, &Value>>> {
        self.0.records()
    }

    /// The same values as [`Placement::rows`], column by column.
    pub fn columns(&self) -> Vec<(&'static str, Vec<Option<&Value>>)> {
        self.0.columns()
    }

    /// How many rows are much farther from the map than its training rows are. They have 1 in the column `unusual`.
    pub fn unusual_rows(&self) -> usize {
        self.0.unusual_rows
    }

    /// What the user should know about how the rows were read and placed.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// The rows as CSV, each followed by the map's columns.
    pub fn csv(&self) -> Job<String> {
        self.csv_in(Dialect::Plain)
    }

    pub(crate) fn csv_in(&self, dialect: Dialect) -> Job<String> {
        let placed = self.0.clone();
        Job::new(async move { Ok(placed.csv(dialect).await) })
    }
}
