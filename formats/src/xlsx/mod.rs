//! Reads the cells of one sheet of an xlsx workbook.

mod cell;
mod cells;
mod hidden;

use crate::{MOST_BYTES, MOST_CELLS, Result};
use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use cell::Cell;
pub use cells::Cells;
use cells::Collector;
use std::io::Cursor;

pub struct Sheet {
    pub name: String,
    pub cells: Cells,
    /// The names of all visible sheets.
    pub among: Vec<String>,
    /// Sentences about what the cells do not show, such as hidden rows.
    pub notes: Vec<String>,
}

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("This is not a whole xlsx workbook ({error}). Save it again, as xlsx or CSV.")
}

fn quoted(name: &str) -> String {
    format!("\"{:.40}\"", name.replace(char::is_control, " "))
}

/// calamine stops reading each part of the archive before its checksum, so it would accept damaged digits.
fn verify_checksums(bytes: &[u8]) -> std::result::Result<(), Box<dyn std::error::Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    for part in 0..archive.len() {
        std::io::copy(&mut archive.by_index(part)?, &mut std::io::sink())?;
    }
    Ok(())
}

/// Reads the `chosen` sheet, or else the visible sheet that holds the most numbers. The other sheets tend to
/// be covers and remarks.
pub fn read(bytes: &[u8], chosen: Option<&str>) -> Result<Sheet> {
    verify_checksums(bytes).map_err(unreadable)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let among: Vec<_> = sheets.into_iter().map(|sheet| sheet.name).collect();

    let is_wanted = |name: &&String| chosen.is_none_or(|chosen| chosen.to_lowercase() == name.to_lowercase());
    let mut best: Option<(&String, Collector)> = None;
    for name in among.iter().filter(is_wanted) {
        let sheet = collect(&mut workbook, name)?;
        let beats = |best: &Collector| sheet.number_count > best.number_count || best.cells.rows.is_empty();
        if best.as_ref().is_none_or(|(_, best)| beats(best)) {
            best = Some((name, sheet));
        }
    }
    let Some((name, Collector { cells, .. })) = best else { return Err(no_such_sheet(chosen, &among)) };
    if cells.height().saturating_mul(cells.width()) > MOST_CELLS {
        return Err(too_large(name));
    }
    let notes = hidden::note(bytes, name, &cells).into_iter().collect();
    Ok(Sheet { name: name.clone(), cells, among, notes })
}

fn no_such_sheet(chosen: Option<&str>, among: &[String]) -> String {
    let Some(chosen) = chosen.filter(|_| !among.is_empty()) else {
        return unreadable("it has no visible sheet");
    };
    let names: Vec<_> = among.iter().take(20).map(|name| quoted(name)).collect();
    format!("The workbook has no visible sheet {}. Use one of {}.", quoted(chosen), names.join(", "))
}

fn too_large(sheet: &str) -> String {
    let limits = format!("{} million cells or {} MB of text", MOST_CELLS / 1_000_000, MOST_BYTES / 1_000_000);
    format!("Sheet {} is past the limit of {limits}. Keep fewer rows or columns.", quoted(sheet))
}

fn collect(workbook: &mut Workbook, name: &str) -> Result<Collector> {
    let mut collector = Collector::new(&workbook.merge_cells_by_sheet_name(name).map_err(unreadable)?);
    // The sheet is read cell by cell, because a stray cell in the far corner would make a dense range enormous.
    let mut reader = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(found) = reader.next_cell().map_err(unreadable)? {
        if let Some(cell) = Cell::of(found.get_value()) {
            collector.add(found.get_position(), cell).map_err(|_| too_large(name))?;
        }
    }
    collector.finish().map_err(|_| too_large(name))?;
    Ok(collector)
}
