//! Solvers for symmetric eigenproblems. Vectors are the rows of a [`Matrix`].
//!
//! This file handles dense matrices: Jacobi rotations for small ones, and subspace iteration for a few leading
//! eigenvectors. `principal` builds on both, and the other submodules handle large sparse matrices.

pub mod chebyshev;
mod principal;
pub mod skyline;
pub mod subspace;

pub use principal::{Principal, principal_variances};

use super::matrix::{Matrix, add_scaled};
use super::order::ascending;
use super::random::{Purpose, Stream};
use super::simd::long_dot;
use super::task::work;

#[derive(Clone, Debug)]
pub struct Eigen {
    /// The eigenvalues, from largest to smallest.
    pub values: Vec<f64>,
    pub vectors: Matrix,
}

/// All eigenpairs of a small symmetric matrix, by cyclic Jacobi rotations.
pub fn jacobi(mut a: Matrix) -> Eigen {
    let n = a.rows();
    let mut vectors = Matrix::from_fn(n, n, |row, col| f64::from(row == col));
    for _sweep in 0..60 {
        let mut rotated = false;
        for (p, q) in (0..n).flat_map(|p| (p + 1..n).map(move |q| (p, q))) {
            if a[p][q].abs() <= 1e-17 * (a[p][p] * a[q][q]).abs().sqrt() {
                continue;
            }
            rotated = true;
            let theta = (a[q][q] - a[p][p]) / (2.0 * a[p][q]);
            let tan = 1f64.copysign(theta) / (theta.abs() + (theta * theta + 1.0).sqrt());
            let cos = 1.0 / (tan * tan + 1.0).sqrt();
            let turn = |x: f64, y: f64| (cos * (x - tan * y), cos * (tan * x + y));
            for k in 0..n {
                (a[k][p], a[k][q]) = turn(a[k][p], a[k][q]);
            }
            for k in 0..n {
                (a[p][k], a[q][k]) = turn(a[p][k], a[q][k]);
                (vectors[p][k], vectors[q][k]) = turn(vectors[p][k], vectors[q][k]);
            }
            a[p][q] = 0.0;
            a[q][p] = 0.0;
        }
        if !rotated {
            break;
        }
    }
    let order = ascending(&(0..n).map(|i| -a[i][i]).collect::<Vec<_>>());
    Eigen { values: order.iter().map(|&i| a[i][i]).collect(), vectors: vectors.select(&order) }
}

/// Makes the rows orthonormal by Gram-Schmidt. A row that depends linearly on the earlier rows is replaced by
/// a random vector.
pub fn orthonormalize(vectors: &mut Matrix, random: &mut Stream) {
    for row in 0..vectors.rows() {
        let mut vector = vectors[row].to_vec();
        loop {
            let before = long_dot(&vector, &vector);
            // We project twice, because a single pass leaves rounding errors along the earlier rows.
            for earlier in (0..row).chain(0..row) {
                let overlap = long_dot(&vector, &vectors[earlier]);
                add_scaled(&mut vector, -overlap, &vectors[earlier]);
            }
            let after = long_dot(&vector, &vector);
            if after > 1e-28 * before && after > 1e-290 {
                let length = after.sqrt();
                vectors[row].iter_mut().zip(&vector).for_each(|(unit, value)| *unit = value / length);
                break;
            }
            vector.fill_with(|| random.between(-1.0, 1.0));
        }
    }
}

/// The Rayleigh-Ritz step: returns the best approximate eigenpairs in the span of the orthonormal `basis`,
/// given `images` = A · basis.
pub fn ritz(basis: &Matrix, images: &Matrix) -> Eigen {
    let count = basis.rows();
    let upper =
        Matrix::from_fn(count, count, |i, j| if i <= j { long_dot(&basis[i], &images[j]) } else { 0.0 });
    let small = jacobi(Matrix::from_fn(count, count, |i, j| upper[i.min(j)][i.max(j)]));
    let mut vectors = Matrix::zeros(count, basis.cols());
    for (vector, weights) in vectors.iter_mut().zip(small.vectors.iter()) {
        basis.iter().zip(weights).for_each(|(source, &weight)| add_scaled(vector, weight, source));
    }
    Eigen { values: small.values, vectors }
}

/// Flips `vector` so that its entry of largest magnitude is positive.
pub fn fix_sign(vector: &mut [f64]) {
    let largest =
        vector.iter().fold(0f64, |best, &value| if value.abs() > best.abs() { value } else { best });
    if largest < 0.0 {
        vector.iter_mut().for_each(|value| *value = -*value);
    }
}

/// Returns the `count` leading eigenpairs of a positive semidefinite matrix, with signs set by [`fix_sign`].
/// If the matrix has fewer eigenpairs, the rest are zero.
pub async fn leading(matrix: &Matrix, count: usize) -> Eigen {
    let size = matrix.rows();
    let mut random = Stream::new(0, Purpose::Start);
    let mut basis = Matrix::from_fn(size.min(count + 9), size, |row, col| f64::from(row == col));
    if basis.rows() < size {
        basis.values_mut().fill_with(|| random.between(-1.0, 1.0));
    }
    let mut found = Eigen { values: vec![0.0; count], vectors: Matrix::zeros(count, size) };
    let rounds = (4_000_000_000 / (size as u64).pow(2) / 12).clamp(60, 2000);
    for _ in 0..rounds {
        orthonormalize(&mut basis, &mut random);
        let mut images = Matrix::zeros(basis.rows(), size);
        // Each row of the matrix serves all vectors while it is in the cache.
        for (at, row) in matrix.iter().enumerate() {
            images
                .iter_mut()
                .zip(basis.iter())
                .for_each(|(image, vector)| add_scaled(image, vector[at], row));
            work(basis.rows() * (size + 200)).await;
        }
        let estimate = ritz(&basis, &images);
        let mut change = 0f64;
        for at in 0..count.min(size) {
            let mut vector = estimate.vectors[at].to_vec();
            fix_sign(&mut vector);
            let moved = super::matrix::squared_distance(&vector, &found.vectors[at]).sqrt();
            change = change.max(moved * estimate.values[at]);
            found.values[at] = estimate.values[at].max(0.0);
            found.vectors[at].copy_from_slice(&vector);
        }
        if basis.rows() == size || change <= 1e-11 * found.values[0] {
            break;
        }
        basis = images;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::dot;
    use crate::numeric::task::finish;

    #[test]
    fn leading_eigenpairs_match_nalgebra() {
        let mut random = Stream::new(3, Purpose::Data);
        for (size, rank) in [(3, 3), (9, 20), (40, 60), (40, 3)] {
            let factor = Matrix::from_fn(size, rank, |_, _| random.normal());
            let matrix = Matrix::from_fn(size, size, |i, j| dot(&factor[i], &factor[j]));
            let reference = nalgebra::DMatrix::from_row_slice(size, size, matrix.values()).symmetric_eigen();
            let mut order: Vec<usize> = (0..size).collect();
            order.sort_by(|&i, &j| reference.eigenvalues[j].total_cmp(&reference.eigenvalues[i]));
            let ours = finish(leading(&matrix, 3));
            for (at, &theirs) in order[..3].iter().enumerate() {
                assert!((ours.values[at] / reference.eigenvalues[theirs] - 1.0).abs() < 1e-9);
                let overlap = dot(&ours.vectors[at], reference.eigenvectors.column(theirs).as_slice());
                assert!((overlap.abs() - 1.0).abs() < 1e-9);
            }
        }
    }
}
