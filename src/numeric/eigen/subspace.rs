//! The state of a subspace iteration that seeks two eigenvectors, orthogonal to a known one.

use super::{orthonormalize, ritz};
use crate::numeric::matrix::{Matrix, add_scaled, dot};
use crate::numeric::random::Stream;
use crate::numeric::task::work;

/// The six spare vectors let the pair converge at the rate of the ninth eigenvalue, not of the third.
const VECTORS: usize = 8;
/// The last vectors converge too slowly for their values to be worth showing.
pub const ESTIMATED: usize = 6;

#[derive(Clone)]
pub struct Subspace {
    /// Orthonormal rows, by falling eigenvalue once they have been rotated.
    pub vectors: Matrix,
    /// The two that are sought, and estimates of the next few.
    pub values: Vec<f64>,
    /// How far each of the leading two lies outside the plane of the pair before.
    pub moved: [f64; 2],
    pair: Matrix,
    known: Vec<f64>,
    random: Stream,
}

impl Subspace {
    /// Starts at random. `known` must have three entries or more.
    pub async fn new(known: Vec<f64>, mut random: Stream) -> Self {
        let size = known.len();
        let noise = Matrix::from_fn(VECTORS.min(size - 1), size, |_, _| random.between(-1.0, 1.0));
        let pair = Matrix::zeros(2, size);
        let mut subspace =
            Self { vectors: Matrix::default(), values: vec![0.0; 2], moved: [1.0; 2], pair, known, random };
        subspace.span(&noise).await;
        subspace
    }

    /// Takes an orthonormal basis of what `vectors` span beside the known vector.
    pub async fn span(&mut self, vectors: &Matrix) {
        let size = self.known.len();
        let mut all = Matrix::from_values(size, [&self.known, vectors.values()].concat());
        orthonormalize(&mut all, &mut self.random);
        self.vectors = Matrix::from_values(size, all.values()[size..].to_vec());
        work(300 * size).await;
    }

    /// Turns the basis into the best eigenvectors within it, given its `images` under the matrix.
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

    /// Whether the leading `axes` have stopped moving. A small residual |Av - λv| would prove nothing:
    /// LLE's eigenvalues are so small that a wrong map has one too.
    pub fn settled(&self, axes: usize) -> bool {
        dot(&self.moved[..axes], &self.moved[..axes]) < 1e-12
    }
}
