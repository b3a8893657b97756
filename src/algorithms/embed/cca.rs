//! Curvilinear component analysis (Demartines and Hérault 1997). If the distances D are measured along a
//! graph, it is curvilinear distance analysis (Lee, Lendasse and Verleysen 2004).
//!
//! A sweep pins each node i in random order, and moves every other node j that lies within λ of it in the
//! map:
//!
//! ```text
//! y_j += α (D_ij / d_ij - 1) (y_j - y_i)
//! ```
//!
//! Pairs that are far apart in the map are ignored, so the map may tear. The schedules of α and λ are our
//! own.

use super::descent::{
    Beginning, DESCENT, Schedule, Start, earlier_map, expected_nodes, fresh_map, to_single,
};
use super::isomap::classical_scaling;
use super::pipeline::Pipeline;
use super::stages::{Demands, Input, Linked, Method, Quantizing};
use crate::algorithms::{Algorithm, Capabilities};
use crate::embedding::graph::paths::all_distances;
use crate::embedding::graph::rules::{Linking, quantized};
use crate::embedding::merged::Merged;
use crate::embedding::objective::{Objective, Weighting};
use crate::error::Result;
use crate::learner::{Learner, Setup, boxed};
use crate::model::{Measure, Model};
use crate::numeric::matrix::Matrix;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::LANES;
use crate::numeric::task::{report, work};
use crate::numeric::{geometric, progress};
use crate::params::{Facts, Value, Values, choices, params};
use std::ops::Range;
use std::rc::Rc;
use wide::f32x4;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "cca",
    name: "Curvilinear components (CCA)",
    summary: "Preserves the distances between points that are close in the map, so it can tear a closed surface open.",
    essentials: &["distances", "final_reach"],
    step_name: "step",
    params: &[Quantizing::TABLE, Params::TABLE, Beginning::TABLE],
    defaults: &[],
    capabilities: Capabilities {
        refuses_drags: Some(
            "CCA ignores points that are far apart in the map, so nothing would pull a moved point back.",
        ),
        working_memory: |points| 4 * points.min(MOST_NODES).pow(2),
        ..DESCENT
    },
    start: |setup| {
        let is_straight = Params::read(&setup.values).distances == Distances::Straight;
        boxed(Pipeline::start(setup, &ALGORITHM, if is_straight { &STRAIGHT } else { &ALONG_GRAPH }))
    },
};

/// With this many nodes, the table of distances takes 100 MB.
const MOST_NODES: usize = 5000;
/// By default, λ ends at the mean distance from a node to its neighbor of this rank.
const LAST_NEIGHBOR: usize = 10;

const STRAIGHT: Method = Method {
    name: "CCA",
    input: Input::Nodes {
        start: |setup, merged| boxed(start_straight(setup, merged)),
        most_nodes: MOST_NODES,
    },
    steps: |values| Params::read(values).steps,
};

const ALONG_GRAPH: Method = Method {
    name: "CDA",
    input: Input::Graph {
        start: |setup, linked| boxed(start_along_graph(setup, linked)),
        demands: Demands {
            most_nodes: MOST_NODES,
            linking: |values| Linking::joined(Params::read(values).neighbors),
            directed: false,
            connected: false,
        },
    },
    ..STRAIGHT
};

choices! {
    enum Distances {
        Straight = "straight", "Straight (CCA)";
        Graph = "graph", "Along a graph (CDA)";
    }
}

params! {
    struct Params {
        /// How distances in the data are measured. Distances along a graph of neighbors follow a rolled-up
        /// sheet, while straight distances cut across it.
        distances: Distances = Word("straight") => { label: "Distances", main: true }
        /// The number of nearest neighbors that each node is linked to. Separate pieces of the graph are
        /// joined by their shortest links.
        neighbors: usize = Auto("10, or 5 after a quantizer", default_neighbors) => {
            label: "Neighbors", symbol: "K", limits: (1.0, 10_000.0), slider: Some((2.0, 50.0)), main: true, when: Some(("distances", &["graph"]))
        }
        /// The length of the run. Each step is a sweep, which holds every node still once and moves the
        /// others around it.
        steps: u64 = Number(50.0) => { label: "Steps", counts_steps: true, limits: (1.0, 1e9), slider: Some((5.0, 300.0)) }
        /// The share of a pair's distance error that is corrected in the first sweep.
        rate: f64 = Number(0.5) => { label: "Learning rate", symbol: "α_0", limits: (0.001, 1.0), live: true }
        /// The learning rate in the last sweep.
        final_rate: f64 = Number(0.05) => { label: "Final rate", label_suffices: true, symbol: "α_1", limits: (0.001, 1.0), live: true }
        /// The reach λ falls from the largest distance in the data to this multiple of the mean distance to
        /// the tenth neighbor. A longer reach tears the map less.
        final_reach: f64 = Number(1.0) => {
            label: "Final reach", symbol: "λ_1", limits: (0.01, 1000.0), slider: Some((0.5, 20.0)), live: true, main: true
        }
    }
}

fn default_neighbors(facts: &Facts, values: &Values) -> Value {
    let usual = if quantized(values) { 5 } else { 10 };
    (expected_nodes(facts, values).saturating_sub(1).clamp(1, usual) as f64).into()
}

/// The distances between all nodes. Each node has a row, padded to a multiple of four.
type Table = Rc<Vec<Vec<f32>>>;

async fn start_straight(setup: Setup, merged: Rc<Merged>) -> Result<Cca> {
    let count = merged.count();
    let mut table = Vec::new();
    for distances in merged.nodes.distance_rows(|_| count) {
        let mut row: Vec<f32> = distances.iter().map(|&distance| distance as f32).collect();
        row.resize(count.next_multiple_of(LANES), f32::INFINITY);
        table.push(row);
        report("Measuring distances", table.len(), count);
        work(count * (merged.nodes.distance_cost() + 11)).await;
    }
    let map = fresh_map(&setup, &merged).await;
    Ok(Cca::new(&setup, &merged, Rc::new(table), map).await)
}

async fn start_along_graph(setup: Setup, linked: Rc<Linked>) -> Result<Cca> {
    let table = Rc::new(all_distances(&linked.adjacency).await);
    let map = match Beginning::read(&setup.values).start {
        Start::Principal => classical_scaling(table.clone(), &setup).await?,
        Start::Random => fresh_map(&setup, &linked.merged).await,
    };
    Ok(Cca::new(&setup, &linked.merged, table, map).await)
}

#[derive(Clone)]
struct Cca {
    params: Params,
    table: Table,
    largest_distance: f64,
    neighbor_distance: f64,
    /// The x and y coordinates of the nodes in blocks of four, in the working space.
    map: Vec<[f32x4; 2]>,
    zoom: f64,
    schedule: Schedule,
    random: Stream,
}

impl Cca {
    async fn new(setup: &Setup, merged: &Merged, table: Table, fresh: Matrix) -> Self {
        let nodes = table.len();
        let mut largest_distance = 0f64;
        let mut neighbor_distance = 0.0;
        for row in table.iter() {
            // The bit patterns of positive floats sort in the same order as the numbers.
            let mut bits: Vec<u64> = row[..nodes].iter().map(|it| it.to_bits().into()).collect();
            let length = |bits: u64| f64::from(f32::from_bits(bits as u32));
            largest_distance = largest_distance.max(length(bits.iter().copied().max().unwrap_or(0)));
            neighbor_distance +=
                length(*bits.select_nth_unstable(LAST_NEIGHBOR.min(nodes - 1)).1) / nodes as f64;
            work(15 * nodes).await;
        }
        let zoom = setup.data.scaling.zoom;
        let mut map =
            earlier_map(setup, merged).map_or(to_single(&fresh, 1.0), |map| to_single(&map, 1.0 / zoom));
        // The unused lanes lie at infinity, so they are never within reach.
        map.resize(nodes.next_multiple_of(LANES), [f32::INFINITY; 2]);
        let in_lanes = |four: &[[f32; 2]; LANES]| [0, 1].map(|axis| four.map(|it| it[axis]).into());
        let params = Params::read(&setup.values);
        Self {
            schedule: Schedule::new(setup, params.steps),
            params,
            table,
            largest_distance,
            neighbor_distance,
            map: map.as_chunks().0.iter().map(in_lanes).collect(),
            zoom,
            random: setup.stream(Purpose::Training),
        }
    }

    /// The learning rate α and the reach λ for this sweep.
    fn scheduled(&self) -> (f64, f64) {
        let Params { steps, rate, final_rate, final_reach, .. } = self.params;
        let progress = progress(self.schedule.elapsed(), steps);
        let last_reach = (final_reach * self.neighbor_distance).max(1e-30);
        (geometric(rate, final_rate, progress), geometric(self.largest_distance, last_reach, progress))
    }

    fn position(&self, node: usize) -> [f32; 2] {
        self.map[node / LANES].map(|axis| axis.as_array()[node % LANES])
    }

    fn pin(&mut self, node: usize, rate: f32, reach: f32) {
        let [x, y] = self.position(node);
        for ([xs, ys], &in_data) in self.map.iter_mut().zip(self.table[node].as_chunks::<LANES>().0) {
            let dx = *xs - x;
            let dy = *ys - y;
            let in_map = (dx * dx + dy * dy).sqrt();
            let counts = in_map.simd_le(f32x4::splat(reach)) & in_map.simd_gt(f32x4::splat(1e-18));
            let gain = (f32x4::from(in_data) / in_map - 1.0) * rate;
            *xs += (gain * dx) & counts;
            *ys += (gain * dy) & counts;
        }
    }
}

impl Learner for Cca {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let (rate, reach) = self.scheduled();
        let nodes = self.table.len();
        for node in self.random.permutation(nodes) {
            self.pin(node, rate as f32, reach as f32);
            work(2 * nodes + 50).await;
        }
        Ok(self.schedule.count_step())
    }

    fn end(&self) -> u64 {
        self.schedule.end
    }

    fn model(&self) -> Model {
        let reach = self.scheduled().1 * self.zoom;
        let position = |node, axis: usize| f64::from(self.position(node)[axis]) * self.zoom;
        let along_graph = self.params.distances == Distances::Graph;
        Model {
            embedding: Some(Matrix::from_fn(self.table.len(), 2, position)),
            objective: Some(Objective::Stress { weighting: Weighting::Within(reach), along_graph }),
            measures: vec![Measure::new("reach", "Reach λ", reach)],
            ..Model::default()
        }
    }

    fn tune(&mut self, values: &Values) {
        self.params = Params::read(values);
    }
}

#[cfg(test)]
mod tests;
