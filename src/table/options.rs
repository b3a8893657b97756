//! The options with which the user overrides the reader's guesses.

use super::cell::Mark;
use super::limits::{MOST_COLUMNS, MOST_HEADER_LINES};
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
        Auto = "auto", "Decide from the table";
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

choices! {
    pub enum WildValues {
        Missing = "missing", "Count them as missing";
        Keep = "keep", "Learn from them";
    }
}

choices! {
    pub enum Transpose {
        Auto = "auto", "No, but suggest it";
        Yes = "yes", "Yes";
        No = "no", "No";
    }
}

choices! {
    pub enum DistanceMatrix {
        Auto = "auto", "Detect";
        No = "no", "Read as an ordinary table";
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
        /// The number of the line that names the columns. With auto, the line is found from the file.
        names_line: String = Word("auto") => { label: "Line of names", limits: (0.0, 10.0), check: check_line }
        /// The number of the line on which the rows start. With auto, the line is found from the file.
        first_row: String = Word("auto") => { label: "First row", limits: (0.0, 10.0), check: check_line }
        /// Swaps the rows and the columns, for a table in which each column is a sample.
        transpose: Transpose = Word("auto") => { label: "Swap rows and columns" }
        /// Whether a symmetric table with an empty diagonal, or one triangle of such a table, is read as the distances between its rows.
        distance_matrix: DistanceMatrix = Word("auto") => { label: "Distance matrix" }
        /// The character that separates the cells.
        separator: Separator = Word("auto") => { label: "Separator", label_suffices: true }
        /// The decimal mark. The other mark may separate thousands.
        decimal: Decimal = Word("auto") => { label: "Decimal mark" }
        /// What happens to a row in which the value of a feature is missing. With auto, such rows are left out, unless that would lose over a fifth of all rows or over half of the rows of one label. They are then kept, and placed by their other columns.
        missing: Option<Missing> = Word("auto") => { label: "Missing values" }
        /// Further values that stand for a missing value, joined by semicolons or commas. For example, -999 or n/d applies to every column, and 3:99 means 99 in the third column.
        missing_codes: String = Word("none") => { label: "Codes for missing", kind: Kind::Prose, limits: (0.0, 1000.0) }
        /// The lines of the file whose rows are left out, joined by commas.
        skip: String = Word("none") => { label: "Lines to leave out", limits: (0.0, 20_000.0) }
        /// What happens to totals and remarks below the rows, and to subtotals between them.
        footer: Footer = Word("auto") => { label: "Totals" }
        /// What happens to codes such as -9999, and to a few values so far outside their column that they would decide its scale.
        wild_values: WildValues = Word("missing") => { label: "Codes and wild values" }
    }
}

fn check_line(key: &str, text: &str) -> Result<()> {
    if text == "auto" || text.parse().is_ok_and(|line: usize| (1..=MOST_HEADER_LINES).contains(&line)) {
        return Ok(());
    }
    let allowed = format!("auto, or a line number from 1 to {MOST_HEADER_LINES}");
    Err(Error::at(key, format!("{key} cannot be {}. Use {allowed}.", quoted(text))))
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

    /// The line of names and the line of the first row, where the user has chosen them.
    pub(super) fn chosen_lines(&self) -> [Option<usize>; 2] {
        [&self.names_line, &self.first_row].map(|line| line.parse().ok())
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
            "missing" => self.missing = Some(choice(key, word)?).filter(|&missing| missing != Missing::Auto),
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

/// The `list` of missing codes with one more item.
pub fn extended(list: &str, item: &str) -> String {
    if items(list).next().is_some() { format!("{list};{item}") } else { item.into() }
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
