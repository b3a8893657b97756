//! The logarithm behind `scale=log`, and the test for when to offer it.
//!
//! A plain logarithm cannot take zero or a negative value. We use the inverse hyperbolic sine, which is linear
//! within a *cofactor* of zero, and shift it so that it equals log₁₀ for values well above the cofactor.

use crate::note::Note;
use crate::numeric::matrix::Matrix;
use std::f64::consts::LN_10;

/// Skew is judged on this many rows.
const MOST_ROWS: usize = 1000;
const LEAST_ROWS: usize = 30;

/// A cofactor of 0 leaves the value as it is.
pub fn to_log(value: f64, cofactor: f64) -> f64 {
    if cofactor == 0.0 { value } else { (libm::asinh(value / cofactor) + libm::log(cofactor / 2.0)) / LN_10 }
}

pub fn from_log(log: f64, cofactor: f64) -> f64 {
    if cofactor == 0.0 { log } else { cofactor * libm::sinh(log * LN_10 - libm::log(cofactor / 2.0)) }
}

/// Returns the cofactor of each column. Negative values show how wide the noise around zero is, so it is their
/// median size, or else the smallest positive value. A column of zeros and ones gets 0.
pub async fn cofactors(values: &Matrix) -> Vec<f64> {
    let mut cofactors = Vec::new();
    for column in 0..values.cols() {
        let sorted = values.sorted_column(column).await;
        let negatives = sorted.partition_point(|&value| value < 0.0);
        cofactors.push(if sorted.iter().all(|&value| value == 0.0 || value == 1.0) {
            0.0
        } else if negatives > 0 {
            -sorted[negatives / 2]
        } else {
            sorted[sorted.partition_point(|&value| value <= 0.0)]
        });
    }
    // A smaller cofactor could overflow the quotient in `to_log`.
    cofactors.into_iter().map(|cofactor| if cofactor > 0.0 { cofactor.max(1e-200) } else { 0.0 }).collect()
}

/// Offers `scale=log` if at least a third of the columns are strongly skewed.
pub async fn offer(values: &Matrix) -> Option<Note> {
    let some = values.thinned(MOST_ROWS);
    let mut skewed = 0;
    for column in 0..some.cols() {
        skewed += usize::from(is_skewed(&some.sorted_column(column).await));
    }
    let subject = if skewed == 1 { "1 column is".into() } else { format!("{skewed} columns are") };
    let text = format!(
        "{subject} strongly skewed, so the largest values dominate the distances and can hide groups."
    );
    (3 * skewed >= some.cols()).then(|| Note::warning(text).with_fix("Use a logarithmic scale", "scale=log"))
}

/// Uses quantiles, so that a few wild values do not count as skew.
fn is_skewed(sorted: &[f64]) -> bool {
    if sorted.len() < LEAST_ROWS {
        return false;
    }
    let [low, median, high] = [5, 50, 90].map(|percent| sorted[sorted.len() * percent / 100]);
    low < median && low.abs() < 2.0 * median && high > 10.0 * median
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_close, open_table};

    #[test]
    fn large_values_get_their_common_logarithm_and_every_value_comes_back() {
        assert_close(&[to_log(1000.0, 0.5)], &[3.0], 1e-6);
        let values = [-300.0, -0.1, 0.0, 0.2, 5e4];
        assert_close(&values.map(|value| from_log(to_log(value, 0.5), 0.5)), &values, 1e-8);
    }

    #[test]
    fn a_table_with_zeros_and_negative_values_keeps_its_own_units() {
        let data = open_table("scale=log", "a,b\n0,-2.5\n10,4\n1000,900\n3,0\n").data;
        assert_eq!(data.scaling.cofactors, [3.0, 2.5]);
        let own: Vec<f64> = data.points.iter().flat_map(|point| data.scaling.to_own(point)).collect();
        assert_close(&own, &[0.0, -2.5, 10.0, 4.0, 1000.0, 900.0, 3.0, 0.0], 1e-8);
    }
}
