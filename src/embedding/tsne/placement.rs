//! Places a new row in a finished t-SNE map, which stays fixed.

use super::affinity::gaussian_weights;
use super::attraction::attraction;
use super::repulsion::{Cells, Masses, Rectangle};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::packed::Match;
use crate::numeric::simd::LANES;
use crate::numeric::task::work;
use wide::f32x4;

/// Places a row as openTSNE does, except for the [`start`], and that q is normalized for each row separately,
/// as p is.
///
/// `nearest` holds the row's nearest nodes, nearest first. `positions` and `map` hold the positions of all
/// nodes, in double and in single precision.
pub async fn place(nearest: &[Match], positions: &Matrix, map: &[[f32; 2]], cells: &Cells) -> [f32; 2] {
    const PERPLEXITY: f64 = 5.0;
    const STEPS: usize = 250;
    const RATE: f32 = 0.1;
    const EXAGGERATION: f32 = 1.5;
    const STEEPEST: f32 = 0.25;
    let distances: Vec<f64> = nearest.iter().map(|node| node.squared_distance.sqrt()).collect();
    let weights = gaussian_weights(&distances, PERPLEXITY.min(nearest.len() as f64 / 3.0).max(1.0));
    let mut neighbors = vec![([0; LANES], f32x4::ZERO); nearest.len().div_ceil(LANES)];
    for (at, (node, &weight)) in nearest.iter().zip(&weights).enumerate() {
        let (nodes, weights) = &mut neighbors[at / LANES];
        nodes[at % LANES] = node.index as u32;
        weights.as_mut_array()[at % LANES] = weight as f32;
    }
    let mut position = start(nearest, &weights, positions).map(|it| it as f32);
    let reach = STEPS as f32 * RATE * STEEPEST;
    let region = Rectangle { low: position.map(|it| it - reach), high: position.map(|it| it + reach) };
    let mut masses = Masses::default();
    cells.masses_around(region, &mut masses);
    for _ in 0..STEPS {
        let pull = attraction(position, &neighbors, map);
        let push = masses.push_on(position);
        let g = [0, 1].map(|axis| EXAGGERATION * pull[axis] - push.force[axis] / push.similarity);
        let damping = (STEEPEST / (g[0] * g[0] + g[1] * g[1]).sqrt()).min(1.0);
        position = [0, 1].map(|axis| position[axis] - RATE * damping * g[axis]);
        work(2 * masses.count + 100).await;
    }
    position
}

/// Where the descent starts: at the median of the neighbors' positions, as in openTSNE.
///
/// If the row belongs to a clump of only a few nodes, most of its neighbors lie in other clumps, and so does
/// their median. The descent cannot cross the gap between clumps. So it starts at the nearest node whenever
/// the attraction's cost, Σ p ln(1 + d²), is clearly lower there.
fn start(nearest: &[Match], weights: &[f64], positions: &Matrix) -> [f64; 2] {
    const CLEAR_GAIN: f64 = 1.0;
    let median = [0, 1].map(|axis| {
        let values: Vec<f64> = nearest.iter().map(|node| positions[node.index][axis]).collect();
        values[ascending(&values)[values.len() / 2]]
    });
    let closest = [0, 1].map(|axis| positions[nearest[0].index][axis]);
    let cost = |start: [f64; 2]| -> f64 {
        let log_distance = |node: &Match| libm::log1p(squared_distance(&start, &positions[node.index]));
        nearest.iter().zip(weights).map(|(node, p)| p * log_distance(node)).sum()
    };
    if cost(closest) < cost(median) - CLEAR_GAIN { closest } else { median }
}
