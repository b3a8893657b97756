//! How a link that carries its table records the reading of that table, so that a later reader cannot change it.

use super::options::ReadOptions;
use super::reading::Reading;
use crate::json;
use crate::params::Values;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Record {
    /// The reader's options that led to the reading. If the user changes one, the record no longer applies.
    options: Vec<(String, String)>,
    reading: Reading,
}

/// The value of the key `reading` for a table that was read with these `values`.
pub fn record(reading: &Reading, values: &Values) -> String {
    let option = |key: &str| (key.into(), values.declared(key).to_string());
    let options = ReadOptions::TABLE.iter().map(|param| option(param.key)).collect();
    json::to_text(&Record { options, reading: reading.of_carried_text() })
}

/// The reading in the value of that key, unless the reader's options have changed since it was recorded.
pub fn recorded(text: &str, values: &Values) -> Option<Reading> {
    let Record { options, reading } = json::from_text(text)?;
    let still_holds =
        |(key, value): &(String, String)| values.get(key).is_none_or(|now| now.to_string() == *value);
    options.iter().all(still_holds).then_some(reading)
}
