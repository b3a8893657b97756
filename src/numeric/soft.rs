//! Soft assignment of points to centers.

mod sums;
mod tally;

pub use sums::Sums;
pub use tally::Tally;

use super::matrix::Matrix;
use super::packed::Packed;
use super::parallel;
use super::simd::{LANES, exp64, lane_sum, to_lanes};
use super::task::{report, work};
use std::ops::Range;
use std::sync::Arc;
use wide::f64x4;

/// A block of four scores is skipped if all lie this far below the highest score. Each skipped term is less
/// than 1e-13 of the largest term.
const NEGLIGIBLE: f64 = -30.0;

/// The index of a block of four centers, and their exponentiated scores.
type Term = (usize, f64x4);

#[derive(Clone, Copy)]
enum Weighting {
    /// A point's weights are its shares, which add up to 1.
    Normalized,
    /// A point's weights are e^score.
    Unnormalized,
}

/// The weights of one point, which are its `terms` times `scale`.
struct Weights<'a> {
    terms: &'a [Term],
    scale: f64,
    /// ln Σ e^score if the weights are normalized, and otherwise 0.
    log_total: f64,
}

/// A softmax over centers. For a point v, center i gets the score `offset_i - sharpness_i |v - w_i|²`, and a
/// share of the point in proportion to e^score. Each thread scores with a clone of its own.
#[derive(Clone)]
pub struct Soft {
    packed: Arc<Packed>,
    count: usize,
    dims: usize,
    sharpness: Vec<f64x4>,
    offsets: Vec<f64x4>,
    scores: Vec<f64x4>,
    /// The terms that were not negligible for the last point.
    terms: Vec<Term>,
}

impl Soft {
    pub fn new(centers: &Matrix, sharpness: &[f64], offsets: &[f64]) -> Self {
        let sharpness = to_lanes(sharpness, 1.0);
        Self {
            packed: Arc::new(Packed::new(centers)),
            count: centers.rows(),
            dims: centers.cols(),
            offsets: to_lanes(offsets, 0.0),
            scores: sharpness.clone(),
            terms: vec![(0, f64x4::ZERO); sharpness.len()],
            sharpness,
        }
    }

    /// Scores by Gaussians that all have the same radius and the same height.
    pub fn equal(centers: &Matrix, radius: f64) -> Self {
        Self::new(centers, &vec![0.5 / (radius * radius); centers.rows()], &vec![0.0; centers.rows()])
    }

    pub fn set_offsets(&mut self, offsets: &[f64]) {
        self.offsets = to_lanes(offsets, 0.0);
    }

    /// An upper bound on the operations for one point.
    pub fn cost(&self) -> usize {
        self.count * (self.dims + 6) + 40
    }

    /// Scores every center and returns the highest score. If the point has more coordinates than the centers,
    /// the extra ones are ignored.
    fn score(&mut self, point: &[f64]) -> f64 {
        let mut highest = f64x4::splat(f64::MIN);
        let distances = self.packed.squared_distances(&point[..self.dims]);
        let shapes = self.offsets.iter().zip(&self.sharpness);
        for ((score, distance), (&offset, &sharpness)) in self.scores.iter_mut().zip(distances).zip(shapes) {
            *score = offset - sharpness * distance;
            highest = highest.fast_max(*score);
        }
        highest.to_array().into_iter().fold(f64::MIN, f64::max)
    }

    /// Returns the terms e^(score - level) that are not negligible, and their sum.
    fn exponentiate(&mut self, level: f64) -> (&[Term], f64) {
        let mut kept = 0;
        for (block, &score) in self.scores.iter().enumerate() {
            // We always write the entry, and advance only if it is kept. This avoids an unpredictable branch.
            self.terms[kept] = (block, score - level);
            kept += usize::from((score - level).simd_gt(f64x4::splat(NEGLIGIBLE)).any());
        }
        let mut total = f64x4::ZERO;
        for (_, term) in &mut self.terms[..kept] {
            *term = exp64(*term);
            total += *term;
        }
        (&self.terms[..kept], lane_sum(total))
    }

    /// Returns ln Σ e^score over all centers.
    pub fn log_total(&mut self, point: &[f64]) -> f64 {
        let highest = self.score(point);
        highest + libm::log(self.exponentiate(highest).1)
    }

    /// The center with the highest score; the lowest index wins a tie.
    pub fn best(&mut self, point: &[f64]) -> usize {
        let highest = self.score(point);
        self.scores.iter().flat_map(|block| block.to_array()).position(|score| score == highest).unwrap_or(0)
    }

    /// Applies a method such as [`Self::best`] to each of the `points`, on all threads.
    pub async fn for_each_point<T: Send>(
        &self,
        phase: &'static str,
        points: &Matrix,
        method: fn(&mut Self, &[f64]) -> T,
    ) -> Vec<T> {
        let apply = async |rows: Range<usize>| {
            let mut soft = self.clone();
            work(rows.len() * soft.cost()).await;
            rows.map(|row| method(&mut soft, &points[row])).collect()
        };
        parallel::map_ranges(phase, points.rows(), self.cost(), apply).await
    }

    /// Finds the weight of `point` for each center.
    fn weigh(&mut self, point: &[f64], weighting: Weighting) -> Weights<'_> {
        let highest = self.score(point);
        match weighting {
            Weighting::Normalized => {
                let (terms, total) = self.exponentiate(highest);
                Weights { terms, scale: 1.0 / total, log_total: highest + libm::log(total) }
            }
            Weighting::Unnormalized => {
                Weights { terms: self.exponentiate(0.0).0, scale: 1.0, log_total: 0.0 }
            }
        }
    }

    /// Adds the `points` to each center's sums with the weight e^score, which must not exceed 1.
    pub async fn add_unshared(&mut self, points: &[&[f64]], tally: &mut Tally) {
        tally.add_all(self, points, Weighting::Unnormalized, |_| {}).await;
    }

    /// Assigns each point softly to the centers. Returns the weighted sums, and the mean of ln Σ e^score over
    /// the points.
    pub async fn share_out(&mut self, points: &Matrix) -> (Sums, f64) {
        let mut tally = Tally::new(self.count, points.cols());
        let points: Vec<&[f64]> = points.iter().collect();
        let progress = |done| report("Assigning the points", done, points.len());
        tally.add_all(self, &points, Weighting::Normalized, progress).await;
        (tally.sums(), tally.log_totals / points.len() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::squared_distance;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;
    use crate::testing::assert_close;

    #[test]
    fn the_sums_equal_those_of_a_plain_softmax() {
        let mut random = Stream::new(1, Purpose::Data);
        for (count, dims, sharpest) in [(1, 1, 5.0), (7, 2, 300.0), (30, 2, 500.0), (13, 5, 40.0)] {
            let [centers, points] =
                [count, 50].map(|rows| Matrix::from_fn(rows, dims, |_, _| random.uniform()));
            let sharpness: Vec<_> = (0..count).map(|_| sharpest * random.uniform()).collect();
            let offsets: Vec<_> = (0..count).map(|_| random.normal()).collect();
            let (sums, log) = finish(Soft::new(&centers, &sharpness, &offsets).share_out(&points));
            let term = |unit: usize, point: &[f64]| {
                libm::exp(offsets[unit] - sharpness[unit] * squared_distance(point, &centers[unit]))
            };
            let total = |point: &[f64]| (0..count).map(|unit| term(unit, point)).sum::<f64>();
            assert_close(&[log], &[points.iter().map(|it| libm::log(total(it))).sum::<f64>() / 50.0], 1e-11);
            for (unit, center) in centers.iter().enumerate() {
                let weighed = |of: &dyn Fn(&[f64]) -> f64| {
                    points.iter().map(|point| of(point) * term(unit, point) / total(point)).sum::<f64>()
                };
                assert_close(
                    &[sums.mass(unit), sums.moment(unit)[0], sums.scatter(unit, center)],
                    &[weighed(&|_| 1.0), weighed(&|it| it[0]), weighed(&|it| squared_distance(it, center))],
                    1e-10,
                );
            }
        }
    }
}
