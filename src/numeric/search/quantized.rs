//! Centers as 16-bit integers, packed so that the approximate distances from four points to eight centers are computed
//! at once. One SIMD instruction multiplies eight such integers, which is twice as many as in single precision.

use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::simd::{LANES, long_dot};
use crate::numeric::task::work;
use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

/// The number of centers in a block.
pub const BLOCK: usize = 2 * LANES;
/// Vectors are scaled to at most this length before they are rounded, so that no dot product overflows 32 bits.
const LENGTH: f64 = 32_000.0;

pub struct Quantized {
    /// The mean of the centers. All vectors start from it.
    origin: Vec<f64>,
    /// The largest distance of a center from the origin, which is the unit of length.
    radius: f64,
    /// The coordinates, indexed by block and then by pair of axes. A lane holds both coordinates of a pair.
    blocks: Vec<[i16x8; 2]>,
    /// Unused lanes have an infinite norm, so they never match.
    squared_norms: Vec<[f32x4; 2]>,
}

/// Four points, with each pair of coordinates repeated in all lanes.
#[derive(Default)]
pub struct Four {
    pairs: Vec<[i16x8; LANES]>,
    /// Each point's distance from the origin, in multiples of the centers' radius.
    pub norms: [f32; LANES],
    offset: Vec<f64>,
}

impl Quantized {
    pub async fn new(centers: &Matrix) -> Self {
        let origin = centers.column_means();
        let mut offset = Vec::new();
        let mut norms = Vec::with_capacity(centers.rows());
        for center in centers.iter() {
            norms.push(offset_from(&origin, center, &mut offset));
            work(4 * center.len()).await;
        }
        let radius = norms.iter().copied().fold(1e-140, f64::max);
        let pairs = centers.cols().div_ceil(2);
        let count = centers.rows().div_ceil(BLOCK);
        let mut blocks = vec![[0; BLOCK]; count * pairs];
        let mut squared_norms = vec![[f32::INFINITY; BLOCK]; count];
        for (at, (center, norm)) in centers.iter().zip(norms).enumerate() {
            offset_from(&origin, center, &mut offset);
            for (lanes, pair) in
                blocks[at / BLOCK * pairs..].iter_mut().zip(rounded(&offset, LENGTH / radius))
            {
                lanes[at % BLOCK] = pair;
            }
            squared_norms[at / BLOCK][at % BLOCK] = ((norm / radius) * (norm / radius)) as f32;
            work(8 * center.len()).await;
        }
        let blocks = blocks.into_iter().map(cast).collect();
        Self { origin, radius, blocks, squared_norms: squared_norms.into_iter().map(cast).collect() }
    }

    pub fn load(&self, four: &mut Four, points: [&[f64]; LANES]) {
        four.pairs.resize(self.origin.len().div_ceil(2), [i16x8::ZERO; LANES]);
        for (lane, point) in points.into_iter().enumerate() {
            let norm = offset_from(&self.origin, point, &mut four.offset).max(1e-140);
            for (lanes, pair) in four.pairs.iter_mut().zip(rounded(&four.offset, LENGTH / norm)) {
                lanes[lane] = cast(i32x4::splat(pair));
            }
            four.norms[lane] = (norm / self.radius) as f32;
        }
    }

    /// Computes the scores |b|² - 2 a·b of the centers b of a block, for each of the `four` points a. A score is the
    /// squared distance less |a|². The eight sums stay in registers.
    #[inline(always)]
    pub fn scores(&self, four: &Four, block: usize) -> [[f32x4; 2]; LANES] {
        let mut dots = [[i32x4::ZERO; 2]; LANES];
        let centers = &self.blocks[block * four.pairs.len()..][..four.pairs.len()];
        for (&[low, high], pairs) in centers.iter().zip(&four.pairs) {
            for (dot, &pair) in dots.iter_mut().zip(pairs) {
                dot[0] += pair.dot(low);
                dot[1] += pair.dot(high);
            }
        }
        let [low, high] = self.squared_norms[block];
        let mut scores = [[f32x4::ZERO; 2]; LANES];
        for lane in 0..LANES {
            let factor = four.norms[lane] * (2.0 / (LENGTH * LENGTH)) as f32;
            let [first, second] = dots[lane];
            scores[lane] =
                [low - f32x4::from_i32x4(first) * factor, high - f32x4::from_i32x4(second) * factor];
        }
        scores
    }

    /// How far the score of a point's nearest center can exceed that of another center, given the point's `norm`.
    ///
    /// Rounding moves a vector by at most δ = √d / 2 of [`LENGTH`], so a·b is off by at most about 2 δ |a|, and the
    /// difference of two scores by 8 δ |a|. The other terms cover the rounding of the scores to single precision, and
    /// that of the distances which the caller measures in double precision.
    pub fn margin(&self, norm: f32) -> f32 {
        let dims = self.origin.len() as f32;
        let delta = dims.sqrt() / (2.0 * LENGTH as f32);
        8.1 * delta * norm + 1e-6 * (1.0 + norm) + 1e-15 * dims * (1.0 + norm) * (1.0 + norm)
    }
}

/// Writes `point - origin` to `offset`, padded with a zero to an even length. Returns the offset's norm.
fn offset_from(origin: &[f64], point: &[f64], offset: &mut Vec<f64>) -> f64 {
    offset.clear();
    offset.extend_from_slice(point);
    add_scaled(offset, -1.0, origin);
    offset.resize(point.len().next_multiple_of(2), 0.0);
    long_dot(offset, offset).sqrt()
}

/// Multiplies the coordinates by `scale` and rounds them. Yields two 16-bit integers at a time.
#[inline(always)]
fn rounded(coordinates: &[f64], scale: f64) -> impl Iterator<Item = i32> {
    // Adding 1.5 · 2^52 rounds a number to an integer, which ends up in the low bits.
    let round = move |x: f64| (x * scale + 6_755_399_441_055_744.0).to_bits() as i32;
    coordinates.as_chunks::<2>().0.iter().map(move |&[x, y]| round(x) & 0xffff | round(y) << 16)
}
