//! Records every choice that the reader made. Saved maps store this record, so its fields are part of the
//! file format.

use super::cell::Mark;
use super::columns::body;
use super::columns::body::Input;
use super::columns::codes::Codes;
use super::columns::column::{Column, find_units};
use super::columns::survey::survey;
use super::columns::transposition::Transposition;
use super::columns::{Typed, checked_text};
use super::distances::Shape;
use super::features::RoundingNoise;
use super::features::coding::{Coding, MOST_CATEGORIES};
use super::file::{Content, TableFile, USUAL_ENCODING, was_text};
use super::findings::Findings;
use super::grid::Grid;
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
    /// Set if the file's rows and columns were swapped. The fields below then describe the swapped table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transposition: Option<Transposition>,
    /// Set if the file is a distance matrix. The fields below then describe the table of its coordinates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance_matrix: Option<Shape>,
    /// Whether a line that starts with `#` can be a row in a format that declares its columns.
    #[serde(default)]
    pub allows_hash_rows: bool,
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
    /// The lines whose rows were left out, by the user or as subtotals.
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
    /// Whether marks such as the `<` in `<19.2` are removed from the numbers.
    #[serde(default)]
    pub strips_qualifiers: bool,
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
                strips_qualifiers: column.strips_qualifiers,
            }
        };
        Self {
            encoding: USUAL_ENCODING.into(),
            sheet: String::new(),
            fingerprint: String::new(),
            format: layout.dialect,
            separator: layout.separator,
            quoted_lines: table.typed.quoted_lines,
            transposition: table.typed.transposition.clone(),
            distance_matrix: None,
            allows_hash_rows: layout.allows_hash_rows,
            header: layout.has_header(),
            headings: layout.names.clone(),
            first_line: layout.first_line,
            rows: rows.len(),
            footer_rows: rows.footer,
            decimal: table.typed.decimal,
            decimal_chosen: columns.iter().any(|column| column.strict),
            missing,
            skipped_lines: [&table.typed.skipped_lines[..], &table.typed.total_lines].concat(),
            rounding_noise,
            columns: (0..names.len()).map(column).collect(),
        }
    }

    /// Whether the table was a text file, with a separator and a decimal mark of its own.
    pub fn was_text(&self) -> bool {
        was_text(&self.encoding)
    }

    /// This reading, for the table's text inside a link. Nothing is left in it about the file that the text came from.
    pub fn of_carried_text(&self) -> Self {
        Self {
            encoding: USUAL_ENCODING.into(),
            sheet: String::new(),
            fingerprint: String::new(),
            ..self.clone()
        }
    }

    /// The columns that are learned from, in order.
    pub fn learned_columns(&self) -> impl Iterator<Item = &ColumnReading> {
        self.columns.iter().filter(|column| column.role.is_learned())
    }

    /// Whether the recorded columns give exactly these features.
    pub fn gives(&self, features: &[String]) -> bool {
        let is_sound = |column: &ColumnReading| (1..=MOST_CATEGORIES).contains(&column.coding.width());
        self.columns.iter().all(is_sound) && self.feature_names() == features
    }

    pub fn feature_names(&self) -> Vec<String> {
        self.learned_columns().flat_map(|column| column.coding.names(&column.name)).collect()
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
        let mut codings = Vec::new();
        for (at, ColumnReading { coding, role, .. }) in self.columns.iter().enumerate() {
            // A map without its table withholds the names of rare categories, which the table gives back.
            let whole = Coding::of(&typed, at, *role).await.filter(|whole| coding.withholds_from(whole));
            codings.push(whole.unwrap_or_else(|| coding.clone()));
        }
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
        let swapped;
        let input = match &self.transposition {
            Some(transposition) => {
                swapped = Grid::Sheet(transposition.apply(input).await?);
                Input::Grid(&swapped)
            }
            None => input,
        };
        let layout = Layout {
            allows_hash_rows: self.allows_hash_rows,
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
            let mut blank = Column::new(column.decimal, self.decimal_chosen, column.missing_codes.clone());
            blank.strips_qualifiers = column.strips_qualifiers;
            blank
        };
        let mut columns: Vec<_> = self.columns.iter().map(blank).collect();
        find_units(&rows, &mut columns);
        for at in having(roles, Role::Feature) {
            columns[at].unit = self.columns[at].unit.clone();
        }
        let surveyed = survey(&rows, &names, &mut columns).await;
        Ok(Typed {
            surveyed: Some(surveyed).into(),
            layout,
            quoted_lines: self.quoted_lines,
            names,
            rows,
            columns,
            decimal: self.decimal,
            skipped_lines: self.skipped_lines.clone(),
            total_lines: Vec::new(),
            transposition: self.transposition.clone(),
            findings,
        })
    }
}

fn misfit(why: &str) -> Error {
    Error::new(format!("The saved reading does not fit the table. {why}"))
}
