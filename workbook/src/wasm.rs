//! The binding that www/engine/table/workbook-worker.ts loads.

use wasm_bindgen::prelude::*;

/// Gives the text as UTF-8, the sheet's name, all sheets' names and the notes, or throws the message for the user.
#[wasm_bindgen(unchecked_return_type = "[Uint8Array<ArrayBuffer>, string, string[], string[]]")]
pub fn read(bytes: &[u8], chosen: Option<String>) -> Result<Vec<JsValue>, String> {
    let sheet = super::read(bytes, chosen.as_deref())?;
    Ok(vec![sheet.text.into_bytes().into(), sheet.name.into(), sheet.among.into(), sheet.notes.into()])
}
