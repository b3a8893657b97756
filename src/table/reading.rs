//! Every choice that the reader made. Saved maps store it, so its fields are a file format.

use super::cell::Mark;
use super::columns::body;
use super::columns::codes::Codes;
use super::columns::column::{Column, find_units, survey};
use super::columns::{Typed, checked_text};
use super::features::coding::{Coding, MOST_CATEGORIES};
use super::file::{USUAL_ENCODING, WORKBOOK};
use super::findings::Findings;
use super::header::layout::{Dialect, Layout};
use super::options::{Guesses, Missing};
use super::roles::Assigned;
use super::roles::checks::{EmptyFeature, check_numbers};
use super::roles::role::{Chosen, Role, having};
use super::split::records::{Delimiter, unquoted};
use crate::error::{Error, Result, counted, quoted};
use serde::{Deserialize, Serialize};

/// It holds no cell of any row but the names of categories, since a map can be saved without its table.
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
    /// The lines whose rows the user left out.
    pub skipped_lines: Vec<usize>,
    /// New rows get the same guesses.
    pub reader: Guesses,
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
    pub coding: Coding,
    /// What else stands for a missing value in it.
    pub missing_codes: Codes,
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
                coding: table.codings[at].clone(),
                missing_codes: column.codes.clone(),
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
            skipped_lines: table.typed.skipped_lines.clone(),
            reader: table.typed.guesses,
            columns: (0..names.len()).map(column).collect(),
        }
    }

    pub fn is_of_a_workbook(&self) -> bool {
        self.encoding == WORKBOOK
    }

    /// What to decode new rows from, unless the user says otherwise.
    pub fn text_encoding(&self) -> &str {
        if self.is_of_a_workbook() { USUAL_ENCODING } else { &self.encoding }
    }

    /// The columns that are learned from, in order.
    pub fn learned_columns(&self) -> impl Iterator<Item = &ColumnReading> {
        self.columns.iter().filter(|column| column.role.is_learned())
    }

    /// Whether its columns give just these features.
    pub fn gives(&self, features: &[String]) -> bool {
        let is_sound = |column: &ColumnReading| (1..=MOST_CATEGORIES).contains(&column.coding.width());
        let names = self.learned_columns().flat_map(|column| column.coding.names(&column.name));
        self.columns.iter().all(is_sound) && names.eq(features.iter().cloned())
    }

    /// Where the column of this name is.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub(super) fn column(&self, name: &str) -> Option<&ColumnReading> {
        self.position(name).map(|at| &self.columns[at])
    }

    pub(super) fn takes_words(&self, name: &str) -> bool {
        self.column(name).is_some_and(|column| column.coding != Coding::Numbers)
    }

    /// Stands in for the stages that guess.
    pub(super) async fn apply(&self, text: &str) -> Result<Assigned> {
        let roles: Vec<_> = self.columns.iter().map(|column| column.role).collect();
        let typed = self.typed(text, &roles).await?;
        if having(&roles, Role::Label).len() > 1 {
            return Err(misfit("It has more than one label."));
        }
        if self.learned_columns().next().is_none() {
            return Err(misfit("It has no feature."));
        }
        let codings = self.columns.iter().map(|column| column.coding.clone()).collect();
        let chosen = Chosen::all(&roles);
        let table = check_numbers(Assigned { typed, roles, codings, chosen }, EmptyFeature::Refused);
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
            roles: if matches!(self.format, Dialect::Delimited | Dialect::Eurostat) {
                Vec::new()
            } else {
                roles.to_vec()
            },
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
        let blank = |column: &ColumnReading| {
            Column::new(column.decimal, self.decimal_chosen, column.missing_codes.clone())
        };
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
            guesses: self.reader,
            skipped_lines: self.skipped_lines.clone(),
            findings,
        })
    }
}

fn misfit(why: &str) -> Error {
    Error::new(format!("The saved reading does not fit the table. {why}"))
}
