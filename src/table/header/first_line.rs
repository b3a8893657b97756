//! Recognizes the exceptions for a first line: numbers that are column names, and words that are not.

use crate::table::cell::{Cell, is_whole};
use crate::table::split::records::Record;

/// With fewer rows than this, one row could lie far from the others by chance.
const LEAST_ROWS: usize = 5;

/// Whether the first of `rows` numbers the columns in even steps, as years, wavelengths and pandas' 0, 1, 2
/// do.
pub fn counts_off_columns(rows: &[Record]) -> bool {
    let counts = |row: &Record| {
        let numbers: Vec<f64> = row.numbers().map(|cell| cell.parse().unwrap_or(f64::NAN)).collect();
        let [first, second, ..] = numbers[..] else { return false };
        let even = second > first && numbers.windows(2).all(|pair| pair[1] - pair[0] == second - first);
        even && row.numbers().all(is_whole)
            && (numbers.len() > 2 || (row.filled() < row.width && first == 0.0))
    };
    let [first, rest @ ..] = rows else { return false };
    let stands_out = first.numbers().count() < first.width
        || first.numbers().all(|cell| cell.len() == 4)
        || rest.iter().all(|row| !row.numbers().all(is_whole));
    // If a word of the first line occurs again in its column, the word is a label and the line is a row.
    let repeats = |(at, cell): (usize, &str)| {
        Cell::of(cell) == Cell::Text && rest.iter().any(|row| row.cells().nth(at) == Some(cell))
    };
    !rest.is_empty()
        && counts(first)
        && stands_out
        && !rest.iter().any(counts)
        && !first.cells().enumerate().take(50).any(repeats)
}

/// Whether the first of `rows` is far outside the range of the others in every column, as wavelengths are.
pub fn is_far_from_all(rows: &[Record]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let value = |cell: &str| {
        if let Cell::Number(number) = Cell::of(cell) { number.point.or(number.comma) } else { None }
    };
    let mut ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); first.width];
    for row in rest {
        for ((low, high), cell) in ranges.iter_mut().zip(row.cells()) {
            let Some(value) = value(cell) else { continue };
            *low = low.min(value);
            *high = high.max(value);
        }
    }
    let numbers: Vec<_> =
        first.cells().zip(ranges).filter_map(|(cell, range)| Some((value(cell)?, range))).collect();
    let is_far = |&(value, (low, high)): &(f64, (f64, f64))| {
        low <= high && (low - value).max(value - high) > 2.0 * (high - low)
    };
    // A row of codes for missing values is also far from the others, but its cells are equal, while names
    // differ.
    let differ = numbers.windows(2).all(|pair| pair[0].0 != pair[1].0);
    rest.len() >= LEAST_ROWS && numbers.len() >= 2 && differ && numbers.iter().all(is_far)
}

/// Whether most cells of the first of `rows` occur again in their columns. Categories do that, and column
/// names do not.
pub fn recurs(rows: &[Record]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let mut is_seen = vec![false; first.width];
    for row in rest.iter().filter(|row| row.joined != first.joined) {
        for ((is_seen, own), cell) in is_seen.iter_mut().zip(first.cells()).zip(row.cells()) {
            *is_seen |= own == cell && Cell::of(cell) == Cell::Text;
        }
    }
    2 * is_seen.iter().filter(|&&is_seen| is_seen).count() > first.width
}

/// Whether the record has three or more whole numbers that only rise, as the numbers of samples do.
pub fn rises(record: &Record) -> bool {
    let numbers: Option<Vec<u64>> = record.numbers().map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.len() >= 3 && numbers.is_sorted_by(|a, b| a < b))
}
