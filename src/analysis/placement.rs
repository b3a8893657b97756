//! Where points that an embedding has not seen go in its plane.

use crate::data::Dataset;
use crate::model::{Model, Placement};
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use crate::numeric::tree::Tree;
use crate::parts::distinct::Distinct;
use crate::parts::graph::{Edge, Graph};
use crate::parts::reconstruction::among_nodes;

pub struct Embedded {
    /// Two coordinates for each point.
    pub positions: Matrix,
    /// From each point to the plane of a projection, or to the nearest node of a graph. In the working space.
    pub distances: Vec<f64>,
}

/// `None` unless the model has an embedding by now.
pub async fn embed(data: &Dataset, model: &Model, points: &Matrix) -> Option<Embedded> {
    match model.placement.as_ref()? {
        Placement::Projection(plane) => {
            let mut distances = Vec::with_capacity(points.rows());
            for point in points.iter() {
                distances.push(plane.distance(point));
                work(12 * point.len()).await;
            }
            Some(Embedded { positions: plane.project(points, data.scaling.zoom).await, distances })
        }
        Placement::Interpolation => interpolate(data, model, points).await,
    }
}

async fn interpolate(data: &Dataset, model: &Model, points: &Matrix) -> Option<Embedded> {
    let (nodes, node_positions) = match &model.centers {
        Some(centers) => (centers, model.center_embedding.as_ref()?),
        None => (&data.points, model.embedding.as_ref()?),
    };
    // Copies of a node were merged before the graph was made, and have no edges.
    let distinct = Distinct::of(nodes).await;
    let nodes = nodes.select(&distinct.firsts);
    let node_positions = node_positions.select(&distinct.firsts);
    let merged =
        |edge: &Edge| Edge { from: distinct.places[edge.from], to: distinct.places[edge.to], ..*edge };
    let edges = model.graph.as_ref()?.edges.iter().map(merged).collect();
    let graph = Graph { nodes: nodes.rows(), edges, bridges: 0 };

    let tree = Tree::new(&nodes).await;
    let mut positions = among_nodes(points, &nodes, &tree, &graph.adjacency()).await.times(&node_positions);
    let mut distances = Vec::with_capacity(points.rows());
    let mut found = Vec::new();
    for (point, position) in points.iter().zip(positions.iter_mut()) {
        tree.nearest(point, 1, &mut found);
        let nearest = found[0];
        // The weights are regularized, so they would put a training row slightly beside its own place.
        if nearest.squared_distance == 0.0 && model.centers.is_none() {
            position.copy_from_slice(&node_positions[nearest.index]);
        }
        distances.push(nearest.squared_distance.sqrt());
        work(tree.spent()).await;
    }
    Some(Embedded { positions, distances })
}
