//! Turns a table's features into numbers and its label into classes.

use super::labels::{look_alikes, unlabeled};
use super::roles::{listed, spelled};
use super::{Decimal, Missing, Role, Table, counted};
use crate::error::{Error, Result, grouped, quoted};
use crate::numeric::matrix::Matrix;
use crate::numeric::task::{report, work};

/// The rows that a method can learn from, in the table's own units.
#[derive(Debug)]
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
    /// The decimal mark, as it was chosen.
    pub decimal: Decimal,
    /// Everything that was skipped, guessed or filled in.
    pub notes: Vec<String>,
}

impl Table {
    pub(super) fn having(&self, role: Role) -> Vec<usize> {
        (0..self.roles.len()).filter(|&at| self.roles[at] == role).collect()
    }

    pub fn feature_columns(&self) -> Vec<usize> {
        self.having(Role::Feature)
    }

    /// `"abc" (line 3, column "x")`.
    fn cite(&self, row: usize, column: usize) -> String {
        let cell = quoted(self.row(row).nth(column).unwrap_or_default());
        format!("{cell} (line {}, column {})", self.rows.line(row), quoted(&self.names[column]))
    }

    pub(super) fn ignoring(&self, error: Error, column: usize) -> Error {
        let mut roles = self.roles.clone();
        roles[column] = Role::Ignored;
        error.with_fix("Ignore the column", spelled(&roles))
    }

    /// Notes how the features' cells are read, and refuses those that could be read in two ways.
    /// Text in a feature counts as missing only where the user chose the roles.
    pub(super) fn with_numbers_checked(mut self) -> Self {
        let guessed_roles = self.options.columns == "auto";
        for at in self.feature_columns() {
            let column = &self.columns[at];
            let problem = match (column.first_text, column.ambiguous) {
                _ if column.numbers == 0 => {
                    let message = format!(
                        "Column {} holds no numbers, so it cannot be a feature.",
                        quoted(&self.names[at])
                    );
                    self.ignoring(Error::at("columns", message), at)
                }
                (Some(row), _) if guessed_roles => {
                    let error = Error::at(
                        "columns",
                        format!("{} is not a number like the rest of its column.", self.cite(row, at)),
                    );
                    self.ignoring(error.with_fix("Count such cells as missing", spelled(&self.roles)), at)
                }
                (_, Some((row, with_comma))) if column.comma.is_none() && (with_comma || column.marks[1]) => {
                    Error::at(
                        "decimal",
                        format!("The mark in {} could set off decimals or thousands.", self.cite(row, at)),
                    )
                    .with_fix("Decimal point", "decimal=point")
                    .with_fix("Decimal comma", "decimal=comma")
                }
                _ => continue,
            };
            self.findings.refuse(problem);
            break;
        }
        let groups = |at: usize| {
            self.columns[at]
                .ambiguous
                .is_some_and(|(_, with_comma)| self.columns[at].comma == Some(!with_comma))
        };
        let readings: [(&str, &dyn Fn(usize) -> bool); 5] = [
            ("Read decimal commas", &|at| {
                self.columns[at].marks[1] || self.columns[at].ambiguous.is_some_and(|it| it.1 && !groups(at))
            }),
            ("Read the mark before three digits as setting off thousands", &groups),
            (
                "Read the point before three digits as a decimal point (with decimal=comma it sets off thousands)",
                &|at| self.columns[at].comma.is_none() && self.columns[at].ambiguous.is_some_and(|it| !it.1),
            ),
            ("Left off the unit beside the numbers", &|at| !self.columns[at].unit.is_empty()),
            ("Counted text as missing", &|at| self.columns[at].texts > 0 && !guessed_roles),
        ];
        for (what, applies) in readings {
            let list = listed(&self.names, &|at| self.roles[at] == Role::Feature && applies(at));
            self.findings.notes.extend(list.map(|list| format!("{what} in {list}.")));
        }
        let total =
            self.columns.iter().enumerate().find_map(|(at, column)| Some(self.cite(column.first_total?, at)));
        self.findings
            .notes
            .extend(total.map(|cell| format!("The row of {cell} was kept. Remove it if it is a total.")));
        self
    }

    pub async fn features(&self) -> Result<Features> {
        self.findings.problem.clone().map_or(Ok(()), Err)?;
        let chosen = self.feature_columns();
        if chosen.is_empty() {
            let why = self.findings.notes.iter().map(|note| format!(" {note}")).collect::<String>();
            return Err(Error::at(
                "columns",
                format!("The table has no column of numbers to learn from.{why}"),
            ));
        }
        let total_rows = self.rows.len();
        let (mut values, mut kept) = (Vec::with_capacity(total_rows * chosen.len()), Vec::new());
        let (mut incomplete, mut first_gap) = (0, None);
        for row in 0..total_rows {
            let start = values.len();
            let cells =
                self.row(row).zip(&self.columns).zip(&self.roles).filter(|(_, role)| **role == Role::Feature);
            values.extend(cells.map(|((cell, column), _)| column.value(cell).unwrap_or(f64::NAN)));
            let gap = values[start..].iter().position(|value| value.is_nan());
            first_gap = first_gap.or(gap.map(|gap| (row, chosen[gap])));
            incomplete += usize::from(gap.is_some());
            // A row of nothing but means would be a made-up point.
            match gap.is_some()
                && (self.options.missing == Missing::Drop
                    || values[start..].iter().all(|value| value.is_nan()))
            {
                true => values.truncate(start),
                false => kept.push(row),
            }
            report("Reading the numbers", row, total_rows);
            work(120 * self.columns.len()).await;
        }
        let mut values = Matrix::from_values(chosen.len(), values);
        let mut notes = self.findings.notes.clone();
        if let Some((row, column)) = first_gap {
            let (first, left_out) = (self.cite(row, column), total_rows - kept.len());
            if kept.is_empty() {
                let error = Error::at("missing", format!("Every row lacks a value. The first is {first}."));
                return Err(self.ignoring(error.with_fix("Use the columns' means", "missing=mean"), column));
            }
            let mut note = String::new();
            if left_out > 0 {
                note += &format!(
                    "Left out {} of {} for missing values. ",
                    counted(left_out, "row"),
                    grouped(total_rows)
                );
            }
            if incomplete > left_out {
                fill_with_means(&mut values).await;
                note += &format!(
                    "Filled the gaps in {} with the columns' means. ",
                    counted(incomplete - left_out, "row")
                );
            }
            notes.push(format!("{note}The first gap is {first}."));
        }
        let (classes, class_names) = self.classes(&kept).await?;
        notes.extend(look_alikes(&class_names));
        notes.extend(unlabeled(&classes, &class_names));
        let names = chosen.iter().map(|&at| self.names[at].clone()).collect();
        Ok(Features {
            names,
            values,
            kept,
            total_rows,
            classes,
            class_names,
            decimal: self.options.decimal,
            notes,
        })
    }
}

async fn fill_with_means(values: &mut Matrix) {
    let mut means = vec![(0.0, 0.0); values.cols()];
    for row in values.iter() {
        for (value, (mean, count)) in row.iter().zip(&mut means).filter(|(value, _)| !value.is_nan()) {
            *count += 1.0;
            *mean += value / *count - *mean / *count;
        }
        work(12 * row.len()).await;
    }
    for row in values.iter_mut() {
        row.iter_mut()
            .zip(&means)
            .filter(|(value, _)| value.is_nan())
            .for_each(|(value, mean)| *value = mean.0);
        work(2 * row.len()).await;
    }
}
