//! The second stage: finds the header and the first row, below whatever stands above them.

mod block;
pub mod declared;
pub mod first_line;
pub mod layout;
mod orange;

use super::cell::{Cell, Number, is_whole};
use super::columns::codes::{Codes, declared_codes};
use super::findings::Findings;
use super::options::{Header, ReadOptions, Separator};
use super::split::Split;
use super::split::records::{Delimiter, Record, commonest};
use crate::error::{Error, counted, quoted};
use crate::note::Note;
use block::{Body, Likeness, joined_names};
use layout::{Dialect, Layout};
use std::cmp::Reverse;

/// How many of a file's first lines the preview shows, below any header.
const LINES_SHOWN: usize = 4;

pub fn find(split: &Split, options: &ReadOptions, findings: &mut Findings) -> Layout {
    if options.chosen_lines() == [None; 2]
        && let Some(layout) = declared_layout(split, options, findings)
    {
        return layout;
    }
    let mut layout = Layout::new(Dialect::Delimited, split.separator);
    layout.first_line += usize::from(split.announced);
    if split.sample.iter().any(|record| !record.comment) {
        place(&mut layout, &split.sample, options, findings);
    }
    let above = split.sample.iter().take_while(|record| record.line < layout.first_line).count();
    layout.first_lines = split.sample.iter().take(above + LINES_SHOWN).cloned().collect();
    layout
}

fn declared_layout(split: &Split, options: &ReadOptions, findings: &mut Findings) -> Option<Layout> {
    let mut layout = declared::find(split.text, options, findings);
    if options.header != Header::No {
        layout = layout.or_else(|| orange::find(split));
    }
    if options.header == Header::Auto && split.separator == Delimiter::Comma {
        layout = layout.or_else(|| declared::scikit_learn(&split.sample, findings));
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
    let top = match options.chosen_lines() {
        [None, None] => guessed_top(layout, records, usual.top(records), options, findings),
        chosen => chosen_top(records, usual.top(records), chosen, options, findings),
    };
    note_skipped(records, top, findings);
    layout.first_line = top.first_row.checked_sub(1).map_or(records[0].line, |above| records[above].line + 1);
    layout.width = usual.padded_width;
    let rows = &records[top.first_row..];
    let guessed_commas = options.separator == Separator::Auto && layout.separator == Delimiter::Comma;
    if let Some(header) = top.header {
        name_columns(layout, &records[header], rows, findings);
        let others: Vec<_> =
            records[..top.first_row].iter().filter(|it| !it.comment && it.filled() > 1).collect();
        if options.chosen_lines()[0].is_none() && layout.names.len() == records[header].width {
            layout.names =
                joined_names(&records[header], &others).unwrap_or(std::mem::take(&mut layout.names));
        }
    } else if guessed_commas
        && layout.width == 2
        && (1..records.len()).contains(&top.first_row)
        && rows.iter().all(|row| row.cells().all(is_whole))
    {
        findings.refuse(one_number_or_two(rows[0].line));
    }
}

/// Corrects the `top` that the numbers alone suggest.
fn guessed_top(
    layout: &mut Layout,
    records: &[Record],
    mut top: Top,
    options: &ReadOptions,
    findings: &mut Findings,
) -> Top {
    if let Some(at) = top.header.filter(|_| options.header == Header::Auto)
        && first_line::recurs(&records[at..])
    {
        top = Top { header: None, first_row: at };
    }
    let rows = &records[top.first_row..];
    let body = Body::of(rows);
    let codes = Codes::of_column(0, &declared_codes(&options.missing_codes, None));
    let likeness =
        |at: usize| body.as_ref().map_or(Likeness::Row, |body| body.likeness(&records[at], &codes));
    let has_odd_name = |at: usize| body.as_ref().is_some_and(|body| body.has_odd_name(&records[at]));
    let numbers_samples = |at: usize| {
        first_line::rises(&records[at]) && (likeness(at) == Likeness::WholeNumbers || has_odd_name(at))
    };

    match (options.header, top.header) {
        (Header::No, header) => return Top { header: None, first_row: header.unwrap_or(top.first_row) },
        (_, Some(_)) => {}
        // Headings that are numbers, such as years, can stand above the names.
        (_, None) if likeness(top.first_row + 1) == Likeness::Description => {
            top = Top::header_at(top.first_row + 1)
        }
        (Header::Yes, None) => top = Top::header_at(top.first_row),
        (Header::Auto, None) if numbers_are_names(rows) || numbers_samples(top.first_row) => {
            let note = Note::new(format!("The numbers on line {} were read as column names.", rows[0].line));
            findings.note(note.with_fix("They are a row", "header=no"));
            layout.names_are_numbers = true;
            top = Top::header_at(top.first_row);
        }
        (Header::Auto, None) => {
            let note = Note::new(format!("No header was found, so line {} is a row.", rows[0].line));
            findings.note(note.with_fix("It names the columns", "header=yes"));
            return top;
        }
    }
    while top.first_row + 1 < records.len() && likeness(top.first_row) == Likeness::Description {
        top.first_row += 1;
    }
    if top.first_row + 1 < records.len() && likeness(top.first_row) == Likeness::WholeNumbers {
        let is_below_a_description = top.header.is_some_and(|header| header + 1 < top.first_row);
        let name = records[top.first_row].cells().next().filter(|cell| Cell::of(cell) == Cell::Text);
        if let Some(name) = name.filter(|_| is_below_a_description || has_odd_name(top.first_row)) {
            findings.refuse(row_or_description(records[top.first_row].line, name));
        }
    }
    top
}

/// Starts from the `guess`, and takes the lines that the user has chosen.
fn chosen_top(
    records: &[Record],
    guess: Top,
    [names_line, first_row]: [Option<usize>; 2],
    options: &ReadOptions,
    findings: &mut Findings,
) -> Top {
    let place_of = |line: usize| records.partition_point(|record| record.line < line);
    let first_row = first_row.map(place_of);
    let header = match (names_line, first_row) {
        _ if options.header == Header::No => None,
        (Some(line), _) => Some(place_of(line)),
        (None, Some(first_row)) => guess.header.filter(|&at| at < first_row).or(first_row.checked_sub(1)),
        (None, None) => guess.header,
    };
    let first_row = first_row.unwrap_or(guess.first_row.max(header.map_or(0, |at| at + 1)));
    if first_row >= records.len() || header.is_some_and(|at| at >= first_row) {
        let error =
            Error::at("first_row", "The line of names must be above the first row, and rows must follow.");
        findings.refuse(error.with_fix("Detect both lines", "names_line=auto&first_row=auto"));
        return guess;
    }
    Top { header, first_row }
}

fn row_or_description(line: usize, name: &str) -> Error {
    let message = format!(
        "Line {line}, {}, has only whole numbers, unlike the rows below it. It could be a row, or describe the columns.",
        quoted(name)
    );
    let error = Error::at("first_row", message)
        .with_fix("It describes the columns", format!("first_row={}", line + 1));
    error.with_fix("It is a row", format!("first_row={line}"))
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
    layout.names_line = Some(header.line);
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
        let declared = declared_codes(&options.missing_codes, None);
        let codes = (0..counts.len()).map(|at| Codes::of_column(at, &declared)).collect();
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
/// several columns repeats itself, and a line of units repeats itself or is in brackets. Of equal lines, the first wins.
fn distinct_names(record: &Record) -> (bool, usize, Reverse<usize>) {
    let names: Vec<_> =
        record.cells().take(50).filter(|cell| !cell.is_empty() && !cell.starts_with(['(', '['])).collect();
    let distinct = (0..names.len()).filter(|&at| !names[..at].contains(&names[at])).count();
    (!record.comment, distinct, Reverse(record.line))
}
