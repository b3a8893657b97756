//! Affinities, which say how strongly each point attracts its neighbors: t-SNE's joint probabilities and
//! UMAP's fuzzy graph.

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
    /// t-SNE's joint probabilities p_ij = (p(j|i) + p(i|j)) / 2n, from the distances to each point's
    /// `nearest` neighbors.
    pub async fn gaussian(nearest: &Sparse, perplexity: f64) -> Self {
        let conditional = weigh_rows(nearest, &|distances| gaussian_weights(distances, perplexity)).await;
        let count = nearest.rows() as f64;
        Self::union(&conditional, &|forward, backward| (forward + backward) / (2.0 * count)).await
    }

    /// UMAP's fuzzy union v_ij + v_ji - v_ij v_ji, from the distances to each point's `nearest` neighbors.
    pub async fn fuzzy(nearest: &Sparse) -> Self {
        let weights = |distances: &[f64]| {
            let rho = distances.iter().copied().find(|&distance| distance > 0.0).unwrap_or(0.0);
            fuzzy_weights(distances, rho, distances.len() + 1)
        };
        let directed = weigh_rows(nearest, &weights).await;
        Self::union(&directed, &|forward, backward| forward + backward - forward * backward).await
    }

    async fn union(directed: &Sparse, combine: &dyn Fn(f64, f64) -> f64) -> Self {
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

async fn weigh_rows(nearest: &Sparse, weigh: &dyn Fn(&[f64]) -> Vec<f64>) -> Sparse {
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
fn bisect(start: f64, excess: impl Fn(f64) -> f64) -> f64 {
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

/// Gives each gap the weight exp(-steepness × gap). Returns the sum of the weights, and the sum of weight ×
/// gap.
fn decay_sums(gaps: &[f64x4], steepness: f64) -> (f64, f64) {
    let mut total = f64x4::ZERO;
    let mut moment = f64x4::ZERO;
    for &gap in gaps {
        let weight = exp64(gap * -steepness);
        total += weight;
        moment += weight * gap;
    }
    (lane_sum(total), lane_sum(moment))
}

fn decays(gaps: &[f64x4], steepness: f64, count: usize) -> impl Iterator<Item = f64> {
    gaps.iter().flat_map(move |&gap| exp64(gap * -steepness).to_array()).take(count)
}

/// Divides the gaps by their mean, so that a bisection starts near its solution at any scale of the data.
/// Returns the scaled gaps and the mean.
fn relative(gaps: &[f64]) -> (Vec<f64x4>, f64) {
    // The gap in the unused lanes. It is so large that their weight is zero at any steepness that a bisection
    // can reach.
    const SPARE: f64 = 1e100;
    let unit = crate::numeric::mean(gaps).max(1e-300);
    (to_lanes(&gaps.iter().map(|gap| gap / unit).collect::<Vec<_>>(), SPARE), unit)
}

/// t-SNE's conditional probabilities p(j|i) ∝ exp(-β D²), with β chosen so that their entropy is
/// ln(`perplexity`). The `distances` must be in ascending order.
pub fn gaussian_weights(distances: &[f64], perplexity: f64) -> Vec<f64> {
    // We subtract the smallest D². Otherwise all the weights of an outlier would underflow to zero.
    let gaps: Vec<f64> = distances.iter().map(|it| it * it - distances[0] * distances[0]).collect();
    let (gaps, _) = relative(&gaps);
    let target = libm::log(perplexity);
    let beta = bisect(4.0, |beta| {
        let (total, moment) = decay_sums(&gaps, beta);
        libm::log(total) + beta * moment / total - target
    });
    let (total, _) = decay_sums(&gaps, beta);
    decays(&gaps, beta, distances.len()).map(|weight| weight / total).collect()
}

/// UMAP's directed weights v = exp(-max(0, D - ρ) / σ), with σ chosen so that they sum to log₂(`neighbors`).
pub fn fuzzy_weights(distances: &[f64], rho: f64, neighbors: usize) -> Vec<f64> {
    let gaps: Vec<f64> = distances.iter().map(|distance| (distance - rho).max(0.0)).collect();
    let (gaps, unit) = relative(&gaps);
    let target = libm::log2(neighbors as f64);
    let steepness = bisect(2.0, |steepness| decay_sums(&gaps, steepness).0 - target);
    let least_sigma = 1e-3 * distances.iter().sum::<f64>() / neighbors as f64;
    decays(&gaps, steepness.min(unit / least_sigma), distances.len()).collect()
}
