//! t-SNE's cost, the Kullback-Leibler divergence KL = Σ p ln(p / q) = Σ p ln(p (1 + d²)) + ln Z. It is
//! measured without exaggeration.

use crate::analysis::nodes::EmbeddedNodes;
use crate::embedding::affinity::Affinities;
use crate::embedding::merged::Kernel;
use crate::embedding::objective::Objective;
use crate::embedding::tsne::repulsion::Cells;
use crate::map::TrainedMap;
use crate::model::Measure;
use crate::numeric::simd::{gather, lane_sum32, ln32};
use crate::numeric::task::work;
use wide::f32x4;

pub const KEY: &str = "divergence";
/// This Barnes-Hut angle is smaller than in training, because an error in Z goes straight into the result.
const ANGLE: f64 = 0.25;

pub async fn measure(map: &TrainedMap) -> Option<Measure> {
    let Some(Objective::Tsne { perplexity, .. }) = map.model.objective else { return None };
    // We skip step 0, where the search for neighbors would delay the first picture.
    let nodes = EmbeddedNodes::of(map).await.filter(|_| map.step > 0)?;
    let p = nodes.merged.affinities(Kernel::Gaussian { perplexity }).await;
    Some(Measure::new(KEY, "Divergence (KL)", divergence(&p, &nodes.single_positions()).await))
}

pub async fn divergence(affinities: &Affinities, map: &[[f32; 2]]) -> f64 {
    let (_, total) = Cells::new(map, Cells::angle_for(map.len(), ANGLE)).repulsion().await;
    let mut sum = libm::log(total);
    for (point, &[x, y]) in map.iter().enumerate() {
        let mut terms = f32x4::ZERO;
        for &(others, p) in affinities.fours(point) {
            let [xs, ys] = gather(map, others);
            let square = (x - xs) * (x - xs) + (y - ys) * (y - ys);
            terms += p * ln32(p * (square + 1.0) + f32::MIN_POSITIVE);
        }
        sum += f64::from(lane_sum32(terms));
        work(20 * affinities.fours(point).len()).await;
    }
    sum
}
