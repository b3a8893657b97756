//! The values that stand for a missing value, such as -999. The user declares them, or the reader finds them.

use super::rows::Rows;
use crate::table::cell::{Cell, is_whole};
use crate::table::options::items;
use serde::{Deserialize, Serialize};

/// Statistics offices write this in place of a value.
const NOT_AVAILABLE: &str = ":";

/// The codes that stand for a missing value in one column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Codes {
    pub numbers: Vec<f64>,
    words: Vec<String>,
    /// The training table had wild values below or above these limits. The values themselves are not recorded,
    /// because a map without its table must hold none of its cells.
    #[serde(default)]
    pub limits: [Option<f64>; 2],
}

impl Codes {
    /// `declared` are items such as `-999`, or `3:99` for the third column alone.
    pub fn of_column(at: usize, declared: &[String]) -> Self {
        let mut codes = Self { words: vec![NOT_AVAILABLE.into()], ..Self::default() };
        for item in declared {
            let (column, code) = column_and_code(item);
            match Cell::of(code) {
                _ if column.is_some_and(|column| column != at + 1) => {}
                Cell::Number(number) => codes.numbers.extend(number.point.or(number.comma)),
                _ => codes.words.push(code.into()),
            }
        }
        codes
    }

    #[inline(always)]
    pub fn has_number(&self, value: f64) -> bool {
        let [low, high] = self.limits;
        (!self.numbers.is_empty() && self.numbers.contains(&value))
            || low.is_some_and(|low| value < low)
            || high.is_some_and(|high| value > high)
    }

    pub fn has_word(&self, cell: &str) -> bool {
        self.words.iter().any(|word| word.eq_ignore_ascii_case(cell))
    }
}

fn column_and_code(item: &str) -> (Option<usize>, &str) {
    let for_one = item.split_once(':').and_then(|(column, code)| Some((Some(column.parse().ok()?), code)));
    for_one.unwrap_or((None, item))
}

/// Splits the `missing_codes` option at semicolons, at commas, and at spaces between numbers. A comma stays if the
/// `rows` hold the number that it makes as a decimal comma, as in `-99,9`.
pub fn declared_codes(option: &str, rows: Option<&Rows>) -> Vec<String> {
    let mut codes: Vec<String> = Vec::new();
    for part in option.split(';') {
        let first = codes.len();
        for item in items(part).flat_map(split_at_spaces) {
            let is_decimals = |whole: &String| {
                let (_, code) = column_and_code(whole);
                let holds = |rows| holds_number(rows, &format!("{code},{item}"));
                is_whole(code) && is_whole(item) && rows.is_some_and(holds)
            };
            match codes[first..].last_mut().filter(|last| is_decimals(last)) {
                Some(whole) => *whole = format!("{whole},{item}"),
                None => codes.push(item.into()),
            }
        }
    }
    codes
}

fn split_at_spaces(item: &str) -> Vec<&str> {
    let words: Vec<_> = item.split_whitespace().collect();
    if words.iter().all(|word| Cell::of(word).is_number()) { words } else { vec![item.trim()] }
}

fn holds_number(rows: &Rows, number: &str) -> bool {
    let is_it =
        |cell: &str| cell.strip_prefix(number).is_some_and(|rest| rest.bytes().all(|digit| digit == b'0'));
    (0..rows.len()).any(|row| rows.entries(row).any(|entry| is_it(entry.word())))
}
