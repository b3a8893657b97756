//! Splits text into records of cells.

use crate::numeric::task::work;
use crate::table::cell::Cell;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use serde::{Deserialize, Serialize};

/// What stands between the cells of a file.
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
    /// In the order in which they win a tie.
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

/// Stands between a record's cells, so that a cell costs no more memory than its text.
pub const BETWEEN: char = '\u{1f}';

#[derive(Clone, Default)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Trimmed cells, up to the last that is not empty.
    pub joined: String,
    pub width: usize,
    /// With the empty cells at its end.
    pub padded_width: usize,
    /// A comment's cells are those after its `#`.
    pub comment: bool,
    pub spans_lines: bool,
    /// It opens a quote that swallows the lines after it.
    pub unclosed: bool,
}

pub fn cells(joined: &str) -> impl Iterator<Item = &str> + Clone {
    split(joined, BETWEEN as u8)
}

/// Cells are short, and for those a plain scan is several times faster than `str::split`.
fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    text.as_bytes().split(move |&byte| byte == separator).map(move |cell| {
        start += cell.len() + 1;
        &text[start - cell.len() - 1..start - 1]
    })
}

impl Record {
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        cells(&self.joined)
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
            (self.width.max(1)..self.padded_width).for_each(|_| self.joined.push(BETWEEN));
            self.width = self.padded_width;
            if cell.bytes().any(|byte| byte == BETWEEN as u8) {
                self.joined.extend(cell.chars().map(|c| if c == BETWEEN { ' ' } else { c }));
            } else {
                self.joined.push_str(cell);
            }
        }
    }

    /// It has no content, or is a rule such as Markdown's `---|---`.
    pub fn is_blank(&self) -> bool {
        self.cells()
            .all(|cell| cell.is_empty() || (cell.len() > 2 && cell.bytes().all(|b| b"-:=+".contains(&b))))
    }
}

/// Gives a record for every line, blank ones too.
pub struct Records<'a> {
    rest: &'a str,
    line: usize,
    /// With its separator. `None` where any run of spaces and tabs separates.
    csv: Option<(Reader, u8)>,
    buffer: Vec<u8>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Delimiter) -> Self {
        let csv = separator.byte().map(|byte| (ReaderBuilder::new().delimiter(byte).build(), byte));
        Self { rest: text, line: 1, csv, buffer: vec![0; 256] }
    }

    fn take_line(&mut self) -> &'a str {
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let line = &self.rest[..end.unwrap_or(self.rest.len())];
        self.rest = &self.rest[end.map_or(line.len(), |end| end + 1)..];
        line
    }

    /// Moves one record's cells from `text` to `record`, and gives what is left.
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
        record.joined.reserve(line.len());
        // "#", "#ff0000" and "#N/A" can all be a first cell.
        record.comment = line == "#" || line.starts_with("# ") || line.starts_with("##");
        let content = if record.comment { line.trim_start_matches('#') } else { line };
        match &mut self.csv {
            None => read_words(content, &mut record),
            Some(_) if content.trim_start_matches([' ', '\u{feff}']).is_empty() => {}
            // Nearly all lines of a large table are like this, and splitting is three times as quick.
            Some((_, separator)) if !content.contains('"') => {
                split(content, *separator).for_each(|cell| record.push(cell))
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

/// The first records that have content. Of several comments in a row, only the last.
pub async fn sample(text: &str, separator: Delimiter) -> Vec<Record> {
    let mut sample = Vec::<Record>::new();
    let mut bytes = 0;
    for record in Records::new(&text[..text.floor_char_boundary(2_000_000)], separator) {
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

/// The value that weighs most, of `(value, weight)` pairs.
pub fn commonest(pairs: &[(usize, usize)]) -> usize {
    let weight = |value: usize| pairs.iter().filter(|pair| pair.0 == value).map(|pair| pair.1).sum::<usize>();
    pairs.iter().map(|pair| (weight(pair.0), pair.0)).max().map_or(0, |best| best.1)
}
