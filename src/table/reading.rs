//! Records every choice that the reader made. Saved maps store this record, so its fields are part of the
//! file format.

use super::cell::Mark;
use super::columns::body;
use super::columns::body::Input;
use super::columns::codes::Codes;
use super::columns::column::{Column, find_units, survey};
use super::columns::{Typed, checked_text};
use super::features::RoundingNoise;
use super::features::coding::{Coding, MOST_CATEGORIES};
use super::file::{Content, TableFile, USUAL_ENCODING, was_text};
use super::findings::Findings;
use super::header::layout::{Dialect, Layout};
use super::options::Missing;
use super::roles::Assigned;
use super::roles::checks::{EmptyFeature, check_numbers};
use super::roles::role::{Chosen, Role, having};
use super::split::records::{Delimiter, unquoted};
use crate::error::{Error, Result, counted, quoted};
use serde::{Deserialize, Serialize};

/// A map can be saved without its table, so a reading holds no content of any row, except for the names of
/// categories.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The reader does not decode files, so the caller sets this field from its [`TableFile`].
    pub encoding: String,
    /// The sheet of a workbook that has several. The caller sets this field too.
    #[serde(default)]
    pub sheet: String,
    /// The file's [`TableFile::fingerprint`], which the caller sets too. It is empty in maps from older releases.
    #[serde(default)]
    pub fingerprint: String,
    pub format: Dialect,
    pub separator: Delimiter,
    /// Whether each line of the file was one quoted cell, with a line of the table inside.
    pub quoted_lines: bool,
    pub header: bool,
    /// The header's cells as they are written. A row that repeats them is skipped.
    pub headings: Vec<String>,
    /// The line on which the rows start, from 1.
    pub first_line: usize,
    pub rows: usize,
    /// How many rows of totals and remarks stand below the data.
    pub footer_rows: usize,
    /// The table's decimal mark, if it was chosen or the columns agree on one.
    pub decimal: Option<Mark>,
    /// Whether the user chose that mark. A number with the other mark then counts as text.
    pub decimal_chosen: bool,
    pub missing: Missing,
    /// The lines whose rows the user left out.
    pub skipped_lines: Vec<usize>,
    #[serde(alias = "reader")]
    pub rounding_noise: RoundingNoise,
    pub columns: Vec<ColumnReading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnReading {
    pub name: String,
    pub role: Role,
    /// The decimal mark by which a number such as `1,250` is read. This is `None` if the column had no such
    /// number, and no other evidence for a mark.
    pub decimal: Option<Mark>,
    /// The unit that stands beside each number of a feature, such as `cm`.
    pub unit: String,
    pub coding: Coding,
    /// The further values that stand for a missing value in this column.
    pub missing_codes: Codes,
}

impl Reading {
    pub(super) fn of(table: &Assigned, missing: Missing, rounding_noise: RoundingNoise) -> Self {
        let Typed { layout, names, rows, columns, .. } = &table.typed;
        let column = |at: usize| {
            let column = &columns[at];
            let is_feature = table.roles[at] == Role::Feature;
            let assumed = column.ambiguous.filter(|_| is_feature).map(|_| Mark::Point);
            ColumnReading {
                name: names[at].clone(),
                role: table.roles[at],
                decimal: column.decimal.or(assumed),
                // In a column that is not a feature, what looks like a unit can be part of a row's name.
                unit: if is_feature { column.unit.clone() } else { String::new() },
                coding: table.codings[at].clone(),
                missing_codes: column.codes.clone(),
            }
        };
        Self {
            encoding: USUAL_ENCODING.into(),
            sheet: String::new(),
            fingerprint: String::new(),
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
            rounding_noise,
            columns: (0..names.len()).map(column).collect(),
        }
    }

    /// Whether the table was a text file, with a separator and a decimal mark of its own.
    pub fn was_text(&self) -> bool {
        was_text(&self.encoding)
    }

    /// The columns that are learned from, in order.
    pub fn learned_columns(&self) -> impl Iterator<Item = &ColumnReading> {
        self.columns.iter().filter(|column| column.role.is_learned())
    }

    /// Whether the recorded columns give exactly these features.
    pub fn gives(&self, features: &[String]) -> bool {
        let is_sound = |column: &ColumnReading| (1..=MOST_CATEGORIES).contains(&column.coding.width());
        let names = self.learned_columns().flat_map(|column| column.coding.names(&column.name));
        self.columns.iter().all(is_sound) && names.eq(features.iter().cloned())
    }

    /// The position of the column with this name.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub(super) fn column(&self, name: &str) -> Option<&ColumnReading> {
        self.position(name).map(|at| &self.columns[at])
    }

    pub(super) fn takes_words(&self, name: &str) -> bool {
        self.column(name).is_some_and(|column| column.coding != Coding::Numbers)
    }

    /// Reads the file by the recorded choices, in place of the stages that guess.
    pub(super) async fn apply(&self, file: &TableFile) -> Result<Assigned> {
        let roles: Vec<_> = self.columns.iter().map(|column| column.role).collect();
        let typed = self.typed(file, &roles).await?;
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

    async fn typed(&self, file: &TableFile, roles: &[Role]) -> Result<Typed> {
        let mut findings = Findings::default();
        let inner;
        let input = match &file.content {
            Content::Grid(grid) => Input::Grid(grid),
            Content::Text(text) if self.quoted_lines => {
                inner = unquoted(checked_text(text, &mut findings)?).await;
                Input::Text(&inner)
            }
            Content::Text(text) => Input::Text(checked_text(text, &mut findings)?),
        };
        let layout = Layout {
            names: self.headings.clone(),
            first_line: self.first_line,
            width: self.columns.len(),
            roles: if matches!(self.format, Dialect::Delimited | Dialect::Matrix | Dialect::Eurostat) {
                Vec::new()
            } else {
                roles.to_vec()
            },
            ..Layout::new(self.format, self.separator)
        };
        let (mut rows, _) = body::collect(input, &layout, &mut findings).await?;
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
            skipped_lines: self.skipped_lines.clone(),
            findings,
        })
    }
}

fn misfit(why: &str) -> Error {
    Error::new(format!("The saved reading does not fit the table. {why}"))
}
