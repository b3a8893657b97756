//! Laplacian Eigenmaps (Belkin and Niyogi 2003).
//!
//! Let W hold the edge weights and D their row sums. The axes are the solutions of (D - W) x = λ D x for the
//! second and third smallest λ, with xᵀ D x = 1. We compute them as x = D^-½ v, where v is an eigenvector of
//! the normalized Laplacian I - D^-½ W D^-½.

use super::axes::Patience;
use super::pipeline::Pipeline;
use super::spectral::{MOST_NODES, Pace, Problem, Spectral, USUAL_STEPS};
use super::stages::{Demands, Input, Linked, Method, Quantizing, SOLVED_GRAPH};
use crate::algorithms::Algorithm;
use crate::embedding::graph::rules::Linking;
use crate::error::Result;
use crate::learner::{Setup, boxed};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;
use crate::params::{choices, params};
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "eigenmaps",
    name: "Laplacian Eigenmaps",
    summary: "Keeps linked points as close together as possible, without letting the whole map shrink to a dot.",
    essentials: &["neighbors", "weights"],
    step_name: "step",
    params: &[Quantizing::TABLE, Linking::TABLE, Params::TABLE, Pace::TABLE, Patience::TABLE],
    defaults: &[],
    capabilities: SOLVED_GRAPH,
    start: |setup| boxed(Pipeline::start(setup, &ALGORITHM, &METHOD)),
};

const METHOD: Method = Method {
    name: "Laplacian Eigenmaps",
    input: Input::Graph {
        start: |setup, linked| boxed(start(setup, linked)),
        demands: Demands { most_nodes: MOST_NODES, linking: Linking::read, directed: false, connected: true },
    },
    steps: |_| USUAL_STEPS,
};

/// Without this minimum weight, a distant outlier is almost disconnected, and lands many map widths away.
const LEAST_WEIGHT: f64 = 1e-6;

choices! {
    enum Weighting {
        Binary = "binary", "All equal";
        Heat = "heat", "Heat kernel";
    }
}

params! {
    struct Params {
        /// Whether all edges have the weight 1, or longer edges have smaller weights.
        weights: Weighting = Word("binary") => { label: "Edge weights", main: true }
        /// The heat kernel's width, in multiples of the mean squared edge length.
        heat: f64 = Number(2.0) => { label: "Kernel width", symbol: "t", limits: (0.001, 1000.0), slider: Some((0.05, 20.0)), when: Some(("weights", &["heat"])) }
    }
}

async fn start(setup: Setup, linked: Rc<Linked>) -> Result<Spectral> {
    let params = Params::read(&setup.values);
    let adjacency = &linked.adjacency;
    let width = params.heat * linked.mean(|length| length * length);
    let mut weights = Sparse::default();
    let mut roots = Vec::new();
    let mut weightless = 0;
    for node in 0..adjacency.rows() {
        for (neighbor, length) in adjacency.row(node) {
            let weight = match params.weights {
                Weighting::Binary => 1.0,
                Weighting::Heat => libm::exp(-length * length / width).max(LEAST_WEIGHT),
            };
            weights.push(neighbor, weight);
            weightless += usize::from(weight == LEAST_WEIGHT);
        }
        weights.end_row();
        roots.push(weights.row(node).map(|(_, weight)| weight).sum::<f64>().sqrt());
        work(30 * adjacency.row(node).len()).await;
    }
    let mut matrix = Sparse::default();
    for (node, root) in roots.iter().enumerate() {
        matrix.push(node, 1.0);
        weights
            .row(node)
            .for_each(|(neighbor, weight)| matrix.push(neighbor, -weight / (root * roots[neighbor])));
        matrix.end_row();
        work(12 * adjacency.row(node).len()).await;
    }
    let note = (2 * weightless > weights.entries()).then_some(
        "The heat kernel is so narrow that most edges have almost no weight. Raise the kernel width.",
    );
    Spectral::start(
        &setup,
        Problem { matrix, null: roots, root: None, weights: linked.weights(weights), note },
    )
    .await
}
