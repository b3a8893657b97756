//! Arithmetic on groups of 16 units: four blocks of four lanes. Every search is made of it.

use crate::lattice::Lattice;
use crate::numeric::simd::LANES;
use wide::f32x4;

/// Its square still fits an f32.
pub const FAR: f32 = 1e18;
/// Blocks searched at once, so that their sums overlap in the processor.
pub const GROUP: usize = 4;

/// What a search reads of a codebook.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    pub lattice: Lattice,
    /// Indexed by block, then coordinate.
    pub centers: &'a [f32x4],
    /// 1 / σ².
    pub precisions: &'a [f32x4],
}

#[inline(always)]
pub fn least([a, b, c, d]: [f32x4; GROUP]) -> f32x4 {
    a.fast_min(b).fast_min(c.fast_min(d))
}

/// The lowest of the lanes, in all four.
#[inline(always)]
pub fn lowest_lane(lanes: f32x4) -> f32x4 {
    let [a, b, c, d] = lanes.to_array();
    least([f32x4::splat(a), f32x4::splat(b), f32x4::splat(c), f32x4::splat(d)])
}

/// The place of the first of 16 scores that equals `wanted`.
#[inline(always)]
pub fn first_equal(scores: [f32x4; GROUP], wanted: f32x4) -> usize {
    let hits = |at: usize| scores[at].simd_eq(wanted).to_bitmask() << (at * LANES);
    (hits(0) | hits(1) | hits(2) | hits(3)).trailing_zeros() as usize % (GROUP * LANES)
}

#[inline(always)]
pub fn group_blocks(centers: &[f32x4], dims: usize) -> [&[f32x4]; GROUP] {
    [&centers[..dims], &centers[dims..][..dims], &centers[2 * dims..][..dims], &centers[3 * dims..][..dims]]
}

/// The squared distances of four blocks, each summed in coordinate order.
#[inline(always)]
pub fn group_distances(centers: &[f32x4], sample: &[f32x4]) -> [f32x4; GROUP] {
    let dims = sample.len();
    let [a, b, c, d] = group_blocks(centers, dims);
    let square = |block: &[f32x4], axis: usize| (block[axis] - sample[axis]) * (block[axis] - sample[axis]);
    let mut sums = [square(a, 0), square(b, 0), square(c, 0), square(d, 0)];
    for axis in 1..dims {
        sums = [
            sums[0] + square(a, axis),
            sums[1] + square(b, axis),
            sums[2] + square(c, axis),
            sums[3] + square(d, axis),
        ];
    }
    sums
}
