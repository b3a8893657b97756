//! Places a new row by minimizing the objective that made the map. The map stays fixed, and new rows do not
//! affect each other.

use crate::analysis::nodes::EmbeddedNodes;
use crate::embedding::objective::{Objective, Weighting};
use crate::embedding::tsne::repulsion::{Cells, USUAL_ANGLE};
use crate::embedding::{tsne, umap};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::packed::Match;
use crate::numeric::task::work;

/// The number of nearest nodes that influence a new row, in the methods that do not use all nodes.
pub const NEIGHBORS: usize = 15;

pub struct Descent<'a> {
    objective: Objective,
    /// The nodes in the working space, and in the map.
    points: &'a Matrix,
    positions: &'a Matrix,
    map: Vec<[f32; 2]>,
    cells: Cells,
    zoom: f64,
    seed: u64,
}

impl<'a> Descent<'a> {
    pub fn new(objective: Objective, nodes: &'a EmbeddedNodes, zoom: f64, seed: u64) -> Self {
        let map = nodes.single_positions();
        let cells = Cells::new(&map, Cells::angle_for(map.len(), USUAL_ANGLE));
        Self {
            objective,
            points: nodes.merged.nodes.coordinates(),
            positions: &nodes.positions,
            map,
            cells,
            zoom,
            seed,
        }
    }

    /// Returns the position of `point` in the map. `nearest` holds the point's nearest nodes, nearest first.
    pub async fn place(&self, point: &[f64], nearest: &[Match]) -> [f64; 2] {
        let positions = self.positions;
        match self.objective {
            Objective::Tsne { .. } => {
                tsne::placement::place(nearest, positions, &self.map, &self.cells).await.map(f64::from)
            }
            Objective::Umap { curve, .. } => {
                umap::placement::place(nearest, positions, &self.map, curve, self.seed).await.map(f64::from)
            }
            Objective::Stress { weighting, .. } => self.by_stress(point, nearest[0].index, weighting).await,
        }
    }

    /// Minimizes the stress of the row's own pairs by majorization: y ← Σ w (y_j + D (y - y_j) / d) / Σ w.
    async fn by_stress(&self, point: &[f64], nearest: usize, weighting: Weighting) -> [f64; 2] {
        const STEPS: usize = 40;
        let Self { points, positions, .. } = self;
        let mut anchors: Vec<usize> = (0..positions.rows()).collect();
        // A CCA map may be torn, so we trust only the part around the nearest node.
        if let Weighting::Within(_) = weighting {
            let squares: Vec<f64> =
                positions.iter().map(|it| squared_distance(it, &positions[nearest])).collect();
            anchors = ascending(&squares).into_iter().take(NEIGHBORS).collect();
        }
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
