//! The Gaussian neighborhood function Λ of a batch rule, applied as a separable convolution over the lattice.

use super::{Lattice, Shape};
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::parallel;
use crate::numeric::task::work;
use std::ops::Range;

/// Units more than this many widths away along a lattice axis are skipped: their Λ is below 1e-16.
const CUTOFF: f64 = 8.6;

/// Smooths `values` over the lattice: row i of the result is Σ_j Λ_ij × row j of `values`.
///
/// Λ is the product of a horizontal and a vertical weight, so each unit costs rows + cols terms instead of
/// rows × cols.
pub async fn smooth(lattice: Lattice, width: f64, values: &Matrix) -> Matrix {
    let Lattice { rows, cols, .. } = lattice;
    let weight = |distance: f64| {
        (distance <= CUTOFF * width).then(|| libm::exp(-distance * distance / (2.0 * width * width)))
    };
    let line = cols * values.cols();
    let operations = |side: usize| (rows * line).saturating_mul(side.min((2.0 * CUTOFF * width) as usize));
    let mut smoothed = Matrix::zeros(values.rows(), values.cols());
    // The odd rows of a hexagonal lattice are shifted, so they need their own horizontal weights.
    let kinds = if lattice.shape == Shape::Hexagonal { 2 } else { 1 };
    for kind in 0..kinds {
        let mut across = Matrix::zeros(rows, line);
        let smooth_across = async |own: Range<usize>, targets: &mut [f64]| {
            for (row, target) in own.zip(targets.chunks_exact_mut(line)) {
                let source = &values.values()[row * line..][..line];
                for offset in 1 - cols as isize..cols as isize {
                    let distance = lattice.across(offset as f64 + lattice.shift(row) - lattice.shift(kind));
                    let Some(weight) = weight(distance) else { continue };
                    let [to, from] = [-offset, offset].map(|start| start.max(0) as usize * values.cols());
                    add_scaled(&mut target[to..], weight, &source[from..]);
                    work(line + 40).await;
                }
            }
        };
        parallel::update_rows(across.values_mut(), line, operations(cols), smooth_across).await;

        let smooth_down = async |own: Range<usize>, targets: &mut [f64]| {
            for (row, target) in
                own.zip(targets.chunks_exact_mut(line)).filter(|(row, _)| row % kinds == kind)
            {
                for (other, source) in across.iter().enumerate() {
                    let Some(weight) = weight(lattice.down(row.abs_diff(other))) else { continue };
                    add_scaled(target, weight, source);
                    work(line + 40).await;
                }
            }
        };
        parallel::update_rows(smoothed.values_mut(), line, operations(rows), smooth_down).await;
    }
    smoothed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;
    use crate::testing::{assert_close, cases};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn separable_sums_equal_sums_over_all_pairs(rows in 1..8usize, cols in 1..9usize, shape in 0..3usize, width in 0.05..4.0) {
            let lattice = Lattice { shape: [Shape::Rectangular, Shape::Hexagonal, Shape::Torus][shape], rows, cols };
            let mut random = Stream::new(1, Purpose::Data);
            let values = Matrix::from_fn(rows * cols, 3, |_, _| random.normal());
            let closeness = |i, j| libm::exp(-lattice.squared_distance(i, j) / (2.0 * width * width));
            let plain = Matrix::from_fn(rows * cols, 3, |i, col| (0..rows * cols).map(|j| closeness(i, j) * values[j][col]).sum());
            assert_close(finish(smooth(lattice, width, &values)).values(), plain.values(), 1e-12);
        }
    }
}
