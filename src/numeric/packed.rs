//! Points packed in blocks of four, for computing the distances from one point to all of them with SIMD.
//!
//! Each lane adds its squares in coordinate order, so the result has the same bits as a plain sum.

use super::matrix::Matrix;
use super::simd::LANES;
use wide::f64x4;

/// The coordinate of the unused lanes in the last block. It is too far away to match, but its square is
/// finite.
const FAR: f64 = 1e100;

pub struct Packed {
    count: usize,
    dims: usize,
    /// The coordinates, indexed by block and then by axis.
    blocks: Vec<f64x4>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub index: usize,
    pub squared_distance: f64,
}

impl Match {
    pub const NONE: Self = Self { index: 0, squared_distance: f64::INFINITY };
}

/// Inserts `new` into the sorted list `best`, after any matches at the same distance.
#[inline(always)]
pub fn insert<const K: usize>(best: &mut [Match; K], new: Match) {
    if let Some(place) = best.iter().position(|held| new.squared_distance < held.squared_distance) {
        best.copy_within(place..K - 1, place + 1);
        best[place] = new;
    }
}

impl Packed {
    pub fn new(points: &Matrix) -> Self {
        let count = points.rows();
        let dims = points.cols();
        let value = |row: usize, axis: usize| if row < count { points[row][axis] } else { FAR };
        let block = |at: usize| std::array::from_fn(|lane| value(at / dims * LANES + lane, at % dims));
        let blocks = (0..count.div_ceil(LANES) * dims).map(|at| f64x4::from(block(at))).collect();
        Self { count, dims, blocks }
    }

    /// The number of operations that one search takes.
    pub fn cost(&self) -> usize {
        self.count * (self.dims + 1)
    }

    /// The squared distances to `point`, four at a time.
    #[inline(always)]
    pub fn squared_distances<'a>(&'a self, point: &'a [f64]) -> impl Iterator<Item = f64x4> + 'a {
        let square = |lanes: f64x4, value: f64| (lanes - value) * (lanes - value);
        self.blocks.chunks_exact(self.dims).map(move |block| match (block, point) {
            (&[x, y], &[px, py]) => square(x, px) + square(y, py),
            _ => {
                block.iter().zip(point).fold(f64x4::ZERO, |sum, (&lanes, &value)| sum + square(lanes, value))
            }
        })
    }

    /// The nearest point; the lowest index wins a tie.
    pub fn nearest(&self, point: &[f64]) -> Match {
        self.closest::<1>(point)[0]
    }

    /// Returns the `K` nearest points, nearest first. If there are fewer than `K` points, the remaining
    /// matches have an infinite distance.
    pub fn closest<const K: usize>(&self, point: &[f64]) -> [Match; K] {
        let mut best = [Match::NONE; K];
        for (block, lanes) in self.squared_distances(point).enumerate() {
            if lanes.simd_lt(f64x4::splat(best[K - 1].squared_distance)).none() {
                continue;
            }
            for (index, squared_distance) in (block * LANES..self.count).zip(lanes.to_array()) {
                insert(&mut best, Match { index, squared_distance });
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::squared_distance;
    use crate::numeric::random::{Purpose, Stream};

    #[test]
    fn the_search_equals_a_plain_sort_ties_included() {
        let mut random = Stream::new(1, Purpose::Data);
        for (count, dims) in [(2, 1), (5, 2), (23, 3), (64, 7)] {
            let points = Matrix::from_fn(count, dims, |_, _| random.below(3) as f64 / 10.0);
            for point in points.iter() {
                let mut plain: Vec<_> =
                    points.iter().map(|other| squared_distance(point, other)).zip(0..).collect();
                plain.sort_by(|a, b| a.0.total_cmp(&b.0));
                let found =
                    Packed::new(&points).closest::<2>(point).map(|it| (it.squared_distance, it.index));
                assert_eq!(found, plain[..2]);
            }
        }
    }
}
