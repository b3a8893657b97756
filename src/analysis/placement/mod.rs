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
use crate::numeric::parallel;
use crate::numeric::task::work;
use descent::{Descent, NEIGHBORS};

/// Roughly the operations that the descent of one row takes.
const DESCENT_COST: usize = 200_000;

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

    let (weights, nearest) = among_nodes(points, &nodes.merged.nodes, &graph.adjacency()).await;
    let mut positions = weights.times(&nodes.positions);
    let mut distances = Vec::with_capacity(points.rows());
    for (position, nearest) in positions.iter_mut().zip(nearest) {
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

    let (positions, nodes) = (&nodes.positions, &nodes.merged.nodes);
    let place = async |row: usize| {
        let mut nearest = Vec::new();
        nodes.nearest_to(&points[row], NEIGHBORS, &mut nearest).await;
        let Match { index, squared_distance } = nearest[0];
        let position = if squared_distance == 0.0 {
            [positions[index][0], positions[index][1]]
        } else {
            descent.place(&points[row], &nearest).await
        };
        (position, squared_distance.sqrt())
    };
    let placed = parallel::map_each("Placing the new rows", points.rows(), DESCENT_COST, place).await;
    let (positions, distances): (Vec<[f64; 2]>, _) = placed.into_iter().unzip();
    Some(Embedded { positions: Matrix::from_values(2, positions.into_flattened()), distances })
}
