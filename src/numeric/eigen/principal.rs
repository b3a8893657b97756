//! The principal axes of a cloud of points.

use super::{Eigen, fix_sign, leading, orthonormalize};
use crate::numeric::matrix::Matrix;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::{LANES, long_dot};
use crate::numeric::task::{report, work};
use wide::f64x4;

const AXES: usize = 3;
/// The products of this many points are added to a sum while it stays in a register.
const BATCH: usize = 8;

/// The mean of a point cloud and its three directions of greatest variance (divisor n - 1).
#[derive(Clone, Debug)]
pub struct Principal {
    pub mean: Vec<f64>,
    pub variances: Vec<f64>,
    pub axes: Matrix,
}

impl Principal {
    /// Finds the axes as eigenvectors of the covariance matrix, in a time that grows with the square of the columns.
    pub async fn of(points: &Matrix) -> Self {
        let mean = points.column_means();
        let Eigen { values, vectors } = leading(&covariance(points, &mean).await, AXES).await;
        Self { mean, variances: values, axes: vectors }
    }

    /// Finds the axes from the Gram matrix X Xᵀ of the centered points X, in a time that grows with the square of the
    /// rows. If u is an eigenvector of X Xᵀ, then Xᵀ u is an eigenvector of Xᵀ X with the same eigenvalue. The points
    /// must have at least three columns.
    pub async fn from_gram_matrix(points: &Matrix) -> Self {
        let mean = points.column_means();
        let columns = centered_columns(points, &mean);
        let Eigen { values, vectors } = leading(&gram_matrix(&columns).await, AXES).await;
        let mut axes =
            Matrix::from_fn(AXES, points.cols(), |axis, col| long_dot(&columns[col], &vectors[axis]));
        // If the points span fewer than three dimensions, this also gives a direction to each axis without variance.
        orthonormalize(&mut axes, &mut Stream::new(0, Purpose::Start));
        axes.iter_mut().for_each(fix_sign);
        Self { mean, variances: values, axes }
    }

    /// The coordinate of `point` along a principal axis.
    pub fn score(&self, point: &[f64], axis: usize) -> f64 {
        point.iter().zip(&self.mean).zip(&self.axes[axis]).map(|((x, mean), along)| (x - mean) * along).sum()
    }

    /// The coordinates of `point` along all three axes. This takes hardly longer than one [`Self::score`], because the
    /// three sums do not wait for each other.
    pub fn scores(&self, point: &[f64]) -> [f64; AXES] {
        // `Iterator::sum` starts from -0 too.
        let mut scores = [-0.0; AXES];
        let [first, second, third] = [&self.axes[0], &self.axes[1], &self.axes[2]];
        for at in 0..point.len().min(self.mean.len()) {
            let centered = point[at] - self.mean[at];
            scores[0] += centered * first[at];
            scores[1] += centered * second[at];
            scores[2] += centered * third[at];
        }
        scores
    }
}

/// The variances along the first `count` principal axes. They come from the smaller of the two matrices.
pub async fn principal_variances(points: &Matrix, count: usize) -> Vec<f64> {
    let mean = points.column_means();
    let matrix = if points.cols() > points.rows() {
        gram_matrix(&centered_columns(points, &mean)).await
    } else {
        covariance(points, &mean).await
    };
    leading(&matrix, count).await.values
}

/// The sample covariance matrix, with the divisor n - 1.
async fn covariance(points: &Matrix, mean: &[f64]) -> Matrix {
    scatter(points, mean, degrees_of_freedom(points.rows())).await
}

/// Xᵀ, where X holds the centered points.
fn centered_columns(points: &Matrix, mean: &[f64]) -> Matrix {
    Matrix::from_fn(points.cols(), points.rows(), |col, row| points[row][col] - mean[col])
}

/// X Xᵀ / (n - 1), given the `columns` of X.
async fn gram_matrix(columns: &Matrix) -> Matrix {
    scatter(columns, &vec![0.0; columns.cols()], degrees_of_freedom(columns.cols())).await
}

fn degrees_of_freedom(points: usize) -> f64 {
    (points.max(2) - 1) as f64
}

/// Σ (v - mean) (v - mean)ᵀ / divisor over the points v. Each entry adds its terms in the order of the points.
async fn scatter(points: &Matrix, mean: &[f64], divisor: f64) -> Matrix {
    let dims = points.cols();
    let mut lower_triangle: Vec<_> = (0..dims).map(|axis| vec![f64x4::ZERO; axis / LANES + 1]).collect();
    let mut batch = vec![[[0.0; LANES]; BATCH]; dims.div_ceil(LANES)];
    for first in (0..points.rows()).step_by(BATCH) {
        for place in 0..BATCH {
            // The mean fills the last batch, because it adds nothing to any sum.
            let point = if first + place < points.rows() { &points[first + place] } else { mean };
            for axis in 0..dims {
                batch[axis / LANES][place][axis % LANES] = point[axis] - mean[axis];
            }
        }
        for (axis, sums) in lower_triangle.iter_mut().enumerate() {
            add_products(sums, axis, &batch);
        }
        report("Finding the principal axes", first, points.rows());
        work(BATCH * dims * (dims + 20) / 4).await;
    }
    let sum = |row: usize, col: usize| lower_triangle[row][col / LANES].as_array()[col % LANES];
    Matrix::from_fn(dims, dims, |i, j| sum(i.max(j), i.min(j)) / divisor)
}

/// Adds the product of each point's coordinate on `axis` with its other coordinates. The `batch` is indexed by block of
/// four axes, and then by point.
#[inline(never)]
fn add_products(sums: &mut [f64x4], axis: usize, batch: &[[[f64; LANES]; BATCH]]) {
    let mut factors = [f64x4::ZERO; BATCH];
    for (factor, coordinates) in factors.iter_mut().zip(&batch[axis / LANES]) {
        *factor = f64x4::splat(coordinates[axis % LANES]);
    }
    for (sum, block) in sums.iter_mut().zip(batch) {
        let mut total = *sum;
        for place in 0..BATCH {
            total += f64x4::from(block[place]) * factors[place];
        }
        *sum = total;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::dot;
    use crate::numeric::task::finish;
    use crate::testing::assert_close;

    fn cloud(rows: usize, cols: usize) -> Matrix {
        let mut random = Stream::new(rows as u64, Purpose::Data);
        Matrix::from_fn(rows, cols, |_, col| col as f64 + random.normal())
    }

    #[test]
    fn the_covariance_has_the_bits_of_a_plain_sum() {
        for (rows, cols) in [(2, 1), (8, 4), (21, 7), (40, 18)] {
            let points = cloud(rows, cols);
            let mean = points.column_means();
            let plain = Matrix::from_fn(cols, cols, |i, j| {
                points.iter().map(|it| (it[i] - mean[i]) * (it[j] - mean[j])).sum::<f64>() / (rows - 1) as f64
            });
            assert_eq!(finish(covariance(&points, &mean)), plain);
        }
    }

    #[test]
    fn the_gram_matrix_gives_the_singular_vectors_of_nalgebra() {
        for (rows, cols) in [(4, 5), (12, 90), (41, 130)] {
            let points = cloud(rows, cols);
            let ours = finish(Principal::from_gram_matrix(&points));
            let centered =
                nalgebra::DMatrix::from_fn(rows, cols, |row, col| points[row][col] - ours.mean[col]);
            let theirs = centered.svd(false, true);
            assert_close(&finish(principal_variances(&points, AXES)), &ours.variances, 1e-9);
            for axis in 0..AXES {
                let singular = theirs.singular_values[axis];
                assert_close(&[ours.variances[axis]], &[singular * singular / (rows - 1) as f64], 1e-9);
                let mut vector: Vec<f64> = theirs.v_t.as_ref().unwrap().row(axis).iter().copied().collect();
                fix_sign(&mut vector);
                assert_close(&ours.axes[axis], &vector, 1e-8);
                assert_eq!(ours.scores(&points[0])[axis], ours.score(&points[0], axis));
            }
        }
    }

    #[test]
    fn points_on_a_line_still_get_three_orthonormal_axes() {
        for (rows, cols) in [(2, 3), (3, 4), (20, 30)] {
            let points = Matrix::from_fn(rows, cols, |row, col| (row * (col + 1)) as f64);
            let Principal { variances, axes, .. } = finish(Principal::from_gram_matrix(&points));
            assert!(variances[1] < 1e-12 * variances[0]);
            let products = Matrix::from_fn(AXES, AXES, |i, j| dot(&axes[i], &axes[j]));
            assert_close(products.values(), &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0], 1e-12);
        }
    }
}
