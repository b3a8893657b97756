mod cleaning;
mod codes;
mod distances;
mod doubts;
mod forms;
mod grids;
mod headers;
mod kinds;
mod limits;
mod misreads;
mod training;
mod values;

use super::{Features, ReadOptions, Table};
use crate::error::{Error, Result};
use crate::numeric::task::finish;
use crate::preset::Preset;

/// `options` are preset pairs.
fn table(text: &str, options: &str) -> Result<Table> {
    finish(Table::read(&text.into(), &ReadOptions::among(&Preset::parse_for_own_table(options)?.values)))
}

#[track_caller]
fn read(text: &str, options: &str) -> Features {
    match table(text, options).and_then(|mut table| finish(table.features())) {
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
    assert!(
        features.notes.iter().any(|note| note.to_string().contains(words)),
        "no {words:?} in {:?}",
        features.notes
    );
}

/// The changes of the first fix of the note that has these `words`.
#[track_caller]
fn fix_of<'a>(features: &'a Features, words: &str) -> &'a str {
    assert_noted(features, words);
    &features.notes.iter().find(|note| note.to_string().contains(words)).unwrap().fixes[0].changes
}

fn warnings(features: &Features) -> Vec<&str> {
    features.notes.iter().filter(|note| note.is_warning).map(|note| note.text.as_str()).collect()
}
