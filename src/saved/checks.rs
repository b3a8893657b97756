//! Checks on the fields of a saved map. A file may hold anything, and the rest of the core trusts its input.

use crate::error::{Error, Result};
use crate::numeric::matrix::Matrix;

/// The largest number that a saved map may hold. Squares of such numbers, and sums of those, stay finite.
pub const LARGEST: f64 = 1e120;
pub const LAST_STEP: u64 = 1_000_000_000_000_000;

pub fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("This is not a whole saved map ({cause}). Save it again."))
}

/// `what` names the part at fault, in the plural.
pub fn require(holds: bool, what: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(unreadable(format!("its {what} do not fit the rest"))) }
}

pub fn is_vector(values: &[f64], length: usize) -> bool {
    values.len() == length && values.iter().all(|value| value.abs() <= LARGEST)
}

pub fn is_length(value: f64) -> bool {
    (1.0 / LARGEST..=LARGEST).contains(&value)
}

pub fn matrix(rows: &[Vec<f64>], cols: usize, what: &str) -> Result<Matrix> {
    require(rows.iter().all(|row| is_vector(row, cols)), what)?;
    Ok(Matrix::from_values(cols, rows.concat()))
}

pub fn rows_of(matrix: &Matrix) -> Vec<Vec<f64>> {
    matrix.iter().map(<[f64]>::to_vec).collect()
}
