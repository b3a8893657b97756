//! Affinities, which say how strongly each point attracts its neighbors. This file holds their storage and
//! the calibration that t-SNE and UMAP share. Each method defines its own weights, in its own folder.

use crate::numeric::order::places;
use crate::numeric::parallel;
use crate::numeric::simd::{LANES, exp64, lane_sum, to_lanes};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;
use wide::{f32x4, f64x4};

const PHASE: &str = "Weighting the neighbors";
/// A bisection stops when it is this close to its target.
const TOLERANCE: f64 = 1e-5;
const MOST_BISECTIONS: usize = 200;

/// A sparse symmetric matrix of affinities. Each row is padded to a multiple of four with entries of weight
/// zero that refer to the row's own point.
///
/// The points are stored in an order that keeps neighbors together, so that a pass over a large map finds their
/// positions in the processor's cache. A point's index in that order is its place.
pub struct Affinities {
    /// The point at each place.
    pub order: Vec<usize>,
    places: Vec<usize>,
    /// Where the row of each place ends in `entries`.
    ends: Vec<usize>,
    entries: Vec<([u32; LANES], f32x4)>,
}

impl Affinities {
    /// Makes `directed` weights symmetric, by applying `combine` to each pair's weights in both directions.
    pub async fn union(directed: &Sparse, combine: &dyn Fn(f64, f64) -> f64) -> Self {
        let reversed = directed.transposed();
        let order = depth_first(directed);
        let mut union = Self { places: places(&order), order, ends: Vec::new(), entries: Vec::new() };
        let mut backward = vec![None; directed.rows()];
        for place in 0..directed.rows() {
            let point = union.order[place];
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
            self.entries.push((four.map(|it| self.places[it.0] as u32), four.map(|it| it.1 as f32).into()));
        }
        self.ends.push(self.entries.len());
    }

    pub fn points(&self) -> usize {
        self.ends.len()
    }

    /// The positions of a `map` by place, as [`Self::fours`] refers to them.
    pub fn by_place(&self, map: &[[f32; 2]]) -> Vec<[f32; 2]> {
        self.order.iter().map(|&point| map[point]).collect()
    }

    /// The places of a point's neighbors and their weights, four at a time.
    #[inline]
    pub fn fours(&self, point: usize) -> &[([u32; LANES], f32x4)] {
        let place = self.places[point];
        &self.entries[if place == 0 { 0 } else { self.ends[place - 1] }..self.ends[place]]
    }

    /// A point's neighbors and their weights.
    pub fn row(&self, point: usize) -> impl Iterator<Item = (usize, f64)> {
        let pairs =
            self.fours(point).iter().flat_map(|(others, weights)| others.iter().zip(weights.to_array()));
        pairs
            .filter(|&(_, weight)| weight > 0.0)
            .map(|(&place, weight)| (self.order[place as usize], weight.into()))
    }
}

/// Orders the points by depth-first searches that follow each point's few `nearest` neighbors.
fn depth_first(nearest: &Sparse) -> Vec<usize> {
    const FOLLOWED: usize = 8;
    let mut order = Vec::with_capacity(nearest.rows());
    let mut is_listed = vec![false; nearest.rows()];
    let mut stack: Vec<usize> = (0..nearest.rows()).collect();
    while let Some(point) = stack.pop() {
        if !std::mem::replace(&mut is_listed[point], true) {
            order.push(point);
            stack.extend(nearest.row(point).take(FOLLOWED).map(|(other, _)| other).rev());
        }
    }
    order
}

/// Turns the distances to each point's `nearest` neighbors into weights.
pub async fn weigh_rows(nearest: &Sparse, weigh: &(dyn Fn(&[f64]) -> Vec<f64> + Sync)) -> Sparse {
    let cost = 200 * nearest.row(0).len();
    let weigh_row = async |point| {
        let (others, distances): (Vec<usize>, Vec<f64>) = nearest.row(point).unzip();
        work(cost).await;
        others.into_iter().zip(weigh(&distances)).collect()
    };
    Sparse::from_rows(parallel::map_each(PHASE, nearest.rows(), cost, weigh_row).await)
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
