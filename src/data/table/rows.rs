//! A table's rows, kept as one string.

use super::layout::Layout;
use super::records::{Record, Records, cells};
use super::{Findings, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Separator, counted, footer};
use crate::error::{Error, Result, grouped};
use crate::numeric::task::{report, work};

#[derive(Default)]
pub struct Rows {
    text: String,
    /// For each row, where it starts in `text` and its line in the file.
    starts: Vec<(u32, u32)>,
    pub width: usize,
}

/// How often something happened, and the line on which it first did.
#[derive(Clone, Copy, Default)]
struct Lines {
    count: usize,
    first: usize,
}

impl Lines {
    fn add(&mut self, line: usize) {
        *self = Self { count: self.count + 1, first: if self.count == 0 { line } else { self.first } };
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn line(&self, row: usize) -> usize {
        self.starts[row].1 as usize
    }

    /// Always `width` cells.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        let end = self.starts.get(row + 1).map_or(self.text.len(), |next| next.0 as usize);
        cells(&self.text[self.starts[row].0 as usize..end]).chain(std::iter::repeat("")).take(self.width)
    }

    pub async fn read(text: &str, layout: &Layout, findings: &mut Findings) -> Result<Self> {
        let mut rows =
            Self { text: String::with_capacity(text.len()), starts: Vec::new(), width: layout.names.len() };
        let [mut comments, mut headers, mut short, mut broken, mut gaps] = [Lines::default(); 5];
        let mut blanks = Lines::default();
        rows.check_size()?;
        for mut record in Records::new(text, layout.separator) {
            report("Reading the table", rows.text.len(), text.len());
            work(200 + 12 * record.joined.len() + 30 * record.padded_width).await;
            let line = record.line;
            if record.unclosed {
                findings.refuse(Error::new(format!(
                    "A quotation mark on line {line} is never closed. Close it or remove it."
                )));
            }
            if line < layout.first_line {
                continue;
            }
            if record.comment || (!layout.roles.is_empty() && record.joined.starts_with('#')) {
                // Comments are part of the formats that declare their columns.
                if layout.roles.is_empty() {
                    comments.add(line);
                }
            } else if record.is_blank() {
                if rows.len() > 0 {
                    blanks.add(line);
                }
            } else if layout.roles.is_empty() && record.cells().eq(layout.names.iter().map(String::as_str)) {
                headers.add(line);
            } else {
                // Blank lines are worth a note only where rows follow them.
                gaps = blanks;
                if record.padded_width < layout.width.min(layout.names.len().max(rows.width)) {
                    short.add(line);
                }
                if record.spans_lines {
                    broken.add(line);
                }
                match layout.dimension {
                    Some(dimension) => record = som_pak_row(&record, dimension),
                    None if record.width > layout.width => findings.refuse(too_wide(&record, layout)),
                    None => {}
                }
                rows.starts.push((rows.text.len() as u32, line as u32));
                rows.text.push_str(&record.joined);
                rows.width = rows.width.max(record.width);
                rows.check_size()?;
            }
        }
        footer::drop_named(&mut rows, findings).await;
        if short.first > rows.starts.last().map_or(0, |last| last.1 as usize) {
            short = Lines::default();
        }
        for (lines, verb, noun, rest) in [
            (gaps, "Skipped", "empty row", ""),
            (comments, "Skipped", "comment", ""),
            (headers, "Skipped", "repeat", " of the header"),
            (short, "Found", "row", " with too few cells, taken to be the first ones"),
            (broken, "Found", "row", " with a line break inside quotation marks"),
        ] {
            if lines.count > 0 {
                findings.note(format!(
                    "{verb} {}{rest}, from line {}.",
                    counted(lines.count, noun),
                    lines.first
                ));
            }
        }
        if let Some(claimed) = layout.claimed_rows.filter(|&claimed| claimed != rows.len()) {
            findings.note(format!(
                "The header claims {}, but the file has {}.",
                counted(claimed, "row"),
                grouped(rows.len())
            ));
        }
        Ok(rows)
    }

    fn check_size(&self) -> Result<()> {
        let (most, what, way_out) = match () {
            _ if self.width > MOST_COLUMNS => {
                (MOST_COLUMNS, "columns", "Keep fewer, or their first principal components")
            }
            _ if self.len() > MOST_ROWS => (MOST_ROWS, "rows", "Train on a sample of them"),
            _ if self.len() * self.width > MOST_CELLS => (MOST_CELLS, "cells", "Keep fewer rows or columns"),
            _ => return Ok(()),
        };
        Err(Error::new(format!("A table can have at most {} {what}. {way_out}.", grouped(most))))
    }

    pub fn truncate(&mut self, rows: usize) {
        self.text.truncate(self.starts[rows].0 as usize);
        self.starts.truncate(rows);
    }
}

fn too_wide(record: &Record, layout: &Layout) -> Error {
    let hint = match layout.separator {
        Separator::Comma => {
            "Put cells that hold a comma in quotation marks, or save the table with semicolons."
        }
        _ => "Put cells that hold the separator in quotation marks, or choose another separator.",
    };
    let (line, cells, columns) = (record.line, record.width, counted(layout.width, "column"));
    Error::at("separator", format!("Line {line} has {cells} cells, but the table has {columns}. {hint}"))
}

/// Spells out `x`, the missing value, and joins the words after the numbers into one label.
fn som_pak_row(record: &Record, dimension: usize) -> Record {
    let mut row = Record::default();
    record
        .cells()
        .take(dimension)
        .for_each(|cell| row.push(if cell.eq_ignore_ascii_case("x") { "NaN" } else { cell }));
    row.push(&record.cells().skip(dimension).collect::<Vec<_>>().join(" "));
    row
}
