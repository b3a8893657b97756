//! Explains the position of a node in an embedding, by its neighbors in the data and the forces on it in the
//! map.

use super::nodes::EmbeddedNodes;
use crate::embedding::affinity::Affinities;
use crate::embedding::graph::paths::distances_from;
use crate::embedding::merged::Kernel;
use crate::embedding::neighborhoods::Neighborhoods;
use crate::embedding::objective::{Objective, Weighting};
use crate::embedding::tsne::attraction::attraction;
use crate::embedding::tsne::repulsion::{Cells, USUAL_ANGLE};
use crate::embedding::umap::curve::{Curve, NEGATIVE_SAMPLES};
use crate::map::TrainedMap;
use crate::numeric::matrix::{add_scaled, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::task::work;
use wide::f32x4;

/// Every pair contributes to a stress, so we list only this many of the nearest neighbors.
const NAMED_NEIGHBORS: usize = 10;

/// The pull and the push share one scale, which depends on the method. At equilibrium they cancel.
#[derive(Default)]
pub struct Forces {
    /// The neighboring rows or units, each with its weight.
    pub neighbors: Vec<(usize, f64)>,
    pub pull: [f64; 2],
    pub push: [f64; 2],
}

/// `node` is the index of a unit, or of a point if the map has no units.
pub async fn forces(map: &TrainedMap, node: usize) -> Option<Forces> {
    let objective = map.model.objective?;
    let nodes = EmbeddedNodes::of(map).await?;
    let place = *nodes.merged.distinct.places.get(node)?;
    let mut forces = match objective {
        Objective::Tsne { perplexity, exaggeration, random_ties, search } => {
            let p = nodes
                .merged
                .affinities(Kernel::Gaussian { perplexity }, Neighborhoods { search, random_ties })
                .await;
            of_tsne(&nodes, place, &p, exaggeration).await
        }
        Objective::Umap { neighbors, curve, random_ties, search } => {
            let affinities = nodes
                .merged
                .affinities(Kernel::Fuzzy { neighbors }, Neighborhoods { search, random_ties })
                .await;
            of_umap(&nodes, place, &affinities, curve).await
        }
        Objective::Stress { weighting, along_graph } => {
            of_stress(&nodes, place, &data_distances(map, &nodes, place, along_graph).await?, weighting)
        }
    };
    forces.neighbors.iter_mut().for_each(|(neighbor, _)| *neighbor = nodes.merged.distinct.firsts[*neighbor]);
    Some(forces)
}

async fn of_tsne(nodes: &EmbeddedNodes, node: usize, p: &Affinities, exaggeration: f64) -> Forces {
    let map = nodes.single_positions();
    let (pushes, total) = Cells::new(&map, Cells::angle_for(map.len(), USUAL_ANGLE)).repulsion().await;
    Forces {
        neighbors: p.row(node).collect(),
        pull: attraction(map[node], p.fours(node), &p.by_place(&map)).map(|it| -exaggeration * f64::from(it)),
        push: pushes[node].map(|it| f64::from(it) / total),
    }
}

/// UMAP's forces are the expected moves in one epoch.
async fn of_umap(nodes: &EmbeddedNodes, node: usize, affinities: &Affinities, curve: Curve) -> Forces {
    let map = nodes.single_positions();
    let from = |other: usize| [0, 1].map(|axis| f32x4::splat(map[node][axis] - map[other][axis]));
    let first_lane = |moves: [f32x4; 2]| moves.map(|it| f64::from(it.as_array()[0]));
    let mut forces = Forces { neighbors: affinities.row(node).collect(), ..Forces::default() };
    let mut firings = 0.0;
    for &(other, weight) in &forces.neighbors {
        // An edge is sampled in both directions, and each direction pulls on both ends.
        add_scaled(&mut forces.pull, 2.0 * weight, &first_lane(curve.pull(from(other))));
        firings += weight;
    }
    let meetings = firings * NEGATIVE_SAMPLES as f64 / map.len() as f64;
    for other in 0..map.len() {
        add_scaled(&mut forces.push, meetings, &first_lane(curve.push(from(other))));
    }
    work(60 * map.len()).await;
    forces
}

/// The distances from `node` to every node, in the data's units.
async fn data_distances(
    map: &TrainedMap,
    nodes: &EmbeddedNodes,
    node: usize,
    along_graph: bool,
) -> Option<Vec<f64>> {
    let zoom = map.data.scaling.zoom;
    let firsts = &nodes.merged.distinct.firsts;
    if along_graph {
        let distances = distances_from(&map.model.graph.as_ref()?.adjacency(), firsts[node]).await;
        return Some(firsts.iter().map(|&first| zoom * f64::from(distances[first])).collect());
    }
    let nodes = &nodes.merged.nodes;
    work(2 * nodes.count() * nodes.distance_cost()).await;
    Some((0..nodes.count()).map(|other| zoom * nodes.distance(other, node)).collect())
}

/// Under a stress, pairs that are too far apart in the map pull, and pairs that are too close push.
fn of_stress(nodes: &EmbeddedNodes, node: usize, distances: &[f64], weighting: Weighting) -> Forces {
    let own = &nodes.positions[node];
    let in_map = |other: usize| squared_distance(own, &nodes.positions[other]).sqrt();
    let weight = |other: usize| weighting.weight(distances[other], in_map(other));
    let nearest = ascending(distances).into_iter().filter(|&other| other != node).take(NAMED_NEIGHBORS);
    let mut forces =
        Forces { neighbors: nearest.map(|other| (other, weight(other))).collect(), ..Forces::default() };
    for (other, position) in nodes.positions.iter().enumerate() {
        let stretch = distances[other] / in_map(other) - 1.0;
        if stretch.is_finite() {
            let force = if stretch < 0.0 { &mut forces.pull } else { &mut forces.push };
            add_scaled(force, weight(other) * stretch, &[own[0] - position[0], own[1] - position[1]]);
        }
    }
    forces
}
