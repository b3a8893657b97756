//! Isotop (Lee and Verleysen 2007, section 5.3). All nodes start at zero. A sweep visits each node m:
//!
//! ```text
//! r = x_m + a standard normal vector;   j = the node nearest to r in the map
//! x_i += α exp(-δ_ij² / (2 λ² μ²)) (r - x_i)    for all i
//! ```
//!
//! Here δ is the distance along the graph, and μ is a mean edge length. Sorjamaa and Miche's slides print a
//! minus sign, which makes the map explode, and leave a length inside the exponential. The corrected sign,
//! the meaning of μ, and the centering after each sweep are our own.

mod params;

use super::pipeline::Pipeline;
use super::stages::{Demands, Input, Linked, Method, Quantizing, SOLVED_GRAPH};
use crate::algorithms::{Algorithm, Capabilities};
use crate::embedding::graph::paths::all_distances;
use crate::embedding::graph::rules::Linking;
use crate::error::{Error, Result};
use crate::learner::{Continuation, Learner, Setup, boxed};
use crate::model::{Measure, Model, Update};
use crate::numeric::matrix::{Matrix, dot};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::{LANES, exp32};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use crate::numeric::{geometric, mean, progress};
use crate::params::Values;
use params::{Params, Sign, Stepping, Yardstick};
use std::ops::Range;
use std::rc::Rc;
use wide::{f32x4, f64x4};

pub const ALGORITHM: Algorithm = Algorithm {
    id: "isotop",
    name: "Isotop",
    summary: "Works like a SOM turned inside out: the neighborhood graph comes from the data, and the learning happens in the map.",
    essentials: &["neighbors", "final_width"],
    step_name: "step",
    params: &[Quantizing::TABLE, Linking::TABLE, Params::TABLE],
    defaults: &[],
    capabilities: Capabilities {
        trains_on: true,
        working_memory: |points| 4 * points.min(MOST_NODES).pow(2),
        ..SOLVED_GRAPH
    },
    start: |setup| boxed(Pipeline::start(setup, &ALGORITHM, &METHOD)),
};

/// Isotop stores the distances between all pairs of nodes, which takes 100 MB at this limit.
const MOST_NODES: usize = 5000;

const METHOD: Method = Method {
    name: "Isotop",
    input: Input::Graph {
        start: |setup, linked| boxed(start(setup, linked)),
        demands: Demands { most_nodes: MOST_NODES, linking: Linking::read, directed: false, connected: true },
    },
    steps: |values| Params::read(values).steps,
};

/// A pull weaker than exp(-18) of the winner's, which is 1.6e-8 of it, may be skipped.
const FAINTEST: f32 = -18.0;
/// The position of the unused lanes. They are too far away to win, and their graph distance is infinite.
const FAR: f64 = 1e100;

/// The graph's distances, in multiples of the mean edge length, so that the data's scale has no effect.
struct Geometry {
    distances: Vec<Vec<f32>>,
    /// The mean length of each node's edges.
    local_edges: Vec<f64>,
    diameter: f64,
}

#[derive(Clone)]
struct Isotop {
    params: Params,
    geometry: Rc<Geometry>,
    /// The coordinates, with one vector for each axis, padded to a multiple of four.
    map: [Vec<f64>; 2],
    sweep: u64,
    /// The nodes that this sweep has yet to visit. The next one is at the end.
    waiting: Vec<usize>,
    step: u64,
    update: Option<Rc<Update>>,
    /// The number of sweeps that the run made before this learner started.
    earlier_sweeps: u64,
    end: u64,
    random: Stream,
}

async fn start(setup: Setup, linked: Rc<Linked>) -> Result<Isotop> {
    let mut isotop = Isotop::new(&linked.adjacency, linked.mean(|length| length), &setup).await;
    if let Some(continuation) = &setup.continuation {
        isotop.restore(continuation, &linked.merged.distinct.firsts);
    }
    Ok(isotop)
}

impl Isotop {
    async fn new(adjacency: &Sparse, mean_edge: f64, setup: &Setup) -> Self {
        let nodes = adjacency.rows();
        let mut scaled = Sparse::default();
        let mut local_edges = Vec::new();
        for node in 0..nodes {
            adjacency.row(node).for_each(|(neighbor, length)| scaled.push(neighbor, length / mean_edge));
            scaled.end_row();
            local_edges.push(
                scaled.row(node).map(|(_, length)| length).sum::<f64>() / scaled.row(node).len() as f64,
            );
        }
        let distances = all_distances(&scaled).await;
        let mut diameter = 0.0;
        for row in &distances {
            diameter = row[..nodes].iter().fold(diameter, |most, &it| if it > most { it } else { most });
            work(2 * nodes).await;
        }
        let mut axis = vec![0.0; nodes];
        axis.resize(nodes.next_multiple_of(LANES), FAR);
        let params = Params::read(&setup.values);
        let steps_per_sweep = if params.stepping == Stepping::Draws { nodes as u64 } else { 1 };
        Self {
            end: params.steps * steps_per_sweep,
            params,
            geometry: Rc::new(Geometry { distances, local_edges, diameter: diameter.into() }),
            map: [axis.clone(), axis],
            sweep: 0,
            waiting: Vec::new(),
            step: 0,
            update: None,
            earlier_sweeps: 0,
            random: setup.stream(Purpose::Training),
        }
    }

    /// Takes over the positions of an earlier model. `firsts` gives each node's index among that model's rows
    /// or units.
    fn restore(&mut self, Continuation { model, steps }: &Continuation, firsts: &[usize]) {
        self.end = steps.end - steps.start;
        let Some(positions) = model.node_embedding() else { return };
        for (node, &first) in firsts.iter().enumerate() {
            self.map[0][node] = positions[first][0];
            self.map[1][node] = positions[first][1];
        }
        self.earlier_sweeps = self.params.steps;
    }

    fn nodes(&self) -> usize {
        self.geometry.distances.len()
    }

    fn nearest(&self, point: [f64; 2]) -> usize {
        let [xs, ys] = self.map.each_ref().map(|axis| axis.as_chunks::<LANES>().0);
        let mut winner = 0;
        let mut least = f64::INFINITY;
        for (block, (&x, &y)) in xs.iter().zip(ys).enumerate() {
            let dx = f64x4::from(x) - point[0];
            let dy = f64x4::from(y) - point[1];
            let squares = dx * dx + dy * dy;
            if squares.simd_lt(f64x4::splat(least)).any() {
                for (lane, square) in squares.to_array().into_iter().enumerate() {
                    (winner, least) =
                        if square < least { (LANES * block + lane, square) } else { (winner, least) };
                }
            }
        }
        winner
    }

    /// The edge length μ, in which the neighborhood is measured.
    fn edge(&self, winner: usize) -> f64 {
        if self.params.yardstick == Yardstick::Local { self.geometry.local_edges[winner] } else { 1.0 }
    }

    /// Learns from the point at the offset `noise` from `node`, and returns the winner.
    fn visit(&mut self, node: usize, noise: [f64; 2], rate: f64, width: f64) -> usize {
        let drawn = [0, 1].map(|axis| self.map[axis][node] + noise[axis]);
        let winner = self.nearest(drawn);
        let edge = self.edge(winner);
        let steepness = (-0.5 / (width * edge * width * edge)).max(-1e30) as f32;
        let [xs, ys] = self.map.each_mut().map(|axis| axis.as_chunks_mut::<LANES>().0);
        for ((x, y), &distances) in
            xs.iter_mut().zip(ys).zip(self.geometry.distances[winner].as_chunks::<LANES>().0)
        {
            let exponent = f32x4::from(distances) * f32x4::from(distances) * steepness;
            if exponent.simd_gt(f32x4::splat(FAINTEST)).any() {
                let gain = f64x4::from(exp32(exponent).to_array().map(f64::from)) * rate;
                let pulled = |from: f64x4, to: f64| (from + gain * (to - from)).to_array();
                *x = pulled((*x).into(), drawn[0]);
                *y = pulled((*y).into(), drawn[1]);
            }
        }
        winner
    }

    /// Centers the map, which would otherwise drift away in a random walk.
    fn center(&mut self) {
        let nodes = self.nodes();
        for axis in self.map.iter_mut().map(|axis| &mut axis[..nodes]) {
            let middle = mean(axis);
            axis.iter_mut().for_each(|value| *value -= middle);
        }
    }

    /// The root-mean-square distance of the nodes from the origin.
    fn radius(&self) -> f64 {
        let [x, y] = self.map.each_ref().map(|axis| &axis[..self.nodes()]);
        ((dot(x, x) + dot(y, y)) / self.nodes() as f64).sqrt()
    }

    /// The learning rate α and the neighborhood width λ for this sweep.
    fn scheduled(&self) -> (f64, f64) {
        let Params { steps, rate, final_rate, width, final_width, rule, .. } = self.params;
        let progress = progress(self.earlier_sweeps + self.sweep, steps);
        let first_width = if width > 0.0 { width.max(0.01) } else { (0.3 * self.geometry.diameter).max(1.5) };
        let sign = if rule == Sign::Printed { -1.0 } else { 1.0 };
        (geometric(rate, final_rate, progress) * sign, geometric(first_width, final_width, progress))
    }

    fn positions(&self) -> Matrix {
        Matrix::from_fn(self.nodes(), 2, |node, axis| self.map[axis][node])
    }

    /// Visits the next node. Returns the point that was drawn, and its winner.
    async fn draw(&mut self, rate: f64, width: f64) -> Result<([f64; 2], usize)> {
        let node = self.waiting.pop().unwrap_or(0);
        let noise = [self.random.normal(), self.random.normal()];
        let drawn = [0, 1].map(|axis| self.map[axis][node] + noise[axis]);
        let winner = self.visit(node, noise, rate, width);
        if self.params.rule == Sign::Printed && self.radius() > 1e6 {
            let message = "The map is flying apart: the printed sign pushes nodes away from the drawn point.";
            return Err(Error::at("rule", message).with_fix("Use the corrected sign", "rule=corrected"));
        }
        work(4 * self.nodes() + 100).await;
        Ok((drawn, winner))
    }

    async fn recorded_draw(&mut self, rate: f64, width: f64) -> Result<Update> {
        let centers_before = self.positions();
        let (drawn, winner) = self.draw(rate, width).await?;
        let edge = self.edge(winner);
        let distances: Vec<f64> =
            self.geometry.distances[winner][..self.nodes()].iter().map(|&it| it.into()).collect();
        let weight = |distance: &f64| libm::exp(-0.5 * distance * distance / (width * width * edge * edge));
        work(60 * self.nodes()).await;
        Ok(Update {
            sample: drawn.into(),
            winner,
            neighborhood: distances.iter().map(weight).collect(),
            centers_before,
            scheduled: vec![("rate", rate), ("width", width), ("mu", edge)],
            graph_distances: Some(distances),
            embedded: true,
            ..Update::default()
        })
    }
}

impl Learner for Isotop {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let (rate, width) = self.scheduled();
        if self.waiting.is_empty() {
            self.waiting = self.random.permutation(self.nodes());
            self.waiting.reverse();
        }
        if self.params.stepping == Stepping::Draws {
            self.update = Some(Rc::new(self.recorded_draw(rate, width).await?));
        }
        while self.params.stepping == Stepping::Sweeps && !self.waiting.is_empty() {
            report("Sweeping the nodes", self.nodes() - self.waiting.len(), self.nodes());
            self.draw(rate, width).await?;
        }
        if self.waiting.is_empty() {
            // Centering moves every node, so the recorded update would no longer explain the new positions.
            self.update = None;
            self.center();
            self.sweep += 1;
        }
        self.step += 1;
        Ok(self.step)
    }

    fn end(&self) -> u64 {
        self.end
    }

    fn model(&self) -> Model {
        let note = match self.params.final_width {
            _ if self.step < self.end => None,
            width if self.radius() < 0.2 && width > 0.5 * self.geometry.diameter => Some(
                "The neighborhood is about as wide as the whole graph, so the map has shrunk to a dot. Lower the final neighborhood.",
            ),
            ..0.5 => Some(
                "The final neighborhood is so narrow that the nodes barely pull on each other, and drift apart.",
            ),
            _ => None,
        };
        Model {
            embedding: Some(self.positions()),
            update: self.update.as_deref().cloned(),
            measures: vec![Measure::new("map_radius", "Map radius", self.radius())],
            phase: match self.params.stepping {
                Stepping::Sweeps => format!("Sweep {} of {}", self.sweep, self.end),
                Stepping::Draws => format!("Sweep {}", self.sweep + u64::from(!self.waiting.is_empty())),
            },
            notes: note.map(Into::into).into_iter().collect(),
            ..Model::default()
        }
    }

    fn tune(&mut self, values: &Values) {
        self.params = Params::read(values);
    }
}

#[cfg(test)]
mod tests;
