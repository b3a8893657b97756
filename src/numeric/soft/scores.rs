//! Scores each center for a point, and turns the scores into weights.

use crate::numeric::matrix::Matrix;
use crate::numeric::packed::Packed;
use crate::numeric::parallel;
use crate::numeric::simd::{exp64, lane_sum, to_lanes};
use crate::numeric::task::work;
use std::ops::Range;
use std::sync::Arc;
use wide::f64x4;

/// A block of four scores is skipped if all lie this far below the highest score. Each skipped term is less
/// than 1e-13 of the largest term.
const NEGLIGIBLE: f64 = -30.0;

/// The index of a block of four centers, and their exponentiated scores.
pub(super) type Term = (usize, f64x4);

#[derive(Clone, Copy)]
pub(super) enum Weighting {
    /// A point's weights are its shares, which add up to 1.
    Normalized,
    /// A point's weights are e^score.
    Unnormalized,
}

/// The weights of one point, which are its `terms` times `scale`.
pub(super) struct Weights<'a> {
    pub terms: &'a [Term],
    pub scale: f64,
    /// ln Σ e^score if the weights are normalized, and otherwise 0.
    pub log_total: f64,
}

/// A softmax over centers. For a point v, center i gets the score `offset_i - sharpness_i |v - w_i|²`, and a
/// share of the point in proportion to e^score. Each thread scores with a clone of its own.
#[derive(Clone)]
pub struct Soft {
    packed: Arc<Packed>,
    pub(super) count: usize,
    pub(super) dims: usize,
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
    pub(super) fn weigh(&mut self, point: &[f64], weighting: Weighting) -> Weights<'_> {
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
}
