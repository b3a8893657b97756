mod codes;
mod forms;
mod limits;
mod training;
mod values;

use super::{Features, ReadOptions, Table};
use crate::error::{Error, Result};
use crate::numeric::task::finish;
use crate::preset::Preset;

/// `options` are preset pairs.
fn table(text: &str, options: &str) -> Result<Table> {
    finish(Table::read(text, &ReadOptions::among(&Preset::parse_for_own_table(options)?.values)))
}

#[track_caller]
fn read(text: &str, options: &str) -> Features {
    match table(text, options).and_then(|table| finish(table.features())) {
        Ok(features) => features,
        Err(error) => panic!("{text:?}: {error}"),
    }
}

/// The reason why a table that has a preview cannot be trained on.
#[track_caller]
fn problem(text: &str, options: &str) -> Error {
    finish(table(text, options).unwrap().features()).expect_err(text)
}

#[track_caller]
fn assert_noted(features: &Features, words: &str) {
    assert!(features.notes.iter().any(|note| note.contains(words)), "no {words:?} in {:?}", features.notes);
}
