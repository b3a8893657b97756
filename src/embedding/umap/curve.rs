//! UMAP's similarity of two points in the map, 1 / (1 + a d^2b), and the gradient steps that follow from it.

use crate::numeric::simd::{exp32, ln32};
use serde::{Deserialize, Serialize};
use std::hint::black_box;
use wide::f32x4;

/// How many random points push a point away each time that a neighbor pulls it.
pub const NEGATIVE_SAMPLES: usize = 5;
const LONGEST_MOVE: f32 = 4.0;

/// The x and y components of four positions or moves.
pub type Vectors = [f32x4; 2];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub a: f32,
    pub b: f32,
}

impl Curve {
    /// Fits a and b by least squares to min(1, exp(`min_dist` - d)), at 300 evenly spaced points on [0, 3],
    /// using Gauss-Newton steps.
    pub fn fit(min_dist: f64) -> Self {
        let mut log_a = 0.0;
        let mut b = 1.0;
        for _ in 0..30 {
            // These sums form the normal equations: the products of the two derivatives with each other and
            // with the residual.
            let [mut aa, mut ab, mut bb, mut ar, mut br] = [0.0; 5];
            for distance in (1..300).map(|at| f64::from(at) * 3.0 / 299.0) {
                let log_square = 2.0 * libm::log(distance);
                let value = 1.0 / (1.0 + libm::exp(log_a + b * log_square));
                let residual = libm::exp(min_dist - distance).min(1.0) - value;
                let along_a = -value * (1.0 - value);
                let along_b = along_a * log_square;
                aa += along_a * along_a;
                ab += along_a * along_b;
                bb += along_b * along_b;
                ar += along_a * residual;
                br += along_b * residual;
            }
            let determinant = aa * bb - ab * ab;
            log_a += (bb * ar - ab * br) / determinant;
            b += (aa * br - ab * ar) / determinant;
        }
        Self { a: libm::exp(log_a) as f32, b: b as f32 }
    }

    /// Returns d² and a d^2b for each block of pairs that lie Δ apart.
    ///
    /// Each stage is a loop of its own. A processor can overlap the short turns of such a loop, but not whole chains
    /// from Δ to the power. Without `black_box`, the compiler would join the loops again.
    #[inline(always)]
    fn powers<const N: usize>(self, deltas: &[Vectors; N]) -> [[f32x4; N]; 2] {
        let mut squares = [f32x4::ZERO; N];
        let mut powers = [f32x4::ZERO; N];
        for at in 0..N {
            squares[at] = squared_length(deltas[at]);
        }
        black_box(&mut squares);
        for at in 0..N {
            powers[at] = ln32(squares[at]) * self.b;
        }
        for power in black_box(&mut powers) {
            // A map is at most a few hundred units wide, so the exponential cannot overflow.
            *power = exp32(*power) * self.a;
        }
        black_box(&mut powers);
        [squares, powers]
    }

    /// The attractive steps -2ab d^(2b-2) Δ / (1 + a d^2b), for blocks of four pairs of points that lie Δ apart.
    #[inline(always)]
    pub fn pulls<const N: usize>(self, deltas: &[Vectors; N]) -> [Vectors; N] {
        let [squares, powers] = self.powers(deltas);
        let mut steps = *deltas;
        for at in 0..N {
            steps[at] =
                clipped(powers[at] * (-2.0 * self.b) / (squares[at] * (powers[at] + 1.0)), deltas[at]);
        }
        steps
    }

    /// The repulsive steps 2b Δ / ((0.001 + d²) (1 + a d^2b)), for blocks of four pairs of points that lie Δ apart.
    #[inline(always)]
    pub fn pushes<const N: usize>(self, deltas: &[Vectors; N]) -> [Vectors; N] {
        let [squares, powers] = self.powers(deltas);
        let mut steps = *deltas;
        for at in 0..N {
            steps[at] = clipped((2.0 * self.b) / ((squares[at] + 0.001) * (powers[at] + 1.0)), deltas[at]);
        }
        steps
    }

    pub fn pull(self, delta: Vectors) -> Vectors {
        self.pulls(&[delta])[0]
    }

    pub fn push(self, delta: Vectors) -> Vectors {
        self.pushes(&[delta])[0]
    }
}

/// The result is never exactly zero, so that coincident points get a step of zero instead of NaN.
#[inline(always)]
fn squared_length([dx, dy]: Vectors) -> f32x4 {
    dx * dx + dy * dy + 1e-12
}

#[inline(always)]
fn clipped(factor: f32x4, [dx, dy]: Vectors) -> Vectors {
    let clip = |it: f32x4| it.fast_max(f32x4::splat(-LONGEST_MOVE)).fast_min(f32x4::splat(LONGEST_MOVE));
    [clip(factor * dx), clip(factor * dy)]
}

/// An edge's weight as the share of epochs in which the edge is sampled, in units of 2^-16.
#[derive(Clone, Copy)]
pub struct Frequency(u32);

impl Frequency {
    pub fn of(weight: f64) -> Self {
        Self((weight * 65_536.0).round() as u32)
    }

    /// Returns whether the edge is sampled in this epoch. That happens whenever weight × epochs passes an
    /// integer.
    #[inline(always)]
    pub fn fires_in(self, epoch: u32) -> bool {
        (self.0.wrapping_mul(epoch) & 0xffff) + self.0 > 0xffff
    }
}
