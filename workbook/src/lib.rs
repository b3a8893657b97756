//! Turns an xlsx workbook into tab-separated text for the one table reader.
//!
//! A crate of its own, so that the page loads zip and XML code only when it is given a workbook.

mod cell;
mod hidden;
mod lines;
#[cfg(target_arch = "wasm32")]
mod wasm;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use lines::Lines;
pub use lines::{MOST_BYTES, MOST_CELLS};
use std::io::Cursor;

pub struct Sheet {
    pub name: String,
    pub text: String,
    /// The names of all visible sheets.
    pub among: Vec<String>,
    /// What the text does not show.
    pub notes: Vec<String>,
}

/// The error is a sentence for the user.
type Result<T> = std::result::Result<T, String>;
type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("This is not a whole xlsx workbook ({error}). Save it again, as xlsx or CSV.")
}

fn quoted(name: &str) -> String {
    format!("\"{:.40}\"", name.replace(char::is_control, " "))
}

/// calamine stops reading a part before its checksum, so it takes damaged digits for real ones.
fn verify_checksums(bytes: &[u8]) -> std::result::Result<(), Box<dyn std::error::Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    for part in 0..archive.len() {
        std::io::copy(&mut archive.by_index(part)?, &mut std::io::sink())?;
    }
    Ok(())
}

/// The `chosen` sheet, or else the visible one that holds the most numbers: the others tend to be covers and remarks.
pub fn read(bytes: &[u8], chosen: Option<&str>) -> Result<Sheet> {
    verify_checksums(bytes).map_err(unreadable)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let among: Vec<_> = sheets.into_iter().map(|sheet| sheet.name).collect();

    let mut best: Option<(&String, Lines)> = None;
    for name in
        among.iter().filter(|name| chosen.is_none_or(|chosen| chosen.to_lowercase() == name.to_lowercase()))
    {
        let lines = lines_of(&mut workbook, name)?;
        if best.as_ref().is_none_or(|(_, best)| lines.numbers > best.numbers || best.is_empty()) {
            best = Some((name, lines));
        }
    }
    let Some((name, lines)) = best else { return Err(no_such_sheet(chosen, &among)) };
    let mut notes = Vec::new();
    notes.extend(hidden::note(bytes, name, &lines));
    Ok(Sheet { name: name.clone(), text: lines.into_text(), among, notes })
}

fn no_such_sheet(chosen: Option<&str>, among: &[String]) -> String {
    let Some(chosen) = chosen.filter(|_| !among.is_empty()) else {
        return unreadable("it has no visible sheet");
    };
    let names: Vec<_> = among.iter().take(20).map(|name| quoted(name)).collect();
    format!("The workbook has no visible sheet {}. Use one of {}.", quoted(chosen), names.join(", "))
}

fn lines_of(workbook: &mut Workbook, name: &str) -> Result<Lines> {
    let too_large = |_| {
        let limits =
            format!("{} million cells or {} MB of text", MOST_CELLS / 1_000_000, MOST_BYTES / 1_000_000);
        format!("Sheet {} is past the limit of {limits}. Keep fewer rows or columns.", quoted(name))
    };
    let mut lines = Lines::new(&workbook.merge_cells_by_sheet_name(name).map_err(unreadable)?);
    // Cell by cell, since one stray cell in the far corner would make a dense range enormous.
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        if let Some(text) = cell::text(cell.get_value()) {
            lines.add(cell.get_position(), text).map_err(too_large)?;
        }
    }
    lines.finish().map_err(too_large)?;
    Ok(lines)
}
