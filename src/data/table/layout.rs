//! Finds where a table's header and its rows are, below whatever stands above them.

use super::cell::{Cell, Number};
use super::records::{Record, commonest, guess_separator, sample};
use super::{Findings, Header, ReadOptions, Role, Separator, codes, counted, som_formats};
use crate::error::{Error, quoted};

pub struct Layout {
    pub format: &'static str,
    pub separator: Separator,
    /// Empty if the table has no header.
    pub names: Vec<String>,
    /// The line on which the rows start.
    pub first_line: usize,
    /// The cells that a row should have.
    pub width: usize,
    /// The roles that the file itself gives its columns, if it does.
    pub roles: Vec<Role>,
    /// The number of rows that the file says it has.
    pub claimed_rows: Option<usize>,
    /// In a SOM_PAK file, the numbers in a row. The words after them are one label.
    pub dimension: Option<usize>,
}

impl Layout {
    pub fn new(format: &'static str, separator: Separator) -> Self {
        let (names, roles) = (Vec::new(), Vec::new());
        Self { format, separator, names, first_line: 1, width: 0, roles, claimed_rows: None, dimension: None }
    }

    pub async fn find(text: &str, options: &ReadOptions, findings: &mut Findings) -> Self {
        if matches!(options.separator, Separator::Auto | Separator::Spaces)
            && let Some(layout) = som_formats::layout(text, findings)
        {
            return layout;
        }
        let announced = text.strip_prefix("sep=").or(text.strip_prefix("\"sep=")).and_then(|rest| {
            let all = [Separator::Comma, Separator::Semicolon, Separator::Tab, Separator::Bar];
            all.into_iter().find(|separator| separator.byte() == rest.bytes().next())
        });
        let separator = match (options.separator, announced) {
            (Separator::Auto, Some(announced)) => announced,
            (Separator::Auto, None) => guess_separator(text).await,
            (chosen, _) => chosen,
        };
        let mut records = sample(text, separator).await;
        records.retain(|record| announced.is_none() || record.line > 1);
        if (options.header, separator) == (Header::Auto, Separator::Comma)
            && let Some(layout) = codes::scikit_learn(&records, findings)
        {
            return layout;
        }
        let mut layout = Self::new(separator.format(), separator);
        layout.first_line += usize::from(announced.is_some());
        if records.iter().any(|record| !record.comment) {
            layout.place(&records, options, findings);
        }
        layout
    }

    fn place(&mut self, records: &[Record], options: &ReadOptions, findings: &mut Findings) {
        let body = Body::of(records);
        let (mut header, mut start) = body.header_and_start(records);
        match (options.header, header) {
            (Header::No, Some(at)) => (header, start) = (None, at),
            (Header::Yes, None) => (header, start) = (Some(start), start + 1),
            (Header::Auto, None) if numbers_are_names(&records[start..]) => {
                let line = records[start].line;
                findings.note(format!(
                    "The numbers on line {line} were read as column names. With header=no they are a row."
                ));
                (header, start) = (Some(start), start + 1);
            }
            (Header::Auto, None) => {
                let line = records[start].line;
                findings.note(format!(
                    "No header was found, so line {line} is a row. With header=yes it names the columns."
                ));
            }
            _ => {}
        }
        let skipped: Vec<_> = (0..start).filter(|&at| Some(at) != header).map(|at| &records[at]).collect();
        if let Some(first) = skipped.first() {
            let shown = quoted(first.cells().find(|cell| !cell.is_empty()).unwrap_or_default());
            let (count, line) = (counted(skipped.len(), "line"), first.line);
            findings.note(format!("Skipped {count} above the rows, from line {line}: {shown}."));
        }
        self.first_line = start.checked_sub(1).map_or(records[0].line, |above| records[above].line + 1);
        self.width = body.padded_width;
        let rows = &records[start..];
        if let Some(header) = header {
            self.name_columns(&records[header], rows, findings);
        } else if (options.separator, self.separator, self.width) == (Separator::Auto, Separator::Comma, 2)
            && start > 0
            && rows.iter().all(|row| row.cells().all(is_whole))
        {
            let message =
                format!("Line {} could hold two numbers, or one with a decimal comma.", rows[0].line);
            let error = Error::at("separator", message).with_fix("Two columns", "separator=comma");
            findings.refuse(error.with_fix("One column", "separator=semicolon"));
        }
    }

    fn name_columns(&mut self, header: &Record, rows: &[Record], findings: &mut Findings) {
        self.names = header.cells().map(Into::into).collect();
        self.width = header.padded_width;
        if commonest(&rows.iter().map(|row| (row.width, 1)).collect::<Vec<_>>()) != self.width + 1 {
            return;
        }
        // R's write.table gives no name to the row names, which are all different.
        let firsts: Vec<_> = rows.iter().filter_map(|row| row.cells().next()).collect();
        let row_names = (0..firsts.len()).all(|at| {
            !firsts[..at].contains(&firsts[at]) && (is_whole(firsts[at]) || !Cell::of(firsts[at]).is_number())
        });
        if row_names {
            self.names.insert(0, String::new());
        }
        let (names, unnamed) = (counted(self.width, "name"), if row_names { "first" } else { "last" });
        self.width += 1;
        findings.note(format!(
            "The header has {names} for {} columns, so the names may not line up. The {unnamed} column was left without one.",
            self.width
        ));
    }
}

fn is_whole(cell: &str) -> bool {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// What an ordinary row looks like.
struct Body {
    padded_width: usize,
    filled: usize,
    /// For each column that holds numbers, whether a unit stands beside them.
    numeric: Vec<Option<bool>>,
}

impl Body {
    fn of(records: &[Record]) -> Self {
        let mut rows: Vec<_> = records.iter().filter(|record| !record.comment).collect();
        let weights: Vec<_> = rows.iter().map(|row| 1 + 4 * row.numbers().count()).collect();
        let usual = |of: fn(&Record) -> usize| {
            commonest(&rows.iter().zip(&weights).map(|(row, &weight)| (of(row), weight)).collect::<Vec<_>>())
        };
        let (padded_width, filled) = (usual(|row| row.padded_width), usual(Record::filled));
        rows.retain(|row| row.padded_width == padded_width && 2 * row.filled() > filled);
        let mut counts = vec![[0; 3]; rows.iter().map(|row| row.width).max().unwrap_or(0)];
        for row in &rows[rows.len() / 2..] {
            for (cell, [bare, with_unit, texts]) in row.cells().zip(&mut counts) {
                match Cell::of(cell) {
                    Cell::Number(Number { unit: "", .. }) => *bare += 1,
                    Cell::Number(_) => *with_unit += 1,
                    Cell::Text => *texts += 1,
                    Cell::Missing => {}
                }
            }
        }
        let numeric = |&[bare, with_unit, texts]: &[usize; 3]| {
            (bare + with_unit >= texts.max(1)).then_some(with_unit > bare)
        };
        Self { padded_width, filled, numeric: counts.iter().map(numeric).collect() }
    }

    /// How many numbers and how many words a record has in the columns that hold numbers.
    fn tally(&self, record: &Record) -> (usize, usize) {
        let (mut numbers, mut words) = (0, 0);
        for (cell, with_unit) in record.cells().zip(&self.numeric) {
            match (with_unit, Cell::of(cell)) {
                (None, _) | (_, Cell::Missing) => {}
                (Some(with_unit), Cell::Number(number)) if *with_unit || number.unit.is_empty() => {
                    numbers += 1
                }
                _ => words += 1,
            }
        }
        (numbers, words)
    }

    /// The places of the header and of the first row among `records`.
    fn header_and_start(&self, records: &[Record]) -> (Option<usize>, usize) {
        let columns = self.numeric.iter().flatten().count();
        let is_row = |record: &Record| !record.comment && 2 * self.tally(record).0 > columns;
        let Some(first) = records.iter().position(is_row) else {
            let header =
                records.iter().position(|record| !record.comment && 2 * record.filled() > self.filled);
            return (header, header.map_or(0, |at| at + 1));
        };
        let could_name = |record: &Record| {
            let ((numbers, words), filled) = (self.tally(record), record.filled());
            let fits = filled.max(record.width) >= self.filled.min(2) && 2 * filled >= self.filled;
            words >= numbers.max(1) && fits && (!record.comment || record.width == self.padded_width)
        };
        let header =
            (0..first).filter(|&at| could_name(&records[at])).max_by_key(|&at| distinct_names(&records[at]));
        // Rows that are short of numbers still count as rows; units and titles do not.
        let is_above = |record: &Record| match (header, self.tally(record)) {
            (Some(_), (numbers, words)) => numbers == 0 && words > 0,
            (None, (numbers, _)) => {
                record.padded_width < self.padded_width || (numbers == 0 && record.filled() < 2)
            }
        };
        let below = header.map_or(0, |at| at + 1);
        (header, (below..first).find(|&at| !records[at].comment && !is_above(&records[at])).unwrap_or(first))
    }
}

/// Ranks lines that could be the header: group names repeat, and units repeat or are in brackets.
fn distinct_names(record: &Record) -> (bool, usize, usize) {
    let names: Vec<_> =
        record.cells().take(50).filter(|cell| !cell.is_empty() && !cell.starts_with(['(', '['])).collect();
    let distinct = (0..names.len()).filter(|&at| !names[..at].contains(&names[at])).count();
    (!record.comment, distinct, record.line)
}

/// Whether the first of `rows` counts off the columns, as years, wavelengths and pandas' 0, 1, 2 do.
fn numbers_are_names(rows: &[Record]) -> bool {
    let counts = |row: &Record| {
        let numbers: Vec<f64> = row.numbers().map(|cell| cell.parse().unwrap_or(f64::NAN)).collect();
        let [first, second, ..] = numbers[..] else { return false };
        let even = second > first && numbers.windows(2).all(|pair| pair[1] - pair[0] == second - first);
        even && row.numbers().all(is_whole)
            && (numbers.len() > 2 || (row.filled() < row.width && first == 0.0))
    };
    let [first, rest @ ..] = rows else { return false };
    let stands_out = first.numbers().count() < first.width
        || first.numbers().all(|cell| cell.len() == 4)
        || rest.iter().all(|row| !row.numbers().all(is_whole));
    // A label that comes again belongs to a row.
    let repeats = |(at, cell): (usize, &str)| {
        Cell::of(cell) == Cell::Text && rest.iter().any(|row| row.cells().nth(at) == Some(cell))
    };
    !rest.is_empty()
        && counts(first)
        && stands_out
        && !rest.iter().any(counts)
        && !first.cells().enumerate().take(50).any(repeats)
}
