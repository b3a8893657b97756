//! Classical multidimensional scaling (Torgerson 1952), which finds coordinates for a matrix of distances D.
//!
//! Let B = -½ J D² J, where J is the centering matrix. Each axis is B v / √λ for an eigenpair of B with λ > 0.

use super::eigen::{Eigen, fix_sign, orthonormalize, ritz};
use super::matrix::{Matrix, add_scaled};
use super::mean;
use super::random::{Purpose, Stream};
use super::task::{report, work};

const MOST_AXES: usize = 50;
/// Subspace iteration converges faster with some more vectors than are wanted.
const SPARE_VECTORS: usize = 10;
const ROUNDS: usize = 8;
/// An eigenvalue below this share of the largest comes from rounding.
const NOISE: f64 = 1e-10;
/// Further axes are left out if all of them together would keep less than this share more.
const LEAST_GAIN: f64 = 1e-3;

pub struct Coordinates {
    pub points: Matrix,
    /// 1 - Σ |d² - D²| / Σ D², where d is a distance between the `points`. If the distances are Euclidean, this is the
    /// share of the variance that the axes keep.
    pub kept_share: f64,
}

/// `distances` must be symmetric, and some of them must be positive.
pub async fn classical_scaling(distances: &Matrix) -> Coordinates {
    let count = distances.rows();
    let largest = distances.values().iter().copied().fold(0.0, f64::max);
    let squares =
        Matrix::from_fn(count, count, |i, j| (distances[i][j] / largest) * (distances[i][j] / largest));
    work(8 * count * count).await;
    let axes = axes(&inner_products(&squares)).await;
    let shares = kept_shares(&squares, &axes).await;
    let best = shares.iter().copied().fold(0.0, f64::max);
    let enough = 1 + shares.iter().position(|&share| share >= best - LEAST_GAIN).unwrap_or(0);
    // A map has two axes, so a second axis is kept even if it adds little.
    let kept = enough.max(2).min(axes.rows());
    let points = Matrix::from_fn(count, kept, |point, axis| largest * axes[axis][point]);
    Coordinates { points, kept_share: shares[kept - 1] }
}

fn inner_products(squares: &Matrix) -> Matrix {
    let means = squares.column_means();
    let overall = mean(&means);
    Matrix::from_fn(means.len(), means.len(), |i, j| -0.5 * (squares[i][j] - (means[i] + means[j]) + overall))
}

/// Returns a row for each axis. Points with equal distances get exactly equal coordinates.
async fn axes(products: &Matrix) -> Matrix {
    let Eigen { values, mut vectors } = leading_eigenpairs(products).await;
    vectors.iter_mut().for_each(fix_sign);
    let count = values.iter().take(MOST_AXES).filter(|&&value| value > NOISE * values[0]).count();
    let images = times(products, &vectors).await;
    Matrix::from_fn(count, products.rows(), |axis, point| images[axis][point] / values[axis].sqrt())
}

/// The last eigenpairs need not converge, because the share that the axes keep is measured afterward.
async fn leading_eigenpairs(matrix: &Matrix) -> Eigen {
    let size = matrix.rows();
    let mut random = Stream::new(0, Purpose::Start);
    let mut basis =
        Matrix::from_fn(size.min(MOST_AXES + SPARE_VECTORS), size, |_, _| random.between(-1.0, 1.0));
    let rounds = if basis.rows() == size { 0 } else { ROUNDS };
    orthonormalize(&mut basis, &mut random);
    for round in 0..rounds {
        report("Finding coordinates for the distances", round, rounds);
        basis = times(matrix, &basis).await;
        orthonormalize(&mut basis, &mut random);
    }
    ritz(&basis, &times(matrix, &basis).await)
}

/// Multiplies a symmetric matrix with each row of `vectors`.
async fn times(matrix: &Matrix, vectors: &Matrix) -> Matrix {
    let mut images = Matrix::zeros(vectors.rows(), matrix.rows());
    for (at, row) in matrix.iter().enumerate() {
        for (image, vector) in images.iter_mut().zip(vectors.iter()) {
            add_scaled(image, vector[at], row);
        }
        work(vectors.values().len()).await;
    }
    images
}

/// The share that is kept by the first axis, by the first two axes, and so on.
async fn kept_shares(squares: &Matrix, axes: &Matrix) -> Vec<f64> {
    let mut errors = vec![0.0; axes.rows()];
    let mut total = 0.0;
    for (i, row) in squares.iter().enumerate() {
        let mut residuals = row[..i].to_vec();
        total += residuals.iter().sum::<f64>();
        for (axis, error) in axes.iter().zip(&mut errors) {
            for (residual, other) in residuals.iter_mut().zip(axis) {
                *residual -= (axis[i] - other) * (axis[i] - other);
                *error += residual.abs();
            }
        }
        work(4 * i * axes.rows()).await;
    }
    errors.iter().map(|error| (1.0 - error / total).max(0.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::squared_distance;
    use crate::numeric::task::finish;
    use crate::testing::assert_close;

    fn distances_of(points: &Matrix) -> Matrix {
        Matrix::from_fn(points.rows(), points.rows(), |i, j| squared_distance(&points[i], &points[j]).sqrt())
    }

    #[test]
    fn euclidean_distances_give_back_their_points() {
        for count in [12, 150] {
            let mut random = Stream::new(1, Purpose::Data);
            let distances = distances_of(&Matrix::from_fn(count, 5, |_, _| 100.0 * random.normal()));
            let found = finish(classical_scaling(&distances));
            assert_eq!(found.points.cols(), 5);
            assert_close(distances_of(&found.points).values(), distances.values(), 1e-7);
            assert_close(&[found.kept_share], &[1.0], 1e-9);
        }
    }

    #[test]
    fn a_cycle_of_four_becomes_a_square_whose_sides_are_too_long() {
        // The square's diagonals are 2, so each of its four sides has d² = 2 in place of 1. Σ D² is 12.
        let cycle = Matrix::from_fn(4, 4, |i, j| [0.0, 1.0, 2.0, 1.0][i.abs_diff(j)]);
        assert_close(&[finish(classical_scaling(&cycle)).kept_share], &[1.0 - 4.0 / 12.0], 1e-12);
    }
}
