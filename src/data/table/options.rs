//! What the user can tell the reader, in place of its guesses.

use super::cell::Mark;
use super::limits::MOST_COLUMNS;
use super::records::Delimiter;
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
        missing: Option<Missing> = Word("drop") => { label: "Missing values" }
    }
}

/// A preset always says what happens to gaps. `None` leaves it open: new rows then follow their training
/// table, and any other table leaves such rows out.
impl Field for Option<Missing> {
    const KIND: Kind = Missing::KIND;

    fn from_value(value: &Value) -> Self {
        Some(Missing::from_value(value))
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            columns: "auto".into(),
            header: Header::Auto,
            separator: Separator::Auto,
            decimal: Decimal::Auto,
            missing: None,
        }
    }
}

impl ReadOptions {
    /// The options among `values`, with defaults for the rest.
    pub fn among(values: &Values) -> Self {
        Self::read(&values.or_defaults(Self::TABLE))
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
