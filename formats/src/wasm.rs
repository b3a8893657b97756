//! The binding that the page's worker for binary files loads. An error is thrown as a sentence for the user.

use crate::{npy, xlsx};
use wasm_bindgen::prelude::*;

/// Gives the four lists of the sheet's cells, the sheet's name, the names of all sheets, and the notes.
#[wasm_bindgen(
    unchecked_return_type = "[Uint32Array, Uint32Array, Float64Array, string[], string, string[], string[]]"
)]
pub fn read_xlsx(bytes: &[u8], chosen: Option<String>) -> Result<Vec<JsValue>, String> {
    let xlsx::Sheet { name, cells, among, notes } = xlsx::read(bytes, chosen.as_deref())?;
    let xlsx::Cells { rows, columns, numbers, texts } = cells;
    Ok(vec![
        rows.into(),
        columns.into(),
        numbers.into(),
        texts.into(),
        name.into(),
        among.into(),
        notes.into(),
    ])
}

/// Gives the values, row by row, and the number of columns.
#[wasm_bindgen(unchecked_return_type = "[Float64Array, number]")]
pub fn read_npy(bytes: &[u8]) -> Result<Vec<JsValue>, String> {
    let npy::Matrix { values, columns } = npy::read(bytes)?;
    Ok(vec![values.into(), columns.into()])
}
