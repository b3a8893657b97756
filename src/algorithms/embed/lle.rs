//! Locally linear embedding (Roweis and Saul 2000).
//!
//! Each point is reconstructed from its neighbors with weights W. The map is the arrangement that the same
//! weights reconstruct best. Its axes are the unit-length eigenvectors of (I - W)ᵀ (I - W) with the second
//! and third smallest eigenvalues.

use super::axes::Patience;
use super::pipeline::Pipeline;
use super::spectral::{MOST_NODES, Pace, Problem, Spectral, USUAL_STEPS};
use super::stages::{Demands, Input, Linked, Method, Quantizing, SOLVED_GRAPH, too_large};
use crate::algorithms::Algorithm;
use crate::embedding::graph::rules::Linking;
use crate::embedding::reconstruction::{REGULARIZATION, reconstruct};
use crate::error::{Error, Result};
use crate::learner::{Setup, boxed};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use crate::params::params;
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "lle",
    name: "Locally linear embedding (LLE)",
    summary: "Writes each point as a weighted sum of its neighbors, and finds a map in which the same weights hold.",
    essentials: &["neighbors", "regularization"],
    step_name: "step",
    params: &[Quantizing::TABLE, Linking::TABLE, Params::TABLE, Pace::TABLE, Patience::TABLE],
    defaults: &[],
    capabilities: SOLVED_GRAPH,
    start: |setup| boxed(Pipeline::start(setup, &ALGORITHM, &METHOD)),
};

const METHOD: Method = Method {
    name: "LLE",
    input: Input::Graph {
        start: |setup, linked| boxed(start(setup, linked)),
        demands: Demands { most_nodes: MOST_NODES, linking: Linking::read, directed: true, connected: true },
    },
    steps: |_| USUAL_STEPS,
};

/// The time to find a point's weights grows with the cube of its number of neighbors.
const MOST_NEIGHBORS: usize = 300;
const MOST_ENTRIES: usize = 5_000_000;

params! {
    struct Params {
        /// Evens out the reconstruction weights, which are not unique when a point has more neighbors than
        /// the data has dimensions.
        regularization: f64 = Number(REGULARIZATION) => { label: "Regularization", symbol: "r", limits: (1e-9, 10.0), slider: Some((1e-6, 0.1)), main: true }
    }
}

async fn start(setup: Setup, linked: Rc<Linked>) -> Result<Spectral> {
    let points = linked.merged.nodes.coordinates();
    let lists = linked.choices.as_ref().unwrap_or(&linked.adjacency);
    let widest = (0..lists.rows()).map(|node| lists.row(node).len()).max().unwrap_or(0);
    if widest > MOST_NEIGHBORS {
        let message = format!("A point has {widest} neighbors, but LLE takes at most {MOST_NEIGHBORS}.");
        return Err(
            Error::at("graph", message).with_fix("Use the 12 nearest neighbors", "graph=knn&neighbors=12")
        );
    }
    let regularization = Params::read(&setup.values).regularization;
    let mut weights = Sparse::default();
    for (node, point) in points.iter().enumerate() {
        let neighbors: Vec<usize> = lists.row(node).map(|(neighbor, _)| neighbor).collect();
        weights.push_row(reconstruct(point, points, &neighbors, regularization).await);
        report("Finding the weights", node, points.rows());
    }
    let tangled = || {
        too_large(
            &setup.values,
            "This graph is too tangled for LLE: its matrix would have more than 5,000,000 entries.",
        )
    };
    let matrix = cost_matrix(&weights).await.ok_or_else(tangled)?;
    let note =
        (widest <= 2).then_some("Two neighbors span only a line. LLE needs more neighbors to find a plane.");
    Spectral::start(
        &setup,
        Problem {
            matrix,
            null: vec![1.0; points.rows()],
            root: Some(residuals(&weights)),
            weights: linked.weights(weights),
            note,
        },
    )
    .await
}

/// Returns W - I, which maps positions to their reconstruction errors.
fn residuals(weights: &Sparse) -> Sparse {
    let mut residuals = Sparse::default();
    for node in 0..weights.rows() {
        weights.row(node).chain([(node, -1.0)]).for_each(|(column, weight)| residuals.push(column, weight));
        residuals.end_row();
    }
    residuals
}

/// Returns (I - W)ᵀ (I - W), or `None` if it would have too many entries.
async fn cost_matrix(weights: &Sparse) -> Option<Sparse> {
    let size = weights.rows();
    let users = weights.transposed();
    let mut product = Sparse::default();
    let mut columns = Vec::new();
    let mut sums: Vec<Option<f64>> = vec![None; size];
    for node in 0..size {
        // This row is Σ_i (W - I)_{i,node} (W - I)_i, summed over the node itself and the points i that have
        // it as a neighbor.
        for (user, share) in users.row(node).chain([(node, -1.0)]) {
            weights.row(user).chain([(user, -1.0)]).for_each(|(column, weight)| {
                *sums[column].get_or_insert_with(|| {
                    columns.push(column);
                    0.0
                }) += share * weight;
            });
        }
        work(8 * users.row(node).len() * weights.row(node).len() + 10 * columns.len()).await;
        columns.drain(..).for_each(|column| product.push(column, sums[column].take().unwrap_or(0.0)));
        product.end_row();
        if product.entries() > MOST_ENTRIES {
            return None;
        }
    }
    Some(product)
}
