//! The binding that www/engine/workbook-worker.ts loads.

use wasm_bindgen::prelude::*;

/// `[text as UTF-8, sheet name if there are several]`, or throws the message for the user.
#[wasm_bindgen(unchecked_return_type = "[Uint8Array<ArrayBuffer>, string | undefined]")]
pub fn read(bytes: &[u8]) -> Result<Vec<JsValue>, String> {
    let sheet = super::read(bytes)?;
    let name = (sheet.among > 1).then_some(sheet.name);
    Ok(vec![sheet.text.into_bytes().into(), name.into()])
}
