//! Reads a user's table. One reader serves the page and the CLI; docs/tables.md says what it guesses.
//!
//! Text is split into `records`, `layout` finds the header among them, `rows` keeps the rest but for
//! a `footer`, each `column` is surveyed and given one of the `roles`, and `features` turns the chosen
//! ones into numbers.

mod cell;
mod codes;
mod column;
mod features;
mod footer;
mod identify;
mod labels;
mod layout;
mod records;
mod roles;
mod rows;
mod som_formats;
#[cfg(test)]
mod tests;

pub use cell::spreadsheet_safe;
pub use features::Features;
#[cfg(not(target_arch = "wasm32"))]
pub use identify::Format;
pub use identify::identify;

use crate::error::{Error, Result, grouped};
use crate::params::{choices, params};
use column::Column;
use layout::Layout;
use rows::Rows;
use serde::Serialize;

pub const MOST_BYTES: usize = 250_000_000;
const MOST_ROWS: usize = 1_000_000;
const MOST_COLUMNS: usize = 2_000;
pub const MOST_CELLS: usize = 30_000_000;
const MOST_LABELS: usize = 1_000;

/// With its number after it, the name of a column that has none.
pub const UNNAMED: &str = "Column ";

choices! {
    pub enum Header {
        Auto = "auto", "Detect";
        Yes = "yes", "Yes";
        No = "no", "No";
    }
}

choices! {
    pub enum Separator {
        Auto = "auto", "Detect";
        Comma = "comma", "Comma";
        Semicolon = "semicolon", "Semicolon";
        Tab = "tab", "Tab";
        Spaces = "spaces", "Spaces";
        Bar = "bar", "Vertical bar";
    }
}

choices! {
    pub enum Decimal {
        Auto = "auto", "Detect";
        Point = "point", "Point (1.5)";
        Comma = "comma", "Comma (1,5)";
    }
}

choices! {
    pub enum Missing {
        Drop = "drop", "Leave the row out";
        Mean = "mean", "Use the column's mean";
    }
}

params! {
    pub struct ReadOptions {
        /// A letter per column: f for a feature, l for the label, i to ignore it. Or auto.
        columns: String = Word("auto") => { label: "Columns", limits: (0.0, MOST_COLUMNS as f64) }
        /// Whether the first line of the table names its columns.
        header: Header = Word("auto") => { label: "Header" }
        /// What stands between cells.
        separator: Separator = Word("auto") => { label: "Separator" }
        /// The decimal mark. The other one may group thousands.
        decimal: Decimal = Word("auto") => { label: "Decimal mark" }
        /// What happens to a row that lacks a feature's value.
        missing: Missing = Word("drop") => { label: "Missing values" }
    }
}

impl Separator {
    fn byte(self) -> Option<u8> {
        match self {
            Self::Auto | Self::Comma => Some(b','),
            Self::Semicolon => Some(b';'),
            Self::Tab => Some(b'\t'),
            Self::Bar => Some(b'|'),
            Self::Spaces => None,
        }
    }

    fn format(self) -> &'static str {
        match self {
            Self::Auto | Self::Comma => "Comma-separated",
            Self::Semicolon => "Semicolon-separated",
            Self::Tab => "Tab-separated",
            Self::Bar => "Bar-separated",
            Self::Spaces => "Space-separated",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Feature,
    Label,
    Ignored,
}

/// What the reader understood.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// In words, such as "Comma-separated".
    pub format: &'static str,
    pub columns: Vec<ColumnPreview>,
    pub first_rows: Vec<Vec<String>>,
    pub rows: usize,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ColumnPreview {
    pub name: String,
    pub role: Role,
    /// It holds numbers, so it can be a feature.
    pub numeric: bool,
    /// The number of cells without a value.
    pub missing: usize,
}

/// What was guessed or skipped, and the first reason why the table cannot be trained on as it was read.
#[derive(Clone, Default)]
struct Findings {
    notes: Vec<String>,
    problem: Option<Error>,
}

impl Findings {
    fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    fn refuse(&mut self, problem: Error) {
        self.problem.get_or_insert(problem);
    }
}

pub struct Table {
    format: &'static str,
    names: Vec<String>,
    columns: Vec<Column>,
    roles: Vec<Role>,
    rows: Rows,
    options: ReadOptions,
    findings: Findings,
}

impl Table {
    /// Fails only if there is nothing to show. What other options can mend waits for [`Table::features`].
    pub async fn read(text: &str, options: &ReadOptions) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let mut findings = Findings::default();
        check_text(text, &mut findings)?;
        let table = Self::parse(text, options, findings.clone()).await?;
        // A spreadsheet that expects another separator puts each whole line of a CSV file into one cell.
        if let ([Column { numbers: 0, .. }], Separator::Auto) = (&table.columns[..], options.separator) {
            findings.note("Each line was a single cell, which was split into columns.".into());
            let inner = Self::parse(&records::unquoted(text).await, options, findings).await;
            return Ok(inner.ok().filter(|it| it.columns.iter().any(Column::is_numeric)).unwrap_or(table));
        }
        Ok(table)
    }

    async fn parse(text: &str, options: &ReadOptions, mut findings: Findings) -> Result<Self> {
        let layout = Layout::find(text, options, &mut findings).await;
        let mut rows = Rows::read(text, &layout, &mut findings).await?;
        if rows.width == 0 {
            return Err(Error::new("The table is empty."));
        }
        if rows.len() == 0 {
            findings.refuse(Error::at("header", "The table has a header but no rows."));
        }
        let names = unique_names(&layout.names, rows.width);
        let mut columns = column::survey(&rows, &names, options.decimal).await;
        if layout.roles.is_empty() && footer::drop_sums(&mut rows, &columns, &mut findings) {
            columns = column::survey(&rows, &names, options.decimal).await;
        }
        let roles = roles::assign(&options.columns, &layout, &names, &columns, &mut findings);
        let mut table =
            Self { format: layout.format, names, columns, roles, rows, options: options.clone(), findings };
        table.note_class_codes(&layout).await;
        Ok(table.with_numbers_checked())
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The text of a row's cells, one for each name.
    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        self.rows.cells(row)
    }

    pub fn preview(&self) -> Preview {
        let column = |at: usize| ColumnPreview {
            name: self.names[at].clone(),
            role: self.roles[at],
            numeric: self.columns[at].numbers > 0,
            missing: self.columns[at].missing,
        };
        let cells = |row| self.row(row).map(|cell| cell[..cell.floor_char_boundary(200)].into()).collect();
        Preview {
            format: self.format,
            columns: (0..self.names.len()).map(column).collect(),
            first_rows: (0..self.rows.len().min(10)).map(cells).collect(),
            rows: self.rows.len(),
            notes: self.findings.notes.clone(),
        }
    }
}

fn check_text(text: &str, findings: &mut Findings) -> Result<()> {
    identify::check_size(text.len() as u64, MOST_BYTES, "A table")?;
    let head = &text.as_bytes()[..text.len().min(1000)];
    if 4 * head.iter().filter(|&&byte| byte == 0).count() > head.len() {
        let message =
            "This file is not text, or it is in another encoding, such as utf-16le. Choose its encoding.";
        return Err(Error::at("encoding", message));
    }
    // Numbers are the same in every common encoding, so the table is still of use.
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let line = 1 + text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count();
        findings.note(format!(
            "Some letters, from line {line}, could not be read and show as \u{fffd}. Choose the file's encoding, such as windows-1252."
        ));
    }
    Ok(())
}

/// A name for each column, all different.
fn unique_names(given: &[String], width: usize) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for at in 0..width {
        let given = given.get(at).filter(|name| !name.is_empty());
        let mut name = given.map_or_else(|| format!("{UNNAMED}{}", at + 1), |name| labels::composed(name));
        while names.contains(&name) {
            name = format!("{name} ({})", at + 1);
        }
        names.push(name);
    }
    names
}

/// "1 row", "1,200 rows".
fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
