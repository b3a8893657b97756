//! The functions that need neither data nor a run.

use super::job::{Job, job};
use super::plain::{plain, typed};
use crate::by_hand;
use crate::error::Result;
use crate::export::csv::{Csv, Dialect};
use crate::preset::story::{Story, stops};
use crate::preset::{self, Preset};
use crate::run::table1;
use crate::table;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn catalog() -> JsValue {
    plain(&preset::catalog::catalog())
}

#[wasm_bindgen]
pub fn fresh_seed() -> u32 {
    getrandom::u32().unwrap_throw() % 100_000
}

/// Checks a preset, and returns the id of its data.
#[wasm_bindgen]
pub fn data_of(preset: &str) -> Result<String> {
    Ok(Preset::parse(preset)?.data.id.into())
}

/// Changes some keys of a preset that has not been opened.
#[wasm_bindgen]
pub fn changed(preset: &str, changes: &str) -> Result<String> {
    Ok(Preset::parse(preset)?.changed(changes)?.to_string())
}

#[wasm_bindgen]
pub fn on_own_table(preset: &str) -> Result<String> {
    Ok(Preset::parse_for_own_table(preset)?.to_string())
}

/// What a link says about the sender's file.
#[wasm_bindgen]
pub fn sender_file(preset: &str) -> Result<JsValue> {
    Ok(plain(&Preset::parse(preset)?.sender_file()))
}

/// Removes a preset's choices about reading and scaling, which belong to one file.
#[wasm_bindgen]
pub fn for_another_file(preset: &str) -> Result<String> {
    Ok(Preset::parse(preset)?.for_another_file()?.to_string())
}

#[wasm_bindgen]
pub fn identify(name: &str, head: &[u8], size: f64) -> Result<JsValue> {
    Ok(plain(&table::identify(name, head, size as u64)?))
}

/// The value that a preset spells out for `key`.
#[wasm_bindgen]
pub fn value_of(preset: &str, key: &str) -> Result<Option<String>> {
    Ok(Preset::parse(preset)?.values.get(key).map(ToString::to_string))
}

/// The number of stops in the story of a preset that has not been opened, whichever data it is meant for.
#[wasm_bindgen]
pub fn stop_count(preset: &str) -> Result<usize> {
    let preset = Preset::parse(preset).or_else(|_| Preset::parse_for_own_table(preset))?;
    Ok(stops(&Story::read(&preset.values).stops)?.len())
}

/// Writes an array of rows, each an array of strings, as CSV with commas.
#[wasm_bindgen]
pub fn csv_of(rows: JsValue) -> String {
    let mut csv = Csv::new(None, Dialect::Plain);
    for row in typed::<Vec<Vec<String>>>(rows).unwrap_throw() {
        csv.push_line(row);
    }
    csv.finish()
}

/// Makes the instance of a step by hand that belongs to `seed`.
#[wasm_bindgen]
pub fn by_hand_instance(preset: &str, ask: &str, seed: u32) -> Result<JsValue> {
    Ok(plain(&by_hand::Question::new(preset, ask, seed.into())?.instance()))
}

#[wasm_bindgen]
pub fn by_hand_mark(preset: &str, ask: &str, seed: u32, answer: &str) -> Result<JsValue> {
    Ok(plain(&by_hand::Question::new(preset, ask, seed.into())?.mark(answer)?))
}

#[wasm_bindgen]
pub fn table1_rows() -> JsValue {
    plain(&table1::rows())
}

#[wasm_bindgen]
pub fn table1_score(row: usize, seed: u32) -> Job {
    job(async move { Ok(plain(&table1::score(row, seed.into()).await?)) })
}
