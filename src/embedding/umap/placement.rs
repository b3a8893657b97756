//! Places a new row in a finished UMAP map, which stays fixed.

use super::affinity::fuzzy_weights;
use super::curve::{Curve, Frequency, NEGATIVE_SAMPLES};
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::packed::Match;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::work;
use wide::f32x4;

/// Places a row as umap-learn does. Every row draws the same random nodes, so its position does not
/// depend on the other new rows.
///
/// `nearest` holds the row's nearest nodes, nearest first. `positions` and `map` hold the positions of all
/// nodes, in double and in single precision.
pub async fn place(
    nearest: &[Match],
    positions: &Matrix,
    map: &[[f32; 2]],
    curve: Curve,
    seed: u64,
) -> [f32; 2] {
    const EPOCHS: u32 = 100;
    const FIRST_RATE: f32 = 0.25;
    let distances: Vec<f64> = nearest.iter().map(|node| node.squared_distance.sqrt()).collect();
    let weights = fuzzy_weights(&distances, 0.0, nearest.len());
    let total: f64 = weights.iter().sum();
    let mut mean = [0.0; 2];
    for (node, weight) in nearest.iter().zip(&weights) {
        let share = if total > 0.0 { weight / total } else { 1.0 / nearest.len() as f64 };
        add_scaled(&mut mean, share, &positions[node.index]);
    }
    let mut position = mean.map(|it| f32x4::splat(it as f32));
    let mut random = Stream::new(seed, Purpose::Measurement);
    for epoch in 0..EPOCHS {
        let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        let mut react = |node: usize, force: fn(Curve, [f32x4; 2]) -> [f32x4; 2]| {
            let [dx, dy] = force(curve, [position[0] - map[node][0], position[1] - map[node][1]]);
            position = [position[0] + dx * rate, position[1] + dy * rate];
        };
        for (node, _) in nearest.iter().zip(&weights).filter(|(_, it)| Frequency::of(**it).fires_in(epoch)) {
            react(node.index, Curve::pull);
            (0..NEGATIVE_SAMPLES).for_each(|_| react(random.below(map.len()), Curve::push));
        }
    }
    work(200_000).await;
    position.map(|it| it.as_array()[0])
}
