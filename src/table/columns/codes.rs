//! The values that a user declares to be missing, such as -999.

use crate::table::cell::Cell;
use crate::table::options::{ReadOptions, items};
use serde::{Deserialize, Serialize};

/// Statistics offices write this in place of a value.
const NOT_AVAILABLE: &str = ":";

/// The codes that stand for a missing value in one column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Codes {
    numbers: Vec<f64>,
    words: Vec<String>,
}

impl Codes {
    pub fn of_column(at: usize, options: &ReadOptions) -> Self {
        let mut codes = Self::default();
        codes.words.push(NOT_AVAILABLE.into());
        for item in items(&options.missing_codes) {
            let for_one =
                item.split_once(':').and_then(|(column, code)| Some((column.parse::<usize>().ok()?, code)));
            let (column, code) = for_one.unwrap_or((at + 1, item));
            match Cell::of(code) {
                _ if column != at + 1 => {}
                Cell::Number(number) => codes.numbers.extend(number.point),
                _ => codes.words.push(code.into()),
            }
        }
        codes
    }

    pub fn has_number(&self, value: f64) -> bool {
        self.numbers.contains(&value)
    }

    pub fn has_word(&self, cell: &str) -> bool {
        self.words.iter().any(|word| word.eq_ignore_ascii_case(cell))
    }
}
