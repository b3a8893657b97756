//! t-SNE's cost, the Kullback-Leibler divergence KL = Σ p ln(p / q) = Σ p ln(p (1 + d²)) + ln Z. It is
//! measured without exaggeration.

use super::repulsion::Cells;
use crate::embedding::affinity::Affinities;
use crate::numeric::simd::{gather, lane_sum32, ln32};
use crate::numeric::task::work;
use wide::f32x4;

/// This Barnes-Hut angle is smaller than in training, because an error in Z goes straight into the result.
const ANGLE: f64 = 0.25;

pub async fn divergence(affinities: &Affinities, map: &[[f32; 2]]) -> f64 {
    let (_, total) = Cells::new(map, Cells::angle_for(map.len(), ANGLE)).repulsion().await;
    let mut sum = libm::log(total);
    let by_place = affinities.by_place(map);
    for (point, &[x, y]) in map.iter().enumerate() {
        let mut terms = f32x4::ZERO;
        for &(others, p) in affinities.fours(point) {
            let [xs, ys] = gather(&by_place, others);
            let square = (x - xs) * (x - xs) + (y - ys) * (y - ys);
            terms += p * ln32(p * (square + 1.0) + f32::MIN_POSITIVE);
        }
        sum += f64::from(lane_sum32(terms));
        work(20 * affinities.fours(point).len()).await;
    }
    sum
}
