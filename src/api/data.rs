//! A table that a program gives to a run.

use crate::error::Result;
use crate::run::source::Source;
use crate::table::{Matrix, TableFile};
use std::rc::Rc;

/// A table to learn from, or new rows to place on a map.
///
/// The same numbers give the same run, whether they come as text or as a matrix. Cloning is cheap, and runs
/// that are opened on the same `Data` with the same choices about reading share one reading of it.
#[derive(Clone)]
pub struct Data(pub(crate) Rc<Source>);

impl Data {
    /// The text of a table, such as a CSV or TSV file. docs/tables.md lists the formats. The text is read when a
    /// run opens on it, so any error comes then.
    pub fn from_text(text: &str) -> Self {
        Self::from_file(text.into())
    }

    /// Fails if the matrix is empty or too large, or if its names or labels do not fit its size.
    pub fn from_matrix(matrix: Matrix) -> Result<Self> {
        TableFile::of_matrix(matrix).map(Self::from_file)
    }

    pub(crate) fn from_file(file: TableFile) -> Self {
        Self(Rc::new(Source::new(Some(file))))
    }

    /// Stands for the data that a preset names or carries.
    pub(crate) fn of_preset() -> Self {
        Self(Rc::default())
    }
}
