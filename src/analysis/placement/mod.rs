//! Places new points in an existing embedding.

pub mod descent;
pub mod filling;
pub mod unusual;

use super::nodes::EmbeddedNodes;
use crate::embedding::graph::{Edge, Graph};
use crate::embedding::reconstruction::among_nodes;
use crate::map::TrainedMap;
use crate::model::{Model, Placement};
use crate::numeric::matrix::Matrix;
use crate::numeric::packed::Match;
use crate::numeric::task::{report, work};
use descent::{Descent, NEIGHBORS};

pub struct Embedded {
    /// Two coordinates for each point.
    pub positions: Matrix,
    /// The distance from each point to the plane of a projection, or else to the nearest node, in the working
    /// space.
    pub distances: Vec<f64>,
}

/// Places the `points`. Returns `None` if the model has no embedding yet.
pub async fn embed(map: &TrainedMap, points: &Matrix) -> Option<Embedded> {
    let TrainedMap { data, model, .. } = map;
    match model.placement.as_ref()? {
        Placement::Projection(plane) => {
            let mut distances = Vec::with_capacity(points.rows());
            for point in points.iter() {
                distances.push(plane.distance(point));
                work(12 * point.len()).await;
            }
            Some(Embedded { positions: plane.project(points, data.scaling.zoom).await, distances })
        }
        Placement::Interpolation => interpolate(model, &EmbeddedNodes::of(map).await?, points).await,
        Placement::Descent => descend(map, &EmbeddedNodes::of(map).await?, points).await,
    }
}

async fn interpolate(model: &Model, nodes: &EmbeddedNodes, points: &Matrix) -> Option<Embedded> {
    // Duplicate nodes were merged before the graph was built, so only their first copies have edges.
    let places = &nodes.merged.distinct.places;
    let merged = |edge: &Edge| Edge { from: places[edge.from], to: places[edge.to], ..*edge };
    let edges = model.graph.as_ref()?.edges.iter().map(merged).collect();
    let graph = Graph { nodes: nodes.merged.count(), edges, bridges: 0 };

    let mut positions =
        among_nodes(points, &nodes.merged.nodes, &graph.adjacency()).await.times(&nodes.positions);
    let mut distances = Vec::with_capacity(points.rows());
    let mut found = Vec::new();
    for (point, position) in points.iter().zip(positions.iter_mut()) {
        nodes.merged.nodes.nearest_to(point, 1, &mut found).await;
        let nearest = found[0];
        // The weights are regularized, so they would put a training row slightly off its own position.
        if nearest.squared_distance == 0.0 && model.centers.is_none() {
            position.copy_from_slice(&nodes.positions[nearest.index]);
        }
        distances.push(nearest.squared_distance.sqrt());
    }
    Some(Embedded { positions, distances })
}

async fn descend(map: &TrainedMap, nodes: &EmbeddedNodes, points: &Matrix) -> Option<Embedded> {
    let descent = Descent::new(map.model.objective?, nodes, map.data.scaling.zoom, map.seed);

    let mut embedded = Embedded { positions: Matrix::zeros(points.rows(), 2), distances: Vec::new() };
    let mut nearest = Vec::new();
    for (row, point) in points.iter().enumerate() {
        nodes.merged.nodes.nearest_to(point, NEIGHBORS, &mut nearest).await;
        report("Placing the new rows", row, points.rows());
        let Match { index, squared_distance } = nearest[0];
        if squared_distance == 0.0 {
            embedded.positions[row].copy_from_slice(&nodes.positions[index]);
        } else {
            embedded.positions[row].copy_from_slice(&descent.place(point, &nearest).await);
        }
        embedded.distances.push(squared_distance.sqrt());
    }
    Some(embedded)
}
