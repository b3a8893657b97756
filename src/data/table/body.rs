//! Collects the rows below the header, and counts the lines among them that are odd.

use super::findings::{Findings, counted};
use super::layout::{Dialect, Layout};
use super::records::{Delimiter, Record, Records};
use super::rows::Rows;
use crate::error::{Error, Result, grouped};
use crate::numeric::task::{report, work};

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
}

pub async fn collect(text: &str, layout: &Layout, findings: &mut Findings) -> Result<(Rows, OddLines)> {
    let mut rows = Rows::new(layout.names.len(), text.len())?;
    let mut odd = OddLines::default();
    let mut blanks = Lines::default();
    for mut record in Records::new(text, layout.separator) {
        report("Reading the table", rows.bytes(), text.len());
        work(200 + 12 * record.joined.len() + 30 * record.padded_width).await;
        let line = record.line;
        if record.unclosed {
            let message = format!("A quotation mark on line {line} is never closed. Close it or remove it.");
            findings.refuse(Error::new(message));
        }
        // Comments are part of the formats that declare their columns.
        let declared_comment = layout.declares_roles() && (record.comment || record.joined.starts_with('#'));
        if line < layout.first_line || declared_comment {
            continue;
        }
        if record.comment {
            odd.comments.add(line);
        } else if record.is_blank() {
            if rows.len() > 0 {
                blanks.add(line);
            }
        } else if !layout.declares_roles() && record.cells().eq(layout.names.iter().map(String::as_str)) {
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
                record = som_pak_row(&record, dimension);
            } else if record.width > layout.width {
                findings.refuse(too_wide(&record, layout));
            }
            rows.push(&record)?;
        }
    }
    Ok((rows, odd))
}

impl OddLines {
    /// `rows` have lost their footer, whose lines may well be short.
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
            note(self.short, "Found", "row", " with too few cells, taken to be the first ones");
        }
        note(self.broken, "Found", "row", " with a line break inside quotation marks");
        if let Some(claimed) = layout.claimed_rows.filter(|&claimed| claimed != rows.len()) {
            findings.note(format!(
                "The header claims {}, but the file has {}.",
                counted(claimed, "row"),
                grouped(rows.len())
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

/// Spells out `x`, the missing value, and joins the words after the numbers into one label.
fn som_pak_row(record: &Record, dimension: usize) -> Record {
    let mut row = Record { line: record.line, ..Record::default() };
    for cell in record.cells().take(dimension) {
        row.push(if cell.eq_ignore_ascii_case("x") { "NaN" } else { cell });
    }
    row.push(&record.cells().skip(dimension).collect::<Vec<_>>().join(" "));
    row
}
