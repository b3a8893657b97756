//! Finds the nearest centers of many points.
//!
//! Above a few dimensions, a pass in 16-bit integers finds the few centers that could be nearest, and only those are
//! measured in double precision. The result has the same bits as measuring every center.

use super::quantized::{BLOCK, Four, Quantized};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::packed::{Match, Packed, insert};
use crate::numeric::parallel;
use crate::numeric::simd::LANES;
use crate::numeric::task::work;
use std::ops::Range;
use std::sync::OnceLock;
use wide::f32x4;

const FEWEST_DIMS: usize = 6;
const FEWEST_CENTERS: usize = 24;
/// The scores of a point that lies this many times farther out than the centers could overflow single precision.
const LARGEST_NORM: f32 = 1e15;

pub fn screening_pays(centers: &Matrix) -> bool {
    centers.cols() >= FEWEST_DIMS && centers.rows() >= FEWEST_CENTERS
}

/// The `K` nearest centers of each point, in order. The lowest index wins a tie. `K` is at most 8.
pub async fn closest<const K: usize>(
    centers: &Matrix,
    points: &Matrix,
    phase: &'static str,
) -> Vec<[Match; K]> {
    let packed = OnceLock::new();
    let full_cost = centers.rows() * (centers.cols() + 1) + 40;
    let measure_all = async |point: &[f64]| {
        work(full_cost).await;
        packed.get_or_init(|| Packed::new(centers)).closest(point)
    };
    if !screening_pays(centers) {
        return parallel::map_each(phase, points.rows(), full_cost, async |row| {
            measure_all(&points[row]).await
        })
        .await;
    }
    let quantized = Quantized::new(centers).await;
    let cost = full_cost / 8 + 8 * centers.cols();
    let screen_rows = async |rows: Range<usize>| {
        let mut screen = Screen::new(&quantized, centers.rows());
        let mut found = Vec::with_capacity(rows.len());
        for first in rows.clone().step_by(LANES) {
            screen.score(std::array::from_fn(|lane| &points[(first + lane).min(rows.end - 1)]));
            for (lane, row) in (first..rows.end).take(LANES).enumerate() {
                found.push(match screen.closest(lane, &points[row], centers) {
                    Some(matches) => matches,
                    None => measure_all(&points[row]).await,
                });
            }
            work(LANES * cost).await;
        }
        found
    };
    parallel::map_ranges(phase, points.rows(), cost, screen_rows).await
}

/// Holds the approximate scores of all centers for four points. The nearest center has the lowest score.
struct Screen<'a> {
    centers: &'a Quantized,
    points: Four,
    /// The scores, indexed by block of centers and then by point.
    scores: Vec<[[f32x4; 2]; LANES]>,
}

impl<'a> Screen<'a> {
    fn new(centers: &'a Quantized, count: usize) -> Self {
        Self {
            centers,
            points: Four::default(),
            scores: vec![[[f32x4::ZERO; 2]; LANES]; count.div_ceil(BLOCK)],
        }
    }

    #[inline(never)]
    fn score(&mut self, points: [&[f64]; LANES]) {
        self.centers.load(&mut self.points, points);
        for (block, scores) in self.scores.iter_mut().enumerate() {
            *scores = self.centers.scores(&self.points, block);
        }
    }

    /// Finds the nearest centers of the point in `lane`. Returns `None` if the scores cannot rule out enough centers.
    #[inline(never)]
    fn closest<const K: usize>(&self, lane: usize, point: &[f64], centers: &Matrix) -> Option<[Match; K]> {
        let norm = Some(self.points.norms[lane]).filter(|&it| it < LARGEST_NORM)?;
        let mut lows = [f32x4::splat(f32::INFINITY); 2];
        for scores in &self.scores {
            lows = [lows[0].fast_min(scores[lane][0]), lows[1].fast_min(scores[lane][1])];
        }
        // The minima belong to eight different centers, so at least K centers score no higher than the Kth smallest
        // minimum.
        let mut ranked = [Match::NONE; K];
        for low in [lows[0].to_array(), lows[1].to_array()].as_flattened() {
            insert(&mut ranked, Match { index: 0, squared_distance: f64::from(*low) });
        }
        let reach = f32x4::splat(ranked[K - 1].squared_distance as f32 + self.centers.margin(norm));
        let mut best = [Match::NONE; K];
        let mut measured = 0;
        for (block, scores) in self.scores.iter().enumerate() {
            let [low, high] = scores[lane];
            if low.fast_min(high).simd_le(reach).none() {
                continue;
            }
            let mut lanes = low.simd_le(reach).to_bitmask() | high.simd_le(reach).to_bitmask() << LANES;
            while lanes != 0 {
                let index = block * BLOCK + lanes.trailing_zeros() as usize;
                insert(
                    &mut best,
                    Match { index, squared_distance: squared_distance(&centers[index], point) },
                );
                lanes &= lanes - 1;
                measured += 1;
            }
            if measured > BLOCK + centers.rows() / 2 {
                return None;
            }
        }
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;

    #[test]
    fn screening_changes_no_bit_through_ties_outliers_and_collapsed_centers() {
        let mut random = Stream::new(1, Purpose::Data);
        for (count, dims) in [(24, 6), (61, 13), (200, 70)] {
            let smooth = Matrix::from_fn(count + 103, dims, |_, _| random.normal());
            let ties = Matrix::from_fn(count + 103, dims, |_, _| random.below(2) as f64);
            let changed = |of: &dyn Fn(usize, f64) -> f64| {
                Matrix::from_fn(count + 103, dims, |row, col| of(row, smooth[row][col]))
            };
            let apart = changed(&|row, x| x + 1e4 * (row % 2) as f64);
            let collapsed = changed(&|row, x| if row < count { 1e-25 * x } else { x });
            let outliers = changed(&|row, x| if row % 50 == 0 { 1e12 * x } else { x });
            let [tiny, huge] = [1e-160, 1e150].map(|factor| changed(&|_, x| factor * x));
            for all in [&smooth, &ties, &apart, &collapsed, &outliers, &tiny, &huge] {
                let centers = all.select(&(0..count).collect::<Vec<_>>());
                let packed = Packed::new(&centers);
                assert_eq!(
                    finish(closest::<3>(&centers, all, "")),
                    all.iter().map(|it| packed.closest(it)).collect::<Vec<_>>()
                );
                assert_eq!(
                    finish(closest::<1>(&centers, all, "")),
                    all.iter().map(|it| packed.closest(it)).collect::<Vec<_>>()
                );
            }
        }
    }
}
