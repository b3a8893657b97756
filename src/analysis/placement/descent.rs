//! Places a new row by minimizing the objective that made the map. The map stays fixed, and new rows do not
//! affect each other.

use crate::analysis::nodes::EmbeddedNodes;
use crate::embedding::affinity::{fuzzy_weights, gaussian_weights};
use crate::embedding::objective::{Objective, Weighting};
use crate::embedding::tsne::attraction::attraction;
use crate::embedding::tsne::repulsion::{Cells, Masses, Rectangle, USUAL_ANGLE};
use crate::embedding::umap_curve::{Curve, Frequency, NEGATIVE_SAMPLES};
use crate::numeric::matrix::{add_scaled, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::packed::Match;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::LANES;
use crate::numeric::task::work;
use wide::f32x4;

/// The number of nearest nodes that influence a new row, in the methods that do not use all nodes.
pub const NEIGHBORS: usize = 15;

pub struct Descent<'a> {
    objective: Objective,
    nodes: &'a EmbeddedNodes,
    map: Vec<[f32; 2]>,
    cells: Cells,
    zoom: f64,
    seed: u64,
}

impl<'a> Descent<'a> {
    pub fn new(objective: Objective, nodes: &'a EmbeddedNodes, zoom: f64, seed: u64) -> Self {
        let map = nodes.single_positions();
        let cells = Cells::new(&map, Cells::angle_for(map.len(), USUAL_ANGLE));
        Self { objective, nodes, map, cells, zoom, seed }
    }

    /// Returns the position of `point` in the map. `nearest` holds the point's nearest nodes, nearest first.
    pub async fn place(&self, point: &[f64], nearest: &[Match]) -> [f64; 2] {
        match self.objective {
            Objective::Tsne { .. } => self.by_tsne(nearest).await.map(f64::from),
            Objective::Umap { curve, .. } => self.by_umap(nearest, curve).await.map(f64::from),
            Objective::Stress { weighting, .. } => self.by_stress(point, nearest[0].index, weighting).await,
        }
    }

    /// Places a row as openTSNE does, except that q is normalized for each row separately, as p is.
    async fn by_tsne(&self, nearest: &[Match]) -> [f32; 2] {
        const PERPLEXITY: f64 = 5.0;
        const STEPS: usize = 250;
        const RATE: f32 = 0.1;
        const EXAGGERATION: f32 = 1.5;
        const STEEPEST: f32 = 0.25;
        let weights =
            gaussian_weights(&distances(nearest), PERPLEXITY.min(nearest.len() as f64 / 3.0).max(1.0));
        let mut neighbors = vec![([0; LANES], f32x4::ZERO); nearest.len().div_ceil(LANES)];
        for (at, (node, weight)) in nearest.iter().zip(weights).enumerate() {
            let (nodes, weights) = &mut neighbors[at / LANES];
            nodes[at % LANES] = node.index as u32;
            weights.as_mut_array()[at % LANES] = weight as f32;
        }
        let mut position = [0, 1].map(|axis| {
            let values: Vec<f64> =
                nearest.iter().map(|node| self.nodes.positions[node.index][axis]).collect();
            values[ascending(&values)[values.len() / 2]] as f32
        });
        let reach = STEPS as f32 * RATE * STEEPEST;
        let region = Rectangle { low: position.map(|it| it - reach), high: position.map(|it| it + reach) };
        let mut masses = Masses::default();
        self.cells.masses_around(region, &mut masses);
        for _ in 0..STEPS {
            let pull = attraction(position, &neighbors, &self.map);
            let push = masses.push_on(position);
            let g = [0, 1].map(|axis| EXAGGERATION * pull[axis] - push.force[axis] / push.similarity);
            let damping = (STEEPEST / (g[0] * g[0] + g[1] * g[1]).sqrt()).min(1.0);
            position = [0, 1].map(|axis| position[axis] - RATE * damping * g[axis]);
            work(2 * masses.count + 100).await;
        }
        position
    }

    /// Places a row as umap-learn does. Every row draws the same random nodes, so its position does not
    /// depend on the other new rows.
    async fn by_umap(&self, nearest: &[Match], curve: Curve) -> [f32; 2] {
        const EPOCHS: u32 = 100;
        const FIRST_RATE: f32 = 0.25;
        let weights = fuzzy_weights(&distances(nearest), 0.0, nearest.len());
        let total: f64 = weights.iter().sum();
        let mut mean = [0.0; 2];
        for (node, weight) in nearest.iter().zip(&weights) {
            let share = if total > 0.0 { weight / total } else { 1.0 / nearest.len() as f64 };
            add_scaled(&mut mean, share, &self.nodes.positions[node.index]);
        }
        let mut position = mean.map(|it| f32x4::splat(it as f32));
        let mut random = Stream::new(self.seed, Purpose::Measurement);
        for epoch in 0..EPOCHS {
            let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
            let mut react = |node: usize, force: fn(Curve, [f32x4; 2]) -> [f32x4; 2]| {
                let [dx, dy] =
                    force(curve, [position[0] - self.map[node][0], position[1] - self.map[node][1]]);
                position = [position[0] + dx * rate, position[1] + dy * rate];
            };
            for (node, _) in
                nearest.iter().zip(&weights).filter(|(_, it)| Frequency::of(**it).fires_in(epoch))
            {
                react(node.index, Curve::pull);
                (0..NEGATIVE_SAMPLES).for_each(|_| react(random.below(self.map.len()), Curve::push));
            }
        }
        work(200_000).await;
        position.map(|it| it.as_array()[0])
    }

    /// Minimizes the stress of the row's own pairs by majorization: y ← Σ w (y_j + D (y - y_j) / d) / Σ w.
    async fn by_stress(&self, point: &[f64], nearest: usize, weighting: Weighting) -> [f64; 2] {
        const STEPS: usize = 40;
        let positions = &self.nodes.positions;
        let mut anchors: Vec<usize> = (0..positions.rows()).collect();
        // A CCA map may be torn, so we trust only the part around the nearest node.
        if let Weighting::Within(_) = weighting {
            let squares: Vec<f64> =
                positions.iter().map(|it| squared_distance(it, &positions[nearest])).collect();
            anchors = ascending(&squares).into_iter().take(NEIGHBORS).collect();
        }
        let points = self.nodes.merged.nodes.coordinates();
        let distance = |&anchor: &usize| self.zoom * squared_distance(point, &points[anchor]).sqrt();
        let distances: Vec<f64> = anchors.iter().map(distance).collect();
        work(2 * points.values().len() + 40 * points.rows()).await;
        let mut position = [positions[nearest][0], positions[nearest][1]];
        for _ in 0..STEPS {
            let mut sum = [0.0; 2];
            let mut total = 0.0;
            for (&anchor, &in_data) in anchors.iter().zip(&distances) {
                let x = positions[anchor][0];
                let y = positions[anchor][1];
                let dx = position[0] - x;
                let dy = position[1] - y;
                let in_map = (dx * dx + dy * dy).sqrt();
                let stretch = if in_map > 0.0 { in_data / in_map } else { 0.0 };
                let weight = weighting.weight(in_data, 0.0);
                sum = [sum[0] + weight * (x + stretch * dx), sum[1] + weight * (y + stretch * dy)];
                total += weight;
            }
            position = [sum[0] / total, sum[1] / total];
            work(15 * anchors.len()).await;
        }
        position
    }
}

fn distances(nearest: &[Match]) -> Vec<f64> {
    nearest.iter().map(|node| node.squared_distance.sqrt()).collect()
}
