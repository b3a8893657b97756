//! Writes CSV that a spreadsheet opens without changing its values or running any cell as a formula.
//!
//! This uses `csv_core`, the engine of the `csv` crate, because the quoting style is chosen cell by cell.

use crate::table::{Cell, Delimiter, Mark, Reading, spreadsheet_safe};
use csv_core::{QuoteStyle, Writer, WriterBuilder};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Commas and decimal points, regardless of how the input table was written.
    Plain,
    /// The separator and decimal mark of the input table.
    Own,
}

pub struct Csv {
    bytes: Vec<u8>,
    dialect: Dialect,
    separator: u8,
    decimal: Mark,
    /// Quotes a cell only if the CSV format requires it.
    plain: Writer,
    /// Quotes every cell.
    quoting: Writer,
}

impl Csv {
    pub fn new(reading: Option<&Reading>, dialect: Dialect) -> Self {
        let reading = reading.filter(|it| dialect == Dialect::Own && it.was_text());
        let (separator, decimal) = match reading.map(|it| (it.separator, it.decimal)) {
            // Locales that separate with semicolons use a decimal comma, so assume one if no cell had decimals.
            Some((Delimiter::Semicolon, decimal)) => (b';', decimal.unwrap_or(Mark::Comma)),
            Some((Delimiter::Tab, decimal)) => (b'\t', decimal.unwrap_or(Mark::Point)),
            Some((Delimiter::Bar, decimal)) => (b'|', decimal.unwrap_or(Mark::Point)),
            Some((Delimiter::Comma, Some(Mark::Comma))) => (b',', Mark::Comma),
            Some((Delimiter::Spaces, Some(Mark::Comma))) => (b';', Mark::Comma),
            _ => (b',', Mark::Point),
        };
        let writer = |style| WriterBuilder::new().delimiter(separator).quote_style(style).build();
        let [plain, quoting] = [QuoteStyle::Necessary, QuoteStyle::Always].map(writer);
        Self { bytes: Vec::new(), dialect, separator, decimal, plain, quoting }
    }

    /// The file extension that suits the separator.
    pub fn extension(&self) -> &'static str {
        if self.separator == b'\t' { "tsv" } else { "csv" }
    }

    pub fn number(&self, value: f64) -> String {
        match self.decimal {
            Mark::Point => value.to_string(),
            Mark::Comma => value.to_string().replace('.', ","),
        }
    }

    pub fn push_line(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        for cell in cells {
            self.push_cell(&spreadsheet_safe(cell.as_ref()));
        }
        self.bytes.pop_if(|last| *last == self.separator);
        self.bytes.push(b'\n');
    }

    /// Appends a cell and the separator after it.
    fn push_cell(&mut self, cell: &str) {
        // Text with any common separator is quoted, because a spreadsheet may guess a different separator.
        let may_split = cell.contains([',', ';', '\t']) && !Cell::of(cell).is_number();
        let writer = if may_split { &mut self.quoting } else { &mut self.plain };
        let mut end = self.bytes.len();
        // At worst, every byte is doubled, and two quotes and the separator are added.
        self.bytes.resize(end + 2 * cell.len() + 3, 0);
        let (_, _, cell_length) = writer.field(cell.as_bytes(), &mut self.bytes[end..]);
        end += cell_length;
        let (_, closing_length) = writer.delimiter(&mut self.bytes[end..]);
        self.bytes.truncate(end + closing_length);
    }

    /// Returns the text. In the table's own dialect, it starts with a byte-order mark if it has semicolons or
    /// non-ASCII characters, because Excel recognizes UTF-8 only by that mark.
    pub fn finish(self) -> String {
        let mut text = String::from_utf8(self.bytes).expect("only ASCII was added to the cells");
        if self.dialect == Dialect::Own && (self.separator == b';' || !text.is_ascii()) {
            text.insert(0, '\u{feff}');
        }
        text
    }
}

/// Prefixes `name` with `map_` until it differs from all the names in `taken`.
pub fn unlike(name: &str, taken: &[String]) -> String {
    let mut name = name.to_string();
    while taken.contains(&name) {
        name.insert_str(0, "map_");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_quoted_and_guarded_only_where_needed() {
        let mut csv = Csv::new(None, Dialect::Plain);
        csv.push_line(["é", "a;b", "a\tb", "1,5", "-2", "=A1", ""]);
        csv.push_line(["", "\"\"\"", "a\nb", "a\rb", "x,"]);
        let first = "é,\"a;b\",\"a\tb\",\"1,5\",-2,'=A1,\n";
        let second = ",\"\"\"\"\"\"\"\",\"a\nb\",\"a\rb\",\"x,\"\n";
        assert_eq!(csv.finish(), [first, second].concat());
    }
}
