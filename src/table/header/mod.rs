//! The second stage: finds the header and the first row, below whatever stands above them.

pub mod declared;
pub mod first_line;
pub mod layout;

use super::cell::{Cell, Number, is_whole};
use super::columns::codes::Codes;
use super::findings::Findings;
use super::options::{Header, ReadOptions, Separator};
use super::split::Split;
use super::split::records::{Delimiter, Record, commonest};
use crate::error::{Error, counted, quoted};
use crate::note::Note;
use layout::{Dialect, Layout};

pub fn find(split: &Split, options: &ReadOptions, findings: &mut Findings) -> Layout {
    if let Some(layout) = declared::find(split.text, options, findings) {
        return layout;
    }
    if options.header == Header::Auto
        && split.separator == Delimiter::Comma
        && let Some(layout) = declared::scikit_learn(&split.sample, findings)
    {
        return layout;
    }
    let mut layout = Layout::new(Dialect::Delimited, split.separator);
    layout.first_line += usize::from(split.announced);
    if split.sample.iter().any(|record| !record.comment) {
        place(&mut layout, &split.sample, options, findings);
    }
    layout
}

/// The positions of the header and of the first row among the sampled records.
#[derive(Clone, Copy)]
struct Top {
    header: Option<usize>,
    first_row: usize,
}

impl Top {
    fn header_at(at: usize) -> Self {
        Self { header: Some(at), first_row: at + 1 }
    }
}

fn place(layout: &mut Layout, records: &[Record], options: &ReadOptions, findings: &mut Findings) {
    let usual = UsualRow::of(records, options);
    let mut top = usual.top(records);
    if let Some(at) = top.header.filter(|_| options.header == Header::Auto)
        && first_line::recurs(&records[at..])
    {
        top = Top { header: None, first_row: at };
    }
    match (options.header, top.header) {
        (Header::No, Some(at)) => top = Top { header: None, first_row: at },
        (Header::Yes, None) => top = Top::header_at(top.first_row),
        (Header::Auto, None) if numbers_are_names(&records[top.first_row..]) => {
            let line = records[top.first_row].line;
            let note = Note::new(format!("The numbers on line {line} were read as column names."));
            findings.note(note.with_fix("They are a row", "header=no"));
            layout.names_are_numbers = true;
            top = Top::header_at(top.first_row);
        }
        (Header::Auto, None) => {
            let note =
                Note::new(format!("No header was found, so line {} is a row.", records[top.first_row].line));
            findings.note(note.with_fix("It names the columns", "header=yes"));
        }
        _ => {}
    }
    note_skipped(records, top, findings);
    layout.first_line = top.first_row.checked_sub(1).map_or(records[0].line, |above| records[above].line + 1);
    layout.width = usual.padded_width;
    let rows = &records[top.first_row..];
    let guessed_commas = options.separator == Separator::Auto && layout.separator == Delimiter::Comma;
    if let Some(header) = top.header {
        name_columns(layout, &records[header], rows, findings);
    } else if guessed_commas
        && layout.width == 2
        && top.first_row > 0
        && rows.iter().all(|row| row.cells().all(is_whole))
    {
        findings.refuse(one_number_or_two(rows[0].line));
    }
}

fn numbers_are_names(rows: &[Record]) -> bool {
    first_line::counts_off_columns(rows) || first_line::is_far_from_all(rows)
}

pub fn one_number_or_two(line: usize) -> Error {
    Error::at("separator", format!("Line {line} could hold two numbers, or one with a decimal comma."))
        .with_fix("Two columns", "separator=comma")
        .with_fix("One column", "separator=semicolon")
}

fn note_skipped(records: &[Record], top: Top, findings: &mut Findings) {
    let skipped: Vec<_> = (0..top.first_row).filter(|&at| Some(at) != top.header).collect();
    let Some(first) = skipped.first().map(|&at| &records[at]) else { return };
    let shown = quoted(first.cells().find(|cell| !cell.is_empty()).unwrap_or_default());
    let count = counted(skipped.len(), "line");
    findings.note(format!("Skipped {count} above the rows, from line {}: {shown}.", first.line));
}

fn name_columns(layout: &mut Layout, header: &Record, rows: &[Record], findings: &mut Findings) {
    layout.names = header.cells().map(Into::into).collect();
    layout.width = header.padded_width;
    if commonest(&rows.iter().map(|row| (row.width, 1)).collect::<Vec<_>>()) != layout.width + 1 {
        return;
    }
    // R's write.table gives no name to the row names, which are all different.
    let firsts: Vec<_> = rows.iter().filter_map(|row| row.cells().next()).collect();
    let row_names = (0..firsts.len()).all(|at| {
        !firsts[..at].contains(&firsts[at]) && (is_whole(firsts[at]) || !Cell::of(firsts[at]).is_number())
    });
    if row_names {
        layout.names.insert(0, String::new());
    }
    let names = counted(layout.width, "name");
    let unnamed = if row_names { "first" } else { "last" };
    layout.width += 1;
    findings.note(format!(
        "The header has {names} for {} columns, so the names may not line up. The {unnamed} column has no name.",
        layout.width
    ));
}

/// How many cells of each kind a column has.
#[derive(Clone, Default)]
struct Kinds {
    bare: usize,
    with_unit: usize,
    texts: usize,
}

/// How many numbers and words a record has in the numeric columns.
#[derive(Default)]
struct Tally {
    numbers: usize,
    words: usize,
}

/// What an ordinary row looks like.
struct UsualRow {
    padded_width: usize,
    filled: usize,
    /// For each column that holds numbers, whether a unit stands beside them.
    numeric: Vec<Option<bool>>,
    codes: Vec<Codes>,
}

impl UsualRow {
    fn of(records: &[Record], options: &ReadOptions) -> Self {
        let mut rows: Vec<_> = records.iter().filter(|record| !record.comment).collect();
        let weights: Vec<_> = rows.iter().map(|row| 1 + 4 * row.numbers().count()).collect();
        let usual = |of: fn(&Record) -> usize| {
            commonest(&rows.iter().zip(&weights).map(|(row, &weight)| (of(row), weight)).collect::<Vec<_>>())
        };
        let padded_width = usual(|row| row.padded_width);
        let filled = usual(Record::filled);
        rows.retain(|row| row.padded_width == padded_width && 2 * row.filled() > filled);
        let mut counts = vec![Kinds::default(); rows.iter().map(|row| row.width).max().unwrap_or(0)];
        for row in &rows[rows.len() / 2..] {
            for (cell, kinds) in row.cells().zip(&mut counts) {
                match Cell::of(cell) {
                    Cell::Number(Number { unit: "", .. }) => kinds.bare += 1,
                    Cell::Number(_) => kinds.with_unit += 1,
                    Cell::Text => kinds.texts += 1,
                    Cell::Missing => {}
                }
            }
        }
        let numeric = |&Kinds { bare, with_unit, texts }: &Kinds| {
            (bare + with_unit >= texts.max(1)).then_some(with_unit > bare)
        };
        let codes = (0..counts.len()).map(|at| Codes::of_column(at, options)).collect();
        Self { padded_width, filled, numeric: counts.iter().map(numeric).collect(), codes }
    }

    fn tally(&self, record: &Record) -> Tally {
        let mut tally = Tally::default();
        for ((cell, with_unit), codes) in record.cells().zip(&self.numeric).zip(&self.codes) {
            match (with_unit, Cell::of(cell)) {
                (None, _) | (_, Cell::Missing) => {}
                (_, Cell::Text) if codes.has_word(cell) => {}
                (Some(with_unit), Cell::Number(number)) if *with_unit || number.unit.is_empty() => {
                    tally.numbers += 1
                }
                _ => tally.words += 1,
            }
        }
        tally
    }

    fn top(&self, records: &[Record]) -> Top {
        let columns = self.numeric.iter().flatten().count();
        let is_row = |record: &Record| !record.comment && 2 * self.tally(record).numbers > columns;
        let Some(first) = records.iter().position(is_row) else {
            let header =
                records.iter().position(|record| !record.comment && 2 * record.filled() > self.filled);
            return Top { header, first_row: header.map_or(0, |at| at + 1) };
        };
        let could_name = |record: &Record| {
            let Tally { numbers, words } = self.tally(record);
            let filled = record.filled();
            let fits = filled.max(record.width) >= self.filled.min(2) && 2 * filled >= self.filled;
            words >= numbers.max(1) && fits && (!record.comment || record.width == self.padded_width)
        };
        let header =
            (0..first).filter(|&at| could_name(&records[at])).max_by_key(|&at| distinct_names(&records[at]));
        // A line with fewer numbers than usual is still a row. A line of units or a title is not.
        let is_above = |record: &Record| {
            let Tally { numbers, words } = self.tally(record);
            if header.is_some() {
                numbers == 0 && words > 0
            } else {
                record.padded_width < self.padded_width || (numbers == 0 && record.filled() < 2)
            }
        };
        let below = header.map_or(0, |at| at + 1);
        let first_row = (below..first).find(|&at| !records[at].comment && !is_above(&records[at]));
        Top { header, first_row: first_row.unwrap_or(first) }
    }
}

/// Scores a line as a candidate for the header, by its number of distinct names. A line of headings that span
/// several columns repeats itself, and a line of units repeats itself or is in brackets.
fn distinct_names(record: &Record) -> (bool, usize, usize) {
    let names: Vec<_> =
        record.cells().take(50).filter(|cell| !cell.is_empty() && !cell.starts_with(['(', '['])).collect();
    let distinct = (0..names.len()).filter(|&at| !names[..at].contains(&names[at])).count();
    (!record.comment, distinct, record.line)
}
