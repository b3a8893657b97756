//! Turns an xlsx workbook into tab-separated text for the one table reader.

use super::tell;
use crate::data::table::{MOST_BYTES, MOST_CELLS};
use crate::error::{Error, Result, grouped, quoted};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::io::Cursor;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::new(format!("This is not a whole xlsx workbook ({error}). Save it again, as xlsx or CSV."))
}

/// calamine stops reading a part before its checksum, so it takes damaged digits for real ones.
fn verify_checksums(bytes: &[u8]) -> zip::result::ZipResult<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    for part in 0..archive.len() {
        std::io::copy(&mut archive.by_index(part)?, &mut std::io::sink())?;
    }
    Ok(())
}

/// The visible sheet that holds the most numbers: the others tend to be covers and remarks.
pub fn to_text(bytes: &[u8]) -> Result<String> {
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
    if sheets.len() > 1 {
        let (name, count) = (quoted(best.1), sheets.len());
        tell("note", &format!("Read sheet {name}, which holds the most numbers of the {count}."));
    }
    Ok(best.2)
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
            let (name, cells, megabytes) = (quoted(name), grouped(MOST_CELLS), MOST_BYTES / 1_000_000);
            return Err(Error::new(format!(
                "Sheet {name} is past the limit of {cells} cells or {megabytes} MB of text. Keep fewer rows or columns."
            )));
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

#[cfg(test)]
mod tests {
    use super::to_text;
    use proptest::prelude::*;

    const IRIS: &[u8] = include_bytes!("../../tests/fixtures/iris.xlsx");

    proptest! {
        #![proptest_config(crate::testing::cases(1000))]

        #[test]
        fn a_damaged_workbook_gives_the_same_cells_or_an_error(at in 0..IRIS.len(), byte: u8) {
            let mut bytes = IRIS.to_vec();
            bytes[at] = byte;
            if let Ok(text) = to_text(&bytes) {
                prop_assert!(text == to_text(IRIS).unwrap());
            }
            prop_assert!(to_text(&IRIS[..at.min(IRIS.len() - 30)]).is_err());
        }
    }
}
