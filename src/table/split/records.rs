//! Splits text into records of cells.

use super::scan::{BETWEEN, Pieces, rejoined, split};
use crate::numeric::task::work;
use crate::table::cell::Cell;
use crate::table::entry::Entry;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use memchr::{memchr, memchr2};
use serde::{Deserialize, Serialize};

/// The separator between the cells of a file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    Spaces,
    Bar,
}

impl Delimiter {
    /// All separators, in the order in which they win a tie.
    pub const ALL: [Self; 5] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Bar, Self::Spaces];

    pub fn byte(self) -> Option<u8> {
        match self {
            Self::Comma => Some(b','),
            Self::Semicolon => Some(b';'),
            Self::Tab => Some(b'\t'),
            Self::Bar => Some(b'|'),
            Self::Spaces => None,
        }
    }

    pub fn format(self) -> &'static str {
        match self {
            Self::Comma => "Comma-separated",
            Self::Semicolon => "Semicolon-separated",
            Self::Tab => "Tab-separated",
            Self::Bar => "Bar-separated",
            Self::Spaces => "Space-separated",
        }
    }
}

/// The text of a cell whose number is stored apart. No cell of a file can be this, since cells are trimmed.
const STORED_NUMBER: &str = "\u{1e}";

#[derive(Clone, Default)]
pub struct Record {
    /// The line on which the record starts, counted from 1.
    pub line: usize,
    /// The trimmed cells, up to the last cell that is not empty.
    pub joined: String,
    /// The values of the cells that were never text, in order.
    pub stored_numbers: Vec<f64>,
    pub width: usize,
    /// The number of cells, including empty cells at the end.
    pub padded_width: usize,
    /// Whether the line is a comment. The cells of a comment are those after its `#`.
    pub comment: bool,
    pub spans_lines: bool,
    /// Whether the record opens a quotation that is never closed, and so swallows the lines after it.
    pub unclosed: bool,
}

#[inline]
fn cells(joined: &str) -> Pieces<'_> {
    split(joined, BETWEEN as u8)
}

/// The cells of a joined text, with each stored number in its place.
pub struct Entries<'a> {
    cells: Pieces<'a>,
    stored_numbers: std::slice::Iter<'a, f64>,
    left: usize,
}

impl<'a> Entries<'a> {
    /// Gives exactly `width` entries. Those past the end of the text are empty.
    pub fn new(joined: &'a str, stored_numbers: &'a [f64], width: usize) -> Self {
        Self { cells: cells(joined), stored_numbers: stored_numbers.iter(), left: width }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry<'a>> {
        self.left = self.left.checked_sub(1)?;
        Some(match self.cells.next().unwrap_or("") {
            STORED_NUMBER => Entry::Number(self.stored_numbers.next().copied().unwrap_or(f64::NAN)),
            text => Entry::Text(text),
        })
    }
}

impl Record {
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        cells(&self.joined)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        Entries::new(&self.joined, &self.stored_numbers, self.width.max(1))
    }

    /// Whether the record has exactly these cells.
    pub fn repeats(&self, headings: &[String]) -> bool {
        self.width == headings.len()
            && self.entries().zip(headings).all(|(entry, heading)| entry.spells(heading))
    }

    /// The same record with its stored numbers written out, for the stages that look only at text.
    pub fn in_text(&self) -> Self {
        let mut record = Self { line: self.line, ..Self::default() };
        self.entries().for_each(|entry| record.push(&entry.text()));
        Self { padded_width: self.padded_width, ..record }
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    pub fn numbers(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| Cell::of(cell).is_number())
    }

    pub fn push(&mut self, cell: &str) {
        let cell =
            cell.trim_matches(|c: char| c <= ' ' || c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
        self.padded_width += 1;
        if !cell.is_empty() {
            self.begin_filled_cell();
            if cell.bytes().any(|byte| byte == BETWEEN as u8) {
                self.joined.extend(cell.chars().map(|c| if c == BETWEEN { ' ' } else { c }));
            } else {
                self.joined.push_str(cell);
            }
        }
    }

    /// Fills an empty record with the cells of a line that has no quotation marks.
    fn push_line(&mut self, line: &str, separator: u8) {
        let Some((mut joined, cells)) = rejoined(line, separator) else {
            self.joined.reserve(line.len());
            return split(line, separator).for_each(|cell| self.push(cell));
        };
        joined.truncate(joined.trim_end_matches(BETWEEN).len());
        let empty_at_end = line.len() - joined.len();
        self.width = if joined.is_empty() { 0 } else { cells - empty_at_end };
        self.padded_width = cells;
        self.joined = joined;
    }

    pub fn push_number(&mut self, value: f64) {
        self.padded_width += 1;
        self.begin_filled_cell();
        self.joined.push_str(STORED_NUMBER);
        self.stored_numbers.push(value);
    }

    /// Writes the separators of the empty cells that came before the last cell.
    fn begin_filled_cell(&mut self) {
        (self.width.max(1)..self.padded_width).for_each(|_| self.joined.push(BETWEEN));
        self.width = self.padded_width;
    }

    /// Whether the record has no content, or is a horizontal rule such as Markdown's `---|---`.
    pub fn is_blank(&self) -> bool {
        self.cells()
            .all(|cell| cell.is_empty() || (cell.len() > 2 && cell.bytes().all(|b| b"-:=+".contains(&b))))
    }
}

/// Gives a record for every line, blank ones too.
pub struct Records<'a> {
    rest: &'a str,
    line: usize,
    /// The CSV reader and its separator, or `None` if any run of spaces and tabs separates the cells.
    csv: Option<(Reader, u8)>,
    buffer: Vec<u8>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Delimiter) -> Self {
        let csv = separator.byte().map(|byte| (ReaderBuilder::new().delimiter(byte).build(), byte));
        Self { rest: text, line: 1, csv, buffer: vec![0; 256] }
    }

    fn take_line(&mut self) -> &'a str {
        let end = memchr2(b'\n', b'\r', self.rest.as_bytes());
        let line = &self.rest[..end.unwrap_or(self.rest.len())];
        self.rest = &self.rest[end.map_or(line.len(), |end| end + 1)..];
        line
    }

    /// Reads the cells of one record from `text` into `record`, and returns the rest of the text.
    fn read_csv(csv: &mut Reader, buffer: &mut Vec<u8>, text: &'a str, record: &mut Record) -> &'a str {
        let mut input = text.as_bytes();
        let mut length = 0;
        loop {
            while let (0, [b' ', rest @ ..]) = (length, input) {
                input = rest;
            }
            let (result, read, written) = csv.read_field(input, &mut buffer[length..]);
            input = &input[read..];
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => buffer.resize(2 * length, 0),
                ReadFieldResult::End => return "",
                ReadFieldResult::Field { record_end } => {
                    record.push(str::from_utf8(&buffer[..std::mem::take(&mut length)]).unwrap_or_default());
                    if record_end {
                        return &text[text.len() - input.len()..];
                    }
                }
            }
        }
    }
}

fn read_words(mut line: &str, record: &mut Record) {
    line = line.trim_ascii_start();
    while !line.is_empty() {
        let quoted = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let end = line.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(line.len());
        let (word, rest) = quoted.unwrap_or(line.split_at(end));
        record.push(word);
        line = rest.trim_ascii_start();
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let before = Some(self.rest).filter(|rest| !rest.is_empty())?;
        let mut record = Record { line: self.line, ..Record::default() };
        let line = self.take_line();
        // "#ff0000" and "#N/A" can be first cells, so not every line that starts with "#" is a comment.
        record.comment = line == "#" || line.starts_with("# ") || line.starts_with("##");
        let content = if record.comment { line.trim_start_matches('#') } else { line };
        match &mut self.csv {
            None => read_words(content, &mut record),
            Some(_) if content.trim_start_matches([' ', '\u{feff}']).is_empty() => {}
            // Nearly all lines of a large table have no quotation marks, and a plain split is many times as
            // fast.
            Some((_, separator)) if memchr(b'"', content.as_bytes()).is_none() => {
                record.push_line(content, *separator)
            }
            Some((csv, _)) if record.comment => {
                _ = Self::read_csv(csv, &mut self.buffer, content, &mut record)
            }
            Some((csv, _)) => self.rest = Self::read_csv(csv, &mut self.buffer, before, &mut record),
        }
        let taken = &before[..before.len() - self.rest.len()];
        if taken.ends_with('\r') {
            self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        }
        self.line += 1;
        if taken.len() > line.len() + 1 {
            let count =
                |wanted: u8| taken[line.len()..].trim_end().bytes().filter(|&byte| byte == wanted).count();
            self.line += count(b'\n').max(count(b'\r'));
            record.spans_lines = true;
            record.unclosed = taken.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
        }
        Some(record)
    }
}

/// The text without the quotation marks around its lines.
pub async fn unquoted(text: &str) -> String {
    let mut inner = String::with_capacity(text.len());
    for line in text.lines().map(str::trim_end) {
        match line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(cell) => inner += &cell.replace("\"\"", "\""),
            None => inner += line,
        }
        inner.push('\n');
        work(100 + 4 * line.len()).await;
    }
    inner
}

/// Collects the first records that have content. Of several consecutive comments, only the last is kept.
pub async fn sample(records: impl Iterator<Item = Record>) -> Vec<Record> {
    let mut sample = Vec::<Record>::new();
    let mut bytes = 0;
    for record in records {
        work(200 + 40 * record.joined.len()).await;
        if sample.len() >= 200 || (sample.len() >= 12 && bytes > 60_000) {
            break;
        }
        if !record.is_blank() {
            sample.pop_if(|last| last.comment && record.comment);
            bytes += record.joined.len();
            sample.push(record);
        }
    }
    sample
}

/// Takes `(value, weight)` pairs, and returns the value with the largest total weight.
pub fn commonest(pairs: &[(usize, usize)]) -> usize {
    let weight = |value: usize| pairs.iter().filter(|pair| pair.0 == value).map(|pair| pair.1).sum::<usize>();
    pairs.iter().map(|pair| (weight(pair.0), pair.0)).max().map_or(0, |best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(3000))]

        #[test]
        fn a_whole_line_gives_the_same_record_as_its_cells_one_by_one(
            line in "[ab,\t]{0,40}[ é\u{a0}\u{1e}\u{1f}]?[ab,\t]{0,20}",
            separator in prop::sample::select(b",\t".to_vec()),
        ) {
            let mut whole = Record::default();
            whole.push_line(&line, separator);
            let mut one_by_one = Record::default();
            line.split(char::from(separator)).for_each(|cell| one_by_one.push(cell));
            prop_assert!(whole.cells().eq(one_by_one.joined.split(BETWEEN)));
            prop_assert_eq!((whole.width, whole.padded_width), (one_by_one.width, one_by_one.padded_width));
        }
    }
}
