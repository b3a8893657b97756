//! The state of a subspace iteration that looks for two eigenvectors orthogonal to a known eigenvector.

use super::{orthonormalize, ritz};
use crate::numeric::matrix::{Matrix, add_scaled, dot};
use crate::numeric::random::Stream;
use crate::numeric::task::work;

/// The size of the subspace. With six spare vectors, the convergence of the wanted pair depends on the ninth
/// eigenvalue instead of the third.
const VECTORS: usize = 8;
/// The number of eigenvalues to report. The last two vectors converge too slowly to be worth showing.
pub const ESTIMATED: usize = 6;

#[derive(Clone)]
pub struct Subspace {
    /// The orthonormal basis. After [`Self::rotate`], its rows are sorted from the largest eigenvalue down.
    pub vectors: Matrix,
    /// The two wanted eigenvalues, followed by estimates of the next few.
    pub values: Vec<f64>,
    /// How far each of the two leading vectors lies outside the plane of the previous iteration's pair.
    pub moved: [f64; 2],
    pair: Matrix,
    known: Vec<f64>,
    random: Stream,
}

impl Subspace {
    /// Starts from a random basis. `known` must have at least three entries.
    pub async fn new(known: Vec<f64>, mut random: Stream) -> Self {
        let size = known.len();
        let noise = Matrix::from_fn(VECTORS.min(size - 1), size, |_, _| random.between(-1.0, 1.0));
        let pair = Matrix::zeros(2, size);
        let mut subspace =
            Self { vectors: Matrix::default(), values: vec![0.0; 2], moved: [1.0; 2], pair, known, random };
        subspace.span(&noise).await;
        subspace
    }

    /// Sets the basis to an orthonormal basis of `vectors`, after projecting out the known eigenvector.
    pub async fn span(&mut self, vectors: &Matrix) {
        let size = self.known.len();
        let mut all = Matrix::from_values(size, [&self.known, vectors.values()].concat());
        orthonormalize(&mut all, &mut self.random);
        self.vectors = Matrix::from_values(size, all.values()[size..].to_vec());
        work(300 * size).await;
    }

    /// Rotates the basis onto the best approximate eigenvectors in its span. `images` holds the product of
    /// the matrix with each basis vector.
    pub async fn rotate(&mut self, images: &Matrix) {
        let best = ritz(&self.vectors, images);
        self.moved = [0, 1].map(|axis| {
            let mut outside = best.vectors[axis].to_vec();
            self.pair.iter().for_each(|old| add_scaled(&mut outside, -dot(&best.vectors[axis], old), old));
            dot(&outside, &outside).sqrt()
        });
        self.values = best.values.iter().copied().take(ESTIMATED).collect();
        self.pair =
            Matrix::from_values(self.known.len(), best.vectors.values()[..2 * self.known.len()].to_vec());
        self.vectors = best.vectors;
        work(300 * self.known.len()).await;
    }

    /// Returns whether the first `axes` vectors have stopped moving. A small residual |Av - λv| would not
    /// prove convergence: LLE's eigenvalues are so small that a wrong map has a small residual too.
    pub fn settled(&self, axes: usize) -> bool {
        dot(&self.moved[..axes], &self.moved[..axes]) < 1e-12
    }
}
