//! The attractive force that a point's neighbors exert on it in a t-SNE map.

use crate::numeric::simd::{LANES, gather, lane_sum32};
use wide::f32x4;

/// Returns Σ p w Δ over the `neighbors` and their affinities p. Here w = 1 / (1 + d²), and Δ is the vector
/// from the neighbor to the point.
#[inline]
pub fn attraction([x, y]: [f32; 2], neighbors: &[([u32; LANES], f32x4)], map: &[[f32; 2]]) -> [f32; 2] {
    let mut sums = [f32x4::ZERO; 2];
    for &(others, p) in neighbors {
        let [xs, ys] = gather(map, others);
        let dx = x - xs;
        let dy = y - ys;
        let strength = p / (dx * dx + dy * dy + 1.0);
        sums[0] += strength * dx;
        sums[1] += strength * dy;
    }
    [lane_sum32(sums[0]), lane_sum32(sums[1])]
}
