//! Affinities, which say how strongly each point attracts its neighbors. This file holds their storage and
//! the calibration that t-SNE and UMAP share. Each method defines its own weights, in its own folder.

use crate::numeric::simd::{LANES, exp64, lane_sum, to_lanes};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use wide::{f32x4, f64x4};

const PHASE: &str = "Weighting the neighbors";
/// A bisection stops when it is this close to its target.
const TOLERANCE: f64 = 1e-5;
const MOST_BISECTIONS: usize = 200;

/// A sparse symmetric matrix of affinities. Each row is padded to a multiple of four with entries of weight
/// zero that refer to the row's own point.
#[derive(Default)]
pub struct Affinities {
    /// Where each row ends in `entries`.
    ends: Vec<usize>,
    entries: Vec<([u32; LANES], f32x4)>,
}

impl Affinities {
    /// Makes `directed` weights symmetric, by applying `combine` to each pair's weights in both directions.
    pub async fn union(directed: &Sparse, combine: &dyn Fn(f64, f64) -> f64) -> Self {
        let reversed = directed.transposed();
        let mut union = Self::default();
        let mut backward = vec![None; directed.rows()];
        for point in 0..directed.rows() {
            reversed.row(point).for_each(|(other, weight)| backward[other] = Some(weight));
            let mut row = Vec::new();
            for (other, weight) in directed.row(point) {
                row.push((other, combine(weight, backward[other].take().unwrap_or(0.0))));
            }
            for (other, _) in reversed.row(point) {
                row.extend(backward[other].take().map(|weight| (other, combine(0.0, weight))));
            }
            work(40 * row.len()).await;
            union.push_row(point, row);
        }
        union
    }

    fn push_row(&mut self, point: usize, mut row: Vec<(usize, f64)>) {
        // Smaller weights would move nothing, and their products would be subnormal numbers, which are slow.
        row.retain(|&(_, weight)| weight > 1e-20);
        row.resize(row.len().next_multiple_of(LANES), (point, 0.0));
        for four in row.as_chunks::<LANES>().0 {
            self.entries.push((four.map(|it| it.0 as u32), four.map(|it| it.1 as f32).into()));
        }
        self.ends.push(self.entries.len());
    }

    pub fn points(&self) -> usize {
        self.ends.len()
    }

    /// A point's neighbors and their weights, four at a time.
    #[inline]
    pub fn fours(&self, point: usize) -> &[([u32; LANES], f32x4)] {
        &self.entries[if point == 0 { 0 } else { self.ends[point - 1] }..self.ends[point]]
    }

    pub fn row(&self, point: usize) -> impl Iterator<Item = (usize, f64)> {
        let pairs =
            self.fours(point).iter().flat_map(|(others, weights)| others.iter().zip(weights.to_array()));
        pairs.filter(|&(_, weight)| weight > 0.0).map(|(&other, weight)| (other as usize, weight.into()))
    }
}

/// Turns the distances to each point's `nearest` neighbors into weights, one point at a time.
pub async fn weigh_rows(nearest: &Sparse, weigh: &dyn Fn(&[f64]) -> Vec<f64>) -> Sparse {
    let mut weights = Sparse::default();
    for point in 0..nearest.rows() {
        let (others, distances): (Vec<usize>, Vec<f64>) = nearest.row(point).unzip();
        others.iter().zip(weigh(&distances)).for_each(|(&other, weight)| weights.push(other, weight));
        weights.end_row();
        report(PHASE, point, nearest.rows());
        work(200 * others.len()).await;
    }
    weights
}

/// Finds the x > 0 at which `excess` is zero. `excess` must be a decreasing function.
pub fn bisect(start: f64, excess: impl Fn(f64) -> f64) -> f64 {
    let mut low = 0.0;
    let mut high = f64::INFINITY;
    let mut x = start;
    for _ in 0..MOST_BISECTIONS {
        match excess(x) {
            excess if excess.abs() <= TOLERANCE => break,
            0.0.. => low = x,
            _ => high = x,
        }
        x = if high.is_finite() { (low + high) / 2.0 } else { 2.0 * x };
    }
    x
}

/// Gives each gap the weight exp(-steepness × gap). Returns the sum of the weights, and the sum of
/// weight × gap.
pub fn decay_sums(gaps: &[f64x4], steepness: f64) -> (f64, f64) {
    let mut total = f64x4::ZERO;
    let mut moment = f64x4::ZERO;
    for &gap in gaps {
        let weight = exp64(gap * -steepness);
        total += weight;
        moment += weight * gap;
    }
    (lane_sum(total), lane_sum(moment))
}

/// The weights exp(-steepness × gap) of the first `count` gaps.
pub fn decays(gaps: &[f64x4], steepness: f64, count: usize) -> impl Iterator<Item = f64> {
    gaps.iter().flat_map(move |&gap| exp64(gap * -steepness).to_array()).take(count)
}

/// Divides the gaps by their mean, so that a bisection starts near its solution at any scale of the data.
/// Returns the scaled gaps and the mean.
pub fn relative(gaps: &[f64]) -> (Vec<f64x4>, f64) {
    // The gap in the unused lanes. It is so large that their weight is zero at any steepness that a bisection
    // can reach.
    const SPARE: f64 = 1e100;
    let unit = crate::numeric::mean(gaps).max(1e-300);
    (to_lanes(&gaps.iter().map(|gap| gap / unit).collect::<Vec<_>>(), SPARE), unit)
}
