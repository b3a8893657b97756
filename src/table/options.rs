//! The options with which the user overrides the reader's guesses.

use super::cell::Mark;
use super::limits::MOST_COLUMNS;
use super::split::records::Delimiter;
use crate::error::{Error, Result, quoted};
use crate::params::{Field, Kind, Value, Values, choices, params};
use serde::{Deserialize, Serialize};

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
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Missing {
        Drop = "drop", "Leave the row out";
        Mean = "mean", "Use the column's mean";
        Keep = "keep", "Place by the other columns";
    }
}

choices! {
    pub enum Footer {
        Auto = "auto", "Skip totals and remarks";
        Keep = "keep", "Keep every row";
    }
}

params! {
    pub struct ReadOptions {
        /// The roles of columns, by column number, such as 3i,8l. The letter f makes a column a feature, c
        /// makes it categories, l makes it the label, and i ignores it. The roles of the other columns are
        /// guessed. One letter for every column, such as fffl, also works.
        columns: String = Word("auto") => { label: "Columns", limits: (0.0, 6.0 * MOST_COLUMNS as f64) }
        /// Whether the first line of the table names its columns.
        header: Header = Word("auto") => { label: "Header" }
        /// The character that separates the cells.
        separator: Separator = Word("auto") => { label: "Separator" }
        /// The decimal mark. The other mark may separate thousands.
        decimal: Decimal = Word("auto") => { label: "Decimal mark" }
        /// What happens to a row in which the value of a feature is missing.
        missing: Option<Missing> = Word("drop") => { label: "Missing values" }
        /// Further values that stand for a missing value, joined by commas. For example, -999 applies to
        /// every column, and 3:99 means 99 in the third column.
        missing_codes: String = Word("none") => { label: "Codes for missing", limits: (0.0, 1000.0) }
        /// The lines of the file whose rows are left out, joined by commas.
        skip: String = Word("none") => { label: "Lines to leave out", limits: (0.0, 1000.0) }
        /// What happens to last rows that look like totals or remarks.
        footer: Footer = Word("auto") => { label: "Last rows" }
    }
}

/// A preset always says what happens to missing values. Other callers may leave the option at `None`: new
/// rows then follow their training table, and any other table leaves incomplete rows out.
impl Field for Option<Missing> {
    const KIND: Kind = Missing::KIND;

    fn from_value(value: &Value) -> Self {
        Some(Missing::from_value(value))
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        let usual = Self::among(&Values::default());
        Self { missing: None, ..usual }
    }
}

impl ReadOptions {
    /// The options among `values`, with defaults for the rest.
    pub fn among(values: &Values) -> Self {
        Self::read(&values.or_defaults(Self::TABLE))
    }

    pub(super) fn skipped_lines(&self) -> Result<Vec<usize>> {
        let line = |word: &str| {
            let message = format!("skip cannot be {}. Use line numbers, such as 5,17.", quoted(&self.skip));
            word.parse().map_err(|_| Error::at("skip", message).with_fix("Keep all lines", "skip=none"))
        };
        items(&self.skip).map(line).collect()
    }

    /// Reads the options for placing new rows, which are pairs such as `decimal=comma` joined by `&`.
    pub fn for_new_rows(pairs: &str) -> Result<Self> {
        let mut options = Self::default();
        for pair in pairs.split('&').filter(|pair| !pair.is_empty()) {
            let (key, word) = pair.split_once('=').unwrap_or((pair, ""));
            options.answer(key, word)?;
        }
        Ok(options)
    }

    /// Sets one of the keys that new rows can be asked about, as in `decimal=comma`.
    pub fn answer(&mut self, key: &str, word: &str) -> Result<()> {
        match key {
            "decimal" => self.decimal = choice(key, word)?,
            "separator" => self.separator = choice(key, word)?,
            "header" => self.header = choice(key, word)?,
            "missing" => self.missing = choice(key, word)?,
            _ => {
                let keys = "decimal, separator, header and missing";
                return Err(Error::new(format!("New rows take the keys {keys}, and not {}.", quoted(key))));
            }
        }
        Ok(())
    }
}

/// The items of an option that is a comma-separated list.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(move |item| !item.is_empty() && list != "none")
}

/// The comma-separated `list` with one more item.
pub fn extended(list: &str, item: &str) -> String {
    items(list).chain([item]).collect::<Vec<_>>().join(",")
}

fn choice<T: Field>(key: &str, word: &str) -> Result<T> {
    let choices = if let Kind::Choice(choices) = T::KIND { choices } else { &[] };
    let ids: Vec<_> = choices.iter().map(|choice| choice.id).collect();
    if !ids.contains(&word) {
        return Err(Error::at(
            key,
            format!("{key} cannot be {}. Use one of {}.", quoted(word), ids.join(", ")),
        ));
    }
    Ok(T::from_value(&Value::Word(word.into())))
}

impl Separator {
    pub(super) fn chosen(self) -> Option<Delimiter> {
        match self {
            Self::Auto => None,
            Self::Comma => Some(Delimiter::Comma),
            Self::Semicolon => Some(Delimiter::Semicolon),
            Self::Tab => Some(Delimiter::Tab),
            Self::Spaces => Some(Delimiter::Spaces),
            Self::Bar => Some(Delimiter::Bar),
        }
    }
}

impl From<Delimiter> for Separator {
    fn from(delimiter: Delimiter) -> Self {
        match delimiter {
            Delimiter::Comma => Self::Comma,
            Delimiter::Semicolon => Self::Semicolon,
            Delimiter::Tab => Self::Tab,
            Delimiter::Spaces => Self::Spaces,
            Delimiter::Bar => Self::Bar,
        }
    }
}

impl Decimal {
    pub(super) fn chosen(self) -> Option<Mark> {
        match self {
            Self::Auto => None,
            Self::Point => Some(Mark::Point),
            Self::Comma => Some(Mark::Comma),
        }
    }
}
