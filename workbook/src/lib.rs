//! Turns an xlsx workbook into tab-separated text for the one table reader.
//!
//! A crate of its own, so that the page loads zip and XML code only when it is given a workbook.

#[cfg(target_arch = "wasm32")]
mod wasm;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::io::Cursor;

/// The table reader's limits, which stop a small file from unpacking into more than it would take.
pub const MOST_CELLS: usize = 30_000_000;
pub const MOST_BYTES: usize = 250_000_000;

pub struct Sheet {
    pub name: String,
    pub text: String,
    /// The number of visible sheets that it was chosen from.
    pub among: usize,
}

/// The error is a sentence for the user.
type Result<T> = std::result::Result<T, String>;
type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("This is not a whole xlsx workbook ({error}). Save it again, as xlsx or CSV.")
}

/// calamine stops reading a part before its checksum, so it takes damaged digits for real ones.
fn verify_checksums(bytes: &[u8]) -> std::result::Result<(), Box<dyn std::error::Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    for part in 0..archive.len() {
        std::io::copy(&mut archive.by_index(part)?, &mut std::io::sink())?;
    }
    Ok(())
}

/// The visible sheet that holds the most numbers: the others tend to be covers and remarks.
pub fn read(bytes: &[u8]) -> Result<Sheet> {
    verify_checksums(bytes).map_err(unreadable)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    if sheets.is_empty() {
        return Err(unreadable("it has no visible sheet"));
    }
    let mut best = (0, "", String::new());
    for sheet in &sheets {
        let (numbers, text) = sheet_text(&mut workbook, &sheet.name)?;
        if numbers > best.0 || best.2.is_empty() {
            best = (numbers, &sheet.name, text);
        }
    }
    Ok(Sheet { name: best.1.into(), text: best.2, among: sheets.len() })
}

/// The count of a sheet's numbers, and its text: a line for each of its rows, all equally wide.
fn sheet_text(workbook: &mut Workbook, name: &str) -> Result<(usize, String)> {
    // Cell by cell, since one stray cell in the far corner would make a dense range enormous.
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut lines: Vec<(usize, String)> = Vec::new();
    let (mut numbers, mut width, mut bytes) = (0, 0, 0);
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let Some(text) = cell_text(cell.get_value()) else { continue };
        let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
        numbers += usize::from(text.trim_matches('"').replace(',', ".").parse::<f64>().is_ok());
        (width, bytes) = (width.max(column), bytes + text.len());
        if (row + 1).max(lines.len()).saturating_mul(width + 1) > MOST_CELLS || bytes > MOST_BYTES {
            let name = name.replace(char::is_control, " ");
            let (cells, megabytes) = (MOST_CELLS / 1_000_000, MOST_BYTES / 1_000_000);
            return Err(format!(
                "Sheet \"{name:.40}\" is past the limit of {cells} million cells or {megabytes} MB of text. Keep fewer rows or columns."
            ));
        }
        lines.resize(lines.len().max(row + 1), Default::default());
        let (tabs, line) = &mut lines[row];
        *line += &"\t".repeat(column.saturating_sub(*tabs));
        *line += &text;
        *tabs = column.max(*tabs);
    }
    Ok((numbers, lines.into_iter().map(|(tabs, line)| line + &"\t".repeat(width - tabs) + "\n").collect()))
}

fn cell_text(value: &DataRef) -> Option<String> {
    let quote = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => number.to_string(),
        // The trailing zero keeps 1.234 from being read as 1234 beside text cells with decimal commas.
        DataRef::Float(number) => match number.to_string() {
            text if text.split_once('.').is_some_and(|parts| parts.1.len() == 3) => text + "0",
            text => text,
        },
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => quote(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => quote(text),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").replace(" 00:00:00", "")
        }
    })
}
