//! UMAP's similarity of two points in the map, 1 / (1 + a d^2b), and the gradient steps that follow from it.

use crate::numeric::simd::{exp32, ln32};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// How many random points push a point away each time that a neighbor pulls it.
pub const NEGATIVE_SAMPLES: usize = 5;
const LONGEST_MOVE: f32 = 4.0;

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

    /// Returns a d^2b, given the squared distance d².
    #[inline(always)]
    fn power(self, square: f32x4) -> f32x4 {
        // A map is at most a few hundred units wide, so the exponential cannot overflow.
        exp32(ln32(square) * self.b) * self.a
    }

    /// The attractive step -2ab d^(2b-2) Δ / (1 + a d^2b), for four pairs of points that lie Δ apart.
    #[inline(always)]
    pub fn pull(self, delta: [f32x4; 2]) -> [f32x4; 2] {
        let square = squared_length(delta);
        let power = self.power(square);
        clipped(power * (-2.0 * self.b) / (square * (power + 1.0)), delta)
    }

    /// The repulsive step 2b Δ / ((0.001 + d²) (1 + a d^2b)), for four pairs of points that lie Δ apart.
    #[inline(always)]
    pub fn push(self, delta: [f32x4; 2]) -> [f32x4; 2] {
        let square = squared_length(delta);
        clipped((2.0 * self.b) / ((square + 0.001) * (self.power(square) + 1.0)), delta)
    }
}

/// The result is never exactly zero, so that coincident points get a step of zero instead of NaN.
#[inline(always)]
fn squared_length([dx, dy]: [f32x4; 2]) -> f32x4 {
    dx * dx + dy * dy + 1e-12
}

#[inline(always)]
fn clipped(factor: f32x4, [dx, dy]: [f32x4; 2]) -> [f32x4; 2] {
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
