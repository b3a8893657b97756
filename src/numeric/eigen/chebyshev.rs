//! Finds the lowest eigenvectors of a sparse, positive semidefinite matrix A without factoring the matrix.
//!
//! The Chebyshev polynomial T_m stays within ±1 on [-1, 1], and outside that interval it grows faster than
//! any other such polynomial of its degree. We map the unwanted eigenvalues onto the interval, so multiplying
//! a vector by T_m(A) amplifies only the wanted components.

use super::orthonormalize;
use crate::numeric::matrix::{Matrix, dot};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::LANES;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use wide::f64x4;

/// One filter pass amplifies the lowest eigenvectors by about e to this power.
const GAIN: f64 = 8.0;
const HIGHEST_DEGREE: usize = 3000;

/// The same entry of up to eight vectors, with one vector in each SIMD lane.
type Entries = [f64x4; 2];

pub struct Operator {
    /// A is the product of these factors, applied from first to last. Multiplying by two sparse factors is
    /// faster than multiplying by their denser product.
    factors: Vec<Sparse>,
    /// An upper bound on the eigenvalues of A.
    pub bound: f64,
}

impl Operator {
    /// `root` is a matrix R with A = Rᵀ R, if one is known.
    pub async fn new(matrix: Sparse, root: Option<Sparse>) -> Self {
        let mut random = Stream::new(0, Purpose::Start);
        let mut vector = Matrix::from_fn(1, matrix.rows(), |_, _| random.between(-1.0, 1.0));
        let factors = match root {
            Some(root) => vec![root.clone(), root.transposed()],
            None => vec![matrix],
        };
        let mut operator = Self { factors, bound: 0.0 };
        // Power iteration estimates the largest eigenvalue. A margin of 10% is safe: over 100 iterations, an
        // eigenvalue that much larger would have grown its share of the vector by a factor of 10^8.
        for _ in 0..100 {
            orthonormalize(&mut vector, &mut random);
            vector = operator.times(&vector).await;
        }
        operator.bound = 1.1 * dot(&vector[0], &vector[0]).sqrt();
        operator
    }

    /// Multiplies each row of `vectors` by A.
    pub async fn times(&self, vectors: &Matrix) -> Matrix {
        unpack(&self.apply(&pack(vectors)).await, vectors.rows())
    }

    /// Damps the components with eigenvalues above `cut` in each row of `vectors`. Returns false if the limit
    /// on the polynomial's degree left too little gain to be useful.
    pub async fn filter(&self, vectors: &mut Matrix, cut: f64) -> bool {
        let cut = cut.clamp(1e-14 * self.bound, self.bound / 2.0);
        let middle = (self.bound + cut) / 2.0;
        let half_width = (self.bound - cut) / 2.0;
        let wanted = (GAIN / 2.0 * (self.bound / cut).sqrt()).ceil() as usize;
        let degree = wanted.min(HIGHEST_DEGREE);
        let mut current = pack(vectors);
        let mut previous = vec![[f64x4::ZERO; 2]; current.len()];
        for done in 0..degree {
            // The Chebyshev recurrence: T_1 = x T_0, and then T_next = 2 x T - T_previous.
            let factor = if done == 0 { 1.0 } else { 2.0 } / half_width;
            let images = self.apply(&current).await;
            for ((previous, current), image) in previous.iter_mut().zip(&current).zip(images) {
                previous[0] = (image[0] - current[0] * middle) * factor - previous[0];
                previous[1] = (image[1] - current[1] * middle) * factor - previous[1];
            }
            std::mem::swap(&mut previous, &mut current);
            report("Filtering the vectors", done, degree);
        }
        *vectors = unpack(&current, vectors.rows());
        4 * degree >= wanted
    }

    async fn apply(&self, vectors: &[Entries]) -> Vec<Entries> {
        let mut images = Vec::new();
        for (at, factor) in self.factors.iter().enumerate() {
            images = multiply(factor, if at == 0 { vectors } else { &images }).await;
        }
        images
    }
}

async fn multiply(matrix: &Sparse, vectors: &[Entries]) -> Vec<Entries> {
    let mut images = Vec::with_capacity(matrix.rows());
    for row in 0..matrix.rows() {
        let mut sums = [f64x4::ZERO; 2];
        for (column, value) in matrix.row(row) {
            sums[0] += vectors[column][0] * value;
            sums[1] += vectors[column][1] * value;
        }
        images.push(sums);
        if row % 1024 == 0 {
            work(1024 * 8 * (matrix.entries() / matrix.rows() + 2)).await;
        }
    }
    images
}

fn pack(vectors: &Matrix) -> Vec<Entries> {
    let mut packed = vec![[f64x4::ZERO; 2]; vectors.cols()];
    for (at, vector) in vectors.iter().enumerate() {
        for (entries, &value) in packed.iter_mut().zip(vector) {
            entries[at / LANES].as_mut_array()[at % LANES] = value;
        }
    }
    packed
}

fn unpack(packed: &[Entries], count: usize) -> Matrix {
    Matrix::from_fn(count, packed.len(), |at, entry| packed[entry][at / LANES].as_array()[at % LANES])
}
