//! Every choice that the reader made. Saved maps store it, so its fields are a file format.

use super::body;
use super::cell::Mark;
use super::checks::{EmptyFeature, check_numbers};
use super::column::{Column, find_units, survey};
use super::file::{USUAL_ENCODING, WORKBOOK};
use super::findings::{Findings, counted};
use super::layout::{Dialect, Layout};
use super::options::Missing;
use super::records::{Delimiter, unquoted};
use super::role::{Role, having};
use super::roles::Assigned;
use super::typing::{Typed, checked_text};
use crate::error::{Error, Result, quoted};
use serde::{Deserialize, Serialize};

/// It holds no cell of any row, since a map can be saved without its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The reader is only given text, so whoever decoded the file sets this.
    pub encoding: String,
    pub format: Dialect,
    pub separator: Delimiter,
    /// Each line was one quoted cell, and the table stood inside those.
    pub quoted_lines: bool,
    pub header: bool,
    /// The header's cells as they are written. A row that repeats them is skipped.
    pub headings: Vec<String>,
    /// The line on which the rows start, from 1.
    pub first_line: usize,
    pub rows: usize,
    /// The totals and remarks below the rows.
    pub footer_rows: usize,
    /// The table's decimal mark, if it was chosen or the columns agree on one.
    pub decimal: Option<Mark>,
    /// The user chose that mark, so a number with the other one is text.
    pub decimal_chosen: bool,
    pub missing: Missing,
    pub columns: Vec<ColumnReading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnReading {
    pub name: String,
    pub role: Role,
    /// The mark that settles a number such as `1,250`. `None` if the column had no such number, and
    /// nothing showed which mark it would have.
    pub decimal: Option<Mark>,
    /// What stands beside each number of a feature, such as `cm`.
    pub unit: String,
}

impl Reading {
    pub(super) fn of(table: &Assigned, missing: Missing) -> Self {
        let Typed { layout, names, rows, columns, .. } = &table.typed;
        let column = |at: usize| {
            let column = &columns[at];
            let is_feature = table.roles[at] == Role::Feature;
            let assumed = column.ambiguous.filter(|_| is_feature).map(|_| Mark::Point);
            ColumnReading {
                name: names[at].clone(),
                role: table.roles[at],
                decimal: column.decimal.or(assumed),
                // In another column, what looks like a unit can be part of a name.
                unit: if is_feature { column.unit.clone() } else { String::new() },
            }
        };
        Self {
            encoding: USUAL_ENCODING.into(),
            format: layout.dialect,
            separator: layout.separator,
            quoted_lines: table.typed.quoted_lines,
            header: layout.has_header(),
            headings: layout.names.clone(),
            first_line: layout.first_line,
            rows: rows.len(),
            footer_rows: rows.footer,
            decimal: table.typed.decimal,
            decimal_chosen: columns.iter().any(|column| column.strict),
            missing,
            columns: (0..names.len()).map(column).collect(),
        }
    }

    /// What to decode new rows from, unless the user says otherwise.
    pub fn text_encoding(&self) -> &str {
        if self.encoding == WORKBOOK { USUAL_ENCODING } else { &self.encoding }
    }

    /// Where the column of this name is.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub(super) fn column(&self, name: &str) -> Option<&ColumnReading> {
        self.position(name).map(|at| &self.columns[at])
    }

    /// Stands in for the stages that guess.
    pub(super) async fn apply(&self, text: &str) -> Result<Assigned> {
        let roles: Vec<_> = self.columns.iter().map(|column| column.role).collect();
        let typed = self.typed(text, &roles).await?;
        if having(&roles, Role::Label).len() > 1 {
            return Err(misfit("It has more than one label."));
        }
        if !roles.contains(&Role::Feature) {
            return Err(misfit("It has no feature."));
        }
        let table = check_numbers(Assigned { typed, roles, guessed: false }, EmptyFeature::Refused);
        match &table.typed.findings.problem {
            Some(problem) => Err(misfit(&problem.message)),
            None => Ok(table),
        }
    }

    async fn typed(&self, text: &str, roles: &[Role]) -> Result<Typed> {
        let mut findings = Findings::default();
        let text = checked_text(text, &mut findings)?;
        let inner = if self.quoted_lines { Some(unquoted(text).await) } else { None };
        let layout = Layout {
            names: self.headings.clone(),
            first_line: self.first_line,
            width: self.columns.len(),
            roles: if self.format == Dialect::Delimited { Vec::new() } else { roles.to_vec() },
            ..Layout::new(self.format, self.separator)
        };
        let (mut rows, _) = body::collect(inner.as_deref().unwrap_or(text), &layout, &mut findings).await?;
        if self.rows.checked_add(self.footer_rows) != Some(rows.len()) || self.columns.len() != rows.width {
            let found = format!("{} and {}", counted(rows.len(), "row"), counted(rows.width, "column"));
            return Err(misfit(&format!("The table has {found}.")));
        }
        rows.drop_footer(self.rows);

        let names: Vec<_> = self.columns.iter().map(|column| column.name.clone()).collect();
        if let Some(at) = (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            return Err(misfit(&format!("It has two columns named {}.", quoted(&names[at]))));
        }
        let blank = |column: &ColumnReading| Column::new(column.decimal, self.decimal_chosen);
        let mut columns: Vec<_> = self.columns.iter().map(blank).collect();
        find_units(&rows, &mut columns);
        for at in having(roles, Role::Feature) {
            columns[at].unit = self.columns[at].unit.clone();
        }
        survey(&rows, &names, &mut columns).await;
        Ok(Typed {
            layout,
            quoted_lines: self.quoted_lines,
            names,
            rows,
            columns,
            decimal: self.decimal,
            findings,
        })
    }
}

fn misfit(why: &str) -> Error {
    Error::new(format!("The saved reading does not fit the table. {why}"))
}
