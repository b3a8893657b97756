//! CSV that a spreadsheet opens as it was written.

use crate::table::{Cell, Delimiter, Mark, Reading, spreadsheet_safe};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Commas and decimal points, whatever the table had.
    Plain,
    /// As the table was written.
    Own,
}

pub struct Csv {
    text: String,
    dialect: Dialect,
    separator: char,
    decimal: Mark,
}

impl Csv {
    pub fn new(reading: Option<&Reading>, dialect: Dialect) -> Self {
        let reading = reading.filter(|it| dialect == Dialect::Own && !it.is_of_a_workbook());
        let (separator, decimal) = match reading.map(|it| (it.separator, it.decimal)) {
            // Where semicolons separate, commas are the decimal mark, even if no cell shows one.
            Some((Delimiter::Semicolon, decimal)) => (';', decimal.unwrap_or(Mark::Comma)),
            Some((Delimiter::Tab, decimal)) => ('\t', decimal.unwrap_or(Mark::Point)),
            Some((Delimiter::Bar, decimal)) => ('|', decimal.unwrap_or(Mark::Point)),
            Some((Delimiter::Comma, Some(Mark::Comma))) => (',', Mark::Comma),
            Some((Delimiter::Spaces, Some(Mark::Comma))) => (';', Mark::Comma),
            _ => (',', Mark::Point),
        };
        Self { text: String::new(), dialect, separator, decimal }
    }

    /// What the name of its file ends in.
    pub fn extension(&self) -> &'static str {
        if self.separator == '\t' { "tsv" } else { "csv" }
    }

    pub fn number(&self, value: f64) -> String {
        match self.decimal {
            Mark::Point => value.to_string(),
            Mark::Comma => value.to_string().replace('.', ","),
        }
    }

    pub fn push_line(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        for (at, cell) in cells.into_iter().enumerate() {
            if at > 0 {
                self.text.push(self.separator);
            }
            let cell = spreadsheet_safe(cell.as_ref());
            // Text is quoted against every usual separator, since a spreadsheet may split at another one.
            let may_split = cell.contains([',', ';', '"', '\n', '\r', '\t']) && !Cell::of(&cell).is_number();
            if may_split || cell.contains(self.separator) {
                self.text += &format!("\"{}\"", cell.replace('"', "\"\""));
            } else {
                self.text += &cell;
            }
        }
        self.text.push('\n');
    }

    /// Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    pub fn finish(mut self) -> String {
        if self.dialect == Dialect::Own && (self.separator == ';' || !self.text.is_ascii()) {
            self.text.insert(0, '\u{feff}');
        }
        self.text
    }
}

/// `name`, changed until it is none of `taken`.
pub fn unlike(name: &str, taken: &[String]) -> String {
    let mut name = name.to_string();
    while taken.contains(&name) {
        name.insert_str(0, "map_");
    }
    name
}
