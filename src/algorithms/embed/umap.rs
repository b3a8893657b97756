//! UMAP (McInnes, Healy and Melville 2018), with umap-learn's defaults and a PCA start.
//! This file holds its parameters and its schedule. Its graph and its epochs are in `crate::embedding::umap`.

use super::descent::{
    Beginning, DESCENT, Schedule, earlier_map, expected_nodes, fresh_map, jitter, to_double, to_single,
};
use super::pipeline::Pipeline;
use super::stages::{Input, Method, Quantizing};
use crate::algorithms::{Algorithm, Capabilities};
use crate::embedding::merged::{Kernel, Merged};
use crate::embedding::neighborhoods::{Neighborhoods, is_large};
use crate::embedding::objective::Objective;
use crate::embedding::umap::affinity::MOST_UMAP_LINKS;
use crate::embedding::umap::curve::Curve;
use crate::embedding::umap::epoch::{Edge, Epoch, shuffled_edges};
use crate::error::{Error, Result, with_commas};
use crate::learner::{Learner, Setup, boxed};
use crate::model::Model;
use crate::numeric::matrix::Matrix;
use crate::numeric::random::{Purpose, Stream};
use crate::params::{Facts, Value, Values, params};
use std::ops::Range;
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "umap",
    name: "UMAP",
    summary: "Pulls neighbors together while random points repel each other. Clusters stand out, but their sizes and the gaps between them mean little.",
    essentials: &["neighbors", "min_dist"],
    step_name: "step",
    params: &[Quantizing::TABLE, Params::TABLE, Beginning::TABLE, Neighborhoods::TABLE],
    defaults: &[],
    capabilities: Capabilities {
        working_memory: |points| 900 * points,
        check_nodes: check_neighbors,
        ..DESCENT
    },
    start: |setup| boxed(Pipeline::start(setup, &ALGORITHM, &METHOD)),
};

const METHOD: Method = Method {
    name: "UMAP",
    input: Input::Nodes { start: |setup, merged| boxed(Umap::start(setup, merged)), most_nodes: 50_000 },
    steps: |values| Params::read(values).steps,
};

params! {
    struct Params {
        /// The size of each point's neighborhood, including the point itself. More neighbors preserve more of
        /// the data's overall shape.
        neighbors: usize = Auto("15, or the number of points if that is less", default_neighbors) => {
            label: "Neighbors", symbol: "K", limits: (2.0, 10_000.0), slider: Some((2.0, 100.0)), main: true
        }
        /// How closely points may be packed in the map.
        min_dist: f64 = Number(0.1) => { label: "Minimum distance", limits: (0.0, 1.0), live: true, main: true }
        /// The length of the run. A step is one epoch.
        steps: u64 = Auto("500, or 200 above 10,000 points", default_steps) => {
            label: "Steps", counts_steps: true, limits: (1.0, 1e9), slider: Some((50.0, 2000.0))
        }
        /// Whether the same random points repel a whole batch of 64 points. That is faster, and gives the same moves on
        /// average.
        shared_negatives: bool = Auto("yes above 5,000 points", |facts, values| if is_large(facts, values) { "yes" } else { "no" }.into()) => {
            label: "Shared negative samples"
        }
    }
}

const START_SIDE: f64 = 10.0;
/// The learning rate that the schedule returns to after a drag, or when training continues.
const REHEATED_RATE: f64 = 0.25;

fn default_neighbors(facts: &Facts, values: &Values) -> Value {
    (expected_nodes(facts, values).clamp(2, 15) as f64).into()
}

fn default_steps(facts: &Facts, values: &Values) -> Value {
    let is_large = facts.rows > 10_000 && values.word("quantizer") == "none";
    if is_large { 200.0 } else { 500.0 }.into()
}

fn check_neighbors(values: &Values, nodes: usize) -> Result<()> {
    let neighbors = Params::read(values).neighbors;
    let most = nodes.min(MOST_UMAP_LINKS / nodes);
    if neighbors <= most {
        return Ok(());
    }
    let message = format!(
        "neighbors is {neighbors}, but with {} distinct points it can be at most {most}.",
        with_commas(nodes)
    );
    Err(Error::at("neighbors", message).with_fix(format!("Use {most}"), format!("neighbors={most}")))
}

/// Stretches each axis to [0, 10].
fn stretched(mut map: Matrix) -> Matrix {
    let (first_low, first_high) = map.column_range(0);
    for axis in 0..2 {
        let (low, high) = map.column_range(axis);
        // If the data lies on a line, its second axis holds only rounding errors, which must not be
        // stretched.
        let side = (high - low).max(1e-6 * (first_high - first_low)).max(1e-300);
        map.iter_mut().for_each(|position| position[axis] = START_SIDE * (position[axis] - low) / side);
    }
    map
}

#[derive(Clone)]
struct Umap {
    params: Params,
    neighborhoods: Neighborhoods,
    curve: Curve,
    merged: Rc<Merged>,
    /// The edges are built in the first step, so that the starting map can be shown at once.
    edges: Option<Rc<[Edge]>>,
    map: Vec<[f32; 2]>,
    schedule: Schedule,
    /// The step of the last drag, or 0 if this learner continues an earlier run.
    reheated_at: Option<u64>,
    random: Stream,
}

impl Umap {
    async fn start(setup: Setup, merged: Rc<Merged>) -> Result<Self> {
        let mut random = setup.stream(Purpose::Training);
        let map = match earlier_map(&setup, &merged) {
            Some(map) => to_single(&map, 1.0),
            None => {
                let mut map = to_single(&stretched(fresh_map(&setup, &merged).await), 1.0);
                jitter(&mut map, 1e-4, &mut random);
                map
            }
        };
        let params = Params::read(&setup.values);
        Ok(Self {
            curve: Curve::fit(params.min_dist),
            schedule: Schedule::new(&setup, params.steps),
            params,
            neighborhoods: Neighborhoods::read(&setup.values),
            merged,
            edges: None,
            map,
            reheated_at: setup.continuation.is_some().then_some(0),
            random,
        })
    }

    async fn edges(&mut self) -> Rc<[Edge]> {
        if let Some(edges) = &self.edges {
            return edges.clone();
        }
        let affinities = self
            .merged
            .affinities(Kernel::Fuzzy { neighbors: self.params.neighbors }, self.neighborhoods)
            .await;
        let edges = shuffled_edges(&affinities, self.params.steps, &mut self.random).await;
        self.edges.insert(edges.into()).clone()
    }

    fn rate(&self) -> f64 {
        let Schedule { step, end, .. } = self.schedule;
        let scheduled = 1.0 - self.schedule.elapsed() as f64 / self.params.steps as f64;
        let reheated =
            self.reheated_at.map_or(0.0, |at| REHEATED_RATE * (end - step) as f64 / (end - at) as f64);
        scheduled.max(reheated)
    }
}

impl Learner for Umap {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let edges = self.edges().await;
        let epoch = Epoch {
            number: self.schedule.elapsed() as u32,
            rate: self.rate() as f32,
            curve: self.curve,
            map: &mut self.map,
            random: &mut self.random,
        };
        if self.params.shared_negatives {
            epoch.run_sharing(&edges).await;
        } else {
            epoch.run(&edges).await;
        }
        Ok(self.schedule.count_step())
    }

    fn end(&self) -> u64 {
        self.schedule.end
    }

    fn model(&self) -> Model {
        Model {
            embedding: Some(to_double(&self.map, 1.0)),
            objective: Some(Objective::Umap {
                neighbors: self.params.neighbors,
                curve: self.curve,
                random_ties: self.neighborhoods.random_ties,
                search: self.neighborhoods.search,
            }),
            ..Model::default()
        }
    }

    fn tune(&mut self, values: &Values) {
        self.params = Params::read(values);
        self.curve = Curve::fit(self.params.min_dist);
    }

    fn drag(&mut self, _: u64, node: usize, to: &[f64]) -> bool {
        self.map[node] = [to[0] as f32, to[1] as f32];
        self.schedule.allow_recovery();
        self.reheated_at = Some(self.schedule.step);
        true
    }
}

#[cfg(test)]
mod tests;
