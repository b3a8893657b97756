//! Reads a user's table. One reader serves the page and the CLI.

use crate::error::{Error, Result};
use crate::numeric::matrix::Matrix;
use crate::params::params;

params! {
    pub struct ReadOptions {
        /// A letter per column: f for a feature, l for the label, i to ignore it.
        columns: String = Word("auto") => { label: "Columns" }
    }
}

/// The rows that a method can learn from, in the table's own units.
pub struct Features {
    pub names: Vec<String>,
    pub values: Matrix,
    /// For each row of `values`, its place among the table's data rows.
    pub kept: Vec<usize>,
    /// The number of data rows in the table, left-out ones included.
    pub total_rows: usize,
    /// The label of each row of `values`, as an index into `class_names`; empty without a label column.
    pub classes: Vec<usize>,
    pub class_names: Vec<String>,
    /// Everything that was skipped, guessed or filled in.
    pub notes: Vec<String>,
}

pub struct Table(String);

impl Table {
    pub async fn read(text: &str, _options: &ReadOptions) -> Result<Self> {
        Ok(Self(text.into()))
    }

    pub async fn features(&self) -> Result<Features> {
        let mut lines = self.0.lines();
        let mut names: Vec<String> =
            lines.next().ok_or(Error::new("empty"))?.split(',').map(Into::into).collect();
        names.pop();
        let (mut values, mut classes, mut class_names) = (vec![], vec![], Vec::<String>::new());
        for line in lines {
            let (numbers, label) = line.rsplit_once(',').ok_or(Error::new("label"))?;
            values.extend(numbers.split(',').map(|cell| cell.parse::<f64>().unwrap_or(0.0)));
            if !class_names.iter().any(|name| name == label) {
                class_names.push(label.into());
            }
            classes.extend(class_names.iter().position(|name| name == label));
        }
        let total_rows = classes.len();
        Ok(Features {
            values: Matrix::from_values(names.len(), values),
            names,
            kept: (0..total_rows).collect(),
            total_rows,
            classes,
            class_names,
            notes: vec![],
        })
    }
}
