//! Collects the rows below the header, and counts the unusual lines among them, such as comments and empty
//! rows.

use super::rows::Rows;
use crate::error::{Error, Result, counted, with_commas};
use crate::numeric::rounded;
use crate::numeric::task::{report, work};
use crate::table::findings::Findings;
use crate::table::grid::Grid;
use crate::table::header::layout::{Dialect, Layout};
use crate::table::split::records::{Delimiter, Record, Records};

/// How often something happened, and the line on which it first did.
#[derive(Clone, Copy, Default)]
struct Lines {
    count: usize,
    first: usize,
}

impl Lines {
    fn add(&mut self, line: usize) {
        if self.count == 0 {
            self.first = line;
        }
        self.count += 1;
    }
}

#[derive(Default)]
pub struct OddLines {
    empty: Lines,
    comments: Lines,
    headers: Lines,
    short: Lines,
    broken: Lines,
    qualified: Lines,
    flagged: Lines,
}

/// What the records come from.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Text(&'a str),
    Grid(&'a Grid),
}

impl<'a> Input<'a> {
    pub fn records(self, separator: Delimiter) -> Box<dyn Iterator<Item = Record> + 'a> {
        match self {
            Self::Text(text) => Box::new(Records::new(text, separator)),
            Self::Grid(grid) => grid.records(),
        }
    }
}

pub async fn collect(input: Input<'_>, layout: &Layout, findings: &mut Findings) -> Result<(Rows, OddLines)> {
    let expected_bytes = match input {
        Input::Text(text) => text.len(),
        // A stored number takes one byte of the rows' text, and its separator another.
        Input::Grid(grid) => 2 * grid.cell_count(),
    };
    let mut rows = Rows::new(layout.names.len(), expected_bytes)?;
    let mut odd = OddLines::default();
    let mut blanks = Lines::default();
    for mut record in input.records(layout.separator) {
        report("Reading the table", rows.bytes().min(expected_bytes), expected_bytes);
        work(200 + 12 * record.joined.len() + 30 * record.padded_width).await;
        let line = record.line;
        if record.unclosed {
            let message = format!("A quotation mark on line {line} is never closed. Close it or remove it.");
            findings.refuse(Error::new(message));
        }
        // Comments are normal in the formats that declare their columns, so they get no note there.
        let is_hashed = record.comment || record.joined.starts_with('#');
        let declared_comment = layout.declares_roles() && !layout.allows_hash_rows && is_hashed;
        if line < layout.first_line || declared_comment {
            continue;
        }
        // A line that starts with a letter is `EOF` or the next section, so the cities have ended.
        if matches!(layout.dialect, Dialect::Tsplib | Dialect::TsplibGeo)
            && record.joined.starts_with(char::is_alphabetic)
        {
            break;
        }
        if record.comment {
            odd.comments.add(line);
        } else if record.is_blank() {
            if rows.len() > 0 {
                blanks.add(line);
            }
        } else if layout.may_hold_other_lines() && record.repeats(&layout.names) {
            odd.headers.add(line);
        } else {
            // Blank lines are worth a note only where rows follow them.
            odd.empty = blanks;
            if record.padded_width < layout.width.min(rows.width) {
                odd.short.add(line);
            }
            if record.spans_lines {
                odd.broken.add(line);
            }
            if let Dialect::SomPak(dimension) = layout.dialect {
                record = som_pak_row(&record, dimension, &mut odd.qualified);
            } else if record.width > layout.width {
                findings.refuse(too_wide(&record, layout));
            }
            if layout.dialect == Dialect::Eurostat {
                record = eurostat_row(&record, &mut odd.flagged);
            }
            if layout.dialect == Dialect::TsplibGeo {
                record = geo_row(&record);
            }
            rows.push(&record)?;
        }
    }
    Ok((rows, odd))
}

impl OddLines {
    /// Writes a note on each kind of unusual line. The footer has been dropped from `rows`, so its short
    /// lines get no note.
    pub fn note(&self, rows: &Rows, layout: &Layout, findings: &mut Findings) {
        let mut note = |lines: Lines, verb: &str, noun: &str, rest: &str| {
            if lines.count > 0 {
                let count = counted(lines.count, noun);
                findings.note(format!("{verb} {count}{rest}, from line {}.", lines.first));
            }
        };
        note(self.empty, "Skipped", "empty row", "");
        note(self.comments, "Skipped", "comment", "");
        note(self.headers, "Skipped", "repeat", " of the header");
        let last_line = rows.len().checked_sub(1).map_or(0, |last| rows.line(last));
        if self.short.first <= last_line {
            note(
                self.short,
                "Found",
                "row",
                " with too few cells, which were taken to fill the first columns",
            );
        }
        note(self.broken, "Found", "row", " with a line break inside quotation marks");
        note(self.qualified, "Set aside the qualifiers, such as weight or fixed, of", "row", "");
        note(self.flagged, "Removed the flags, such as p for provisional, in", "row", "");
        if let Some(claimed) = layout.claimed_rows.filter(|&claimed| claimed != rows.len()) {
            findings.note(format!(
                "The header claims {}, but the file has {}.",
                counted(claimed, "row"),
                with_commas(rows.len())
            ));
        }
    }
}

fn too_wide(record: &Record, layout: &Layout) -> Error {
    let hint = match layout.separator {
        Delimiter::Comma => {
            "Put cells that hold a comma in quotation marks, or save the table with semicolons."
        }
        _ => "Put cells that hold the separator in quotation marks, or choose another separator.",
    };
    let line = record.line;
    let cells = record.width;
    let columns = counted(layout.width, "column");
    Error::at("separator", format!("Line {line} has {cells} cells, but the table has {columns}. {hint}"))
}

/// Rewrites SOM_PAK's `x` as a missing value, and joins the words after the numbers into one label.
fn som_pak_row(record: &Record, dimension: usize, qualified: &mut Lines) -> Record {
    let mut row = Record { line: record.line, ..Record::default() };
    for cell in record.cells().take(dimension) {
        row.push(if cell.eq_ignore_ascii_case("x") { "NaN" } else { cell });
    }
    let is_qualifier = |word: &&str| word.starts_with("weight=") || word.starts_with("fixed=");
    let (qualifiers, label): (Vec<_>, Vec<_>) = record.cells().skip(dimension).partition(is_qualifier);
    if !qualifiers.is_empty() {
        qualified.add(record.line);
    }
    row.push(&label.join(" "));
    row
}

/// Converts the coordinates after the city's number from TSPLIB's DDD.MM to decimal degrees.
fn geo_row(record: &Record) -> Record {
    let mut row = Record { line: record.line, ..Record::default() };
    for (at, cell) in record.cells().enumerate() {
        match cell.parse::<f64>() {
            Ok(value) if at > 0 => row.push_number(rounded(value.trunc() + value.fract() * 100.0 / 60.0, 12)),
            _ => row.push(cell),
        }
    }
    row
}

/// Removes the flag letters that Eurostat writes after a value.
fn eurostat_row(record: &Record, flagged: &mut Lines) -> Record {
    let mut row = Record { line: record.line, ..Record::default() };
    for (at, cell) in record.cells().enumerate() {
        row.push(cell.split_once(' ').filter(|_| at > 0).map_or(cell, |(value, _)| value));
    }
    if row.joined != record.joined {
        flagged.add(record.line);
    }
    row
}
