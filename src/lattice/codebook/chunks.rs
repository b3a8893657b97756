//! Arithmetic on chunks of 16 units, which are four blocks of four lanes. Every winner search is built on it.

use crate::lattice::Lattice;
use crate::numeric::simd::LANES;
use wide::f32x4;

/// The coordinate of the unused lanes. Its square still fits in an f32.
pub const FAR: f32 = 1e18;
/// The number of blocks in a chunk. They are searched together, so that the processor can overlap their sums.
pub const CHUNK: usize = 4;

/// The parts of a codebook that a search reads.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    pub lattice: Lattice,
    /// The centers, indexed by block and then by axis.
    pub centers: &'a [f32x4],
    /// The precision 1 / σ² of each unit.
    pub precisions: &'a [f32x4],
}

#[inline(always)]
pub fn least([a, b, c, d]: [f32x4; CHUNK]) -> f32x4 {
    a.fast_min(b).fast_min(c.fast_min(d))
}

/// Returns the minimum of the lanes, repeated in all four lanes.
#[inline(always)]
pub fn lowest_lane(lanes: f32x4) -> f32x4 {
    let [a, b, c, d] = lanes.to_array();
    least([f32x4::splat(a), f32x4::splat(b), f32x4::splat(c), f32x4::splat(d)])
}

/// Returns the index of the first of the 16 scores that equals `wanted`.
#[inline(always)]
pub fn first_equal(scores: [f32x4; CHUNK], wanted: f32x4) -> usize {
    let hits = |at: usize| scores[at].simd_eq(wanted).to_bitmask() << (at * LANES);
    (hits(0) | hits(1) | hits(2) | hits(3)).trailing_zeros() as usize % (CHUNK * LANES)
}

#[inline(always)]
pub fn chunk_blocks(centers: &[f32x4], dims: usize) -> [&[f32x4]; CHUNK] {
    [&centers[..dims], &centers[dims..][..dims], &centers[2 * dims..][..dims], &centers[3 * dims..][..dims]]
}

/// The squared distances from the sample to the units of a chunk, each summed in coordinate order.
#[inline(always)]
pub fn chunk_distances(centers: &[f32x4], sample: &[f32x4]) -> [f32x4; CHUNK] {
    let dims = sample.len();
    let [a, b, c, d] = chunk_blocks(centers, dims);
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
