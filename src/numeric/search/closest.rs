//! Finds the nearest centers of many points.
//!
//! Above a few dimensions, a single-precision pass finds the few centers that could be nearest, and only
//! those are measured in double precision. The result has the same bits as a plain search.

use super::single::{BLOCK, Four, Singles};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::packed::{Match, Packed, insert};
use crate::numeric::simd::LANES;
use crate::numeric::task::{report, work};
use wide::f32x4;

const FEWEST_DIMS: usize = 6;
const FEWEST_CENTERS: usize = 24;
/// A point with a larger squared norm could overflow single precision.
const LARGEST_SQUARED_NORM: f32 = 1e30;

pub fn screening_pays(centers: &Matrix) -> bool {
    centers.cols() >= FEWEST_DIMS && centers.rows() >= FEWEST_CENTERS
}

/// The `K` nearest centers of each point, in order. The lowest index wins a tie. `K` is at most 8.
pub async fn closest<const K: usize>(
    centers: &Matrix,
    points: &Matrix,
    phase: &'static str,
) -> Vec<[Match; K]> {
    let packed = Packed::new(centers);
    let mut found = Vec::with_capacity(points.rows());
    if screening_pays(centers) {
        let mut screen = Screen::new(centers).await;
        for first in (0..points.rows() / LANES).map(|four| LANES * four) {
            screen.measure(std::array::from_fn(|lane| &points[first + lane]));
            for lane in 0..LANES {
                let point = &points[first + lane];
                found.push(screen.closest(lane, point, centers).unwrap_or_else(|| packed.closest(point)));
            }
            report(phase, first, points.rows());
            work(packed.cost() + 30 * centers.cols()).await;
        }
    }
    for point in points.iter().skip(found.len()) {
        found.push(packed.closest(point));
        report(phase, found.len(), points.rows());
        work(packed.cost() + 40).await;
    }
    found
}

/// Holds the approximate squared distances from four points to all centers.
struct Screen {
    centers: Singles,
    points: Four,
    /// The squared distances, indexed by block of centers and then by point.
    squares: Vec<[[f32x4; 2]; LANES]>,
}

impl Screen {
    async fn new(centers: &Matrix) -> Self {
        Self {
            centers: Singles::new(centers, &(0..centers.rows()).collect::<Vec<_>>()).await,
            points: Four::default(),
            squares: vec![[[f32x4::ZERO; 2]; LANES]; centers.rows().div_ceil(BLOCK)],
        }
    }

    fn measure(&mut self, points: [&[f64]; LANES]) {
        self.centers.load(&mut self.points, points);
        for (block, squares) in self.squares.iter_mut().enumerate() {
            *squares = self.centers.squared_distances(&self.points, block);
        }
    }

    /// Finds the nearest centers of the point in `lane`. Returns `None` if single precision cannot rule out
    /// enough centers.
    fn closest<const K: usize>(&self, lane: usize, point: &[f64], centers: &Matrix) -> Option<[Match; K]> {
        let squared_norm = Some(self.points.squared_norms[lane]).filter(|&it| it < LARGEST_SQUARED_NORM)?;
        let mut lows = [f32x4::splat(f32::INFINITY); 2];
        for squares in &self.squares {
            lows = [lows[0].fast_min(squares[lane][0]), lows[1].fast_min(squares[lane][1])];
        }
        // The minima belong to eight different centers, so at least K centers are no farther away than the
        // Kth smallest minimum.
        let mut ranked = [Match::NONE; K];
        for low in [lows[0].to_array(), lows[1].to_array()].as_flattened() {
            insert(&mut ranked, Match { index: 0, squared_distance: f64::from(*low) });
        }
        let reach =
            f32x4::splat(self.centers.with_margin(squared_norm, ranked[K - 1].squared_distance as f32));
        let mut best = [Match::NONE; K];
        let mut measured = 0;
        for (block, squares) in self.squares.iter().enumerate() {
            let [low, high] = squares[lane];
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
            if measured > BLOCK + centers.rows() / 8 {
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
            for all in [&smooth, &ties, &apart, &collapsed, &outliers] {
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
