//! CSV that a spreadsheet opens as it was written.

use crate::data::table::spreadsheet_safe;

pub fn push_line(csv: &mut String, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for (at, cell) in cells.into_iter().enumerate() {
        if at > 0 {
            csv.push(',');
        }
        let cell = spreadsheet_safe(cell.as_ref());
        if cell.contains([',', ';', '"', '\n', '\r', '\t']) {
            *csv += &format!("\"{}\"", cell.replace('"', "\"\""));
        } else {
            *csv += &cell;
        }
    }
    csv.push('\n');
}
