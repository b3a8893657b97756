//! Metric multidimensional scaling, by majorization. It minimizes the stress Σ w (d - D)², where D is a
//! distance in the data and d is the same distance in the map. All points move at once:
//!
//! ```text
//! y_i += Σ_j w_ij (D_ij / d_ij - 1) (y_i - y_j) / c_i
//! ```
//!
//! With w = 1 and c = n this is SMACOF (de Leeuw 1977), whose stress never rises. Sammon (1969) uses w = 1 /
//! D. His own step stalls from a PCA start, so we use the step above with c_i = 2 Σ_j w_ij. That choice is
//! our own, as is the common step of near-duplicates in [`clumps`].

mod clumps;

use super::descent::{Beginning, DESCENT, Schedule, center, earlier_map, fresh_map};
use super::pipeline::Pipeline;
use super::stages::{Input, Method, Quantizing};
use crate::algorithms::{Algorithm, Capabilities};
use crate::embedding::merged::Merged;
use crate::embedding::nodes::Nodes;
use crate::embedding::objective::{Objective, Weighting};
use crate::error::Result;
use crate::learner::{Learner, Setup, boxed};
use crate::model::{Measure, Model};
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::simd::{LANES, lane_sum, to_lanes};
use crate::numeric::task::{report, work};
use crate::params::params;
use clumps::Clump;
use std::ops::Range;
use std::rc::Rc;
use wide::f64x4;

pub const MDS: Algorithm = Algorithm {
    id: "mds",
    name: "Multidimensional scaling (MDS)",
    summary: "Tries to make every distance in the map equal the distance in the data. Long distances count most.",
    essentials: &["start", "steps"],
    step_name: "step",
    params: &[Quantizing::TABLE, Params::TABLE, Beginning::TABLE],
    defaults: &[],
    capabilities: Capabilities { working_memory: |points| 4 * points.min(MOST_NODES).pow(2), ..DESCENT },
    start: |setup| boxed(Pipeline::start(setup, &MDS, &EVEN)),
};

pub const SAMMON: Algorithm = Algorithm {
    id: "sammon",
    name: "Sammon mapping",
    summary: "Works like MDS, but gives more weight to errors in short distances.",
    essentials: &["start", "steps"],
    params: &[Quantizing::TABLE, Params::TABLE, Beginning::TABLE, Clumping::TABLE],
    start: |setup| boxed(Pipeline::start(setup, &SAMMON, &INVERSE)),
    ..MDS
};

/// With this many nodes, the table of distances takes 100 MB.
const MOST_NODES: usize = 5000;
const USUAL_STEPS: u64 = 60;

const EVEN: Method = Method {
    name: "MDS",
    input: Input::Nodes {
        start: |setup, merged| boxed(Majorization::start(setup, merged, Weighting::Even)),
        most_nodes: MOST_NODES,
    },
    steps: |values| Params::read(values).steps.min(USUAL_STEPS),
};

const INVERSE: Method = Method {
    name: "Sammon mapping",
    input: Input::Nodes {
        start: |setup, merged| boxed(Majorization::start(setup, merged, Weighting::Inverse)),
        most_nodes: MOST_NODES,
    },
    ..EVEN
};

params! {
    struct Params {
        /// The run stops after this many steps if it has not settled sooner.
        steps: u64 = Number(300.0) => { label: "Maximum steps", label_suffices: true, counts_steps: true, limits: (1.0, 1e9), slider: Some((1.0, 1000.0)) }
        /// The run has settled when a step lowers the stress by less than this share of Σ w d², the weighted
        /// sum of squared distances in the map.
        tolerance: f64 = Number(1e-6) => { label: "Tolerance", limits: (0.0, 1.0), slider: Some((0.0, 1e-4)) }
    }
}

params! {
    struct Clumping {
        /// Whether points that almost coincide also take a common step. Otherwise the stiff spring between
        /// them holds them where they started.
        clumps: bool = Word("yes") => { label: "Move near-duplicates together" }
    }
}

struct Distances {
    weighting: Weighting,
    /// The distances from each node to the nodes before it. Unused lanes hold zeros.
    rows: Vec<Vec<f64x4>>,
    /// The divisor c_i of each node's step.
    dampings: Vec<f64>,
    /// The sum Σ w D², which normalizes the stress.
    total: f64,
    clumps: Vec<Clump>,
}

/// How well a map fits the distances, and the step that improves it.
struct Fit {
    /// The raw stress Σ w (d - D)².
    stress: f64,
    /// The size of the map, Σ w d².
    size: f64,
    moves: Matrix,
}

impl Distances {
    async fn new(nodes: &Nodes, weighting: Weighting) -> Self {
        let count = nodes.count();
        let mut table =
            Self { weighting, rows: Vec::new(), dampings: vec![0.0; count], total: 0.0, clumps: Vec::new() };
        for (node, row) in nodes.distance_rows(|node| node).enumerate() {
            for (other, &distance) in row.iter().enumerate() {
                let weight = weighting.weight(distance, 0.0);
                table.total += weight * distance * distance;
                table.dampings[node] += 2.0 * weight;
                table.dampings[other] += 2.0 * weight;
            }
            table.rows.push(to_lanes(&row, 0.0));
            report("Measuring distances", node * node, count * count);
            work(node * (nodes.distance_cost() + 20)).await;
        }
        if weighting == Weighting::Even {
            table.dampings.fill(count as f64);
        }
        table
    }

    #[inline(always)]
    fn weights(&self, in_data: f64x4) -> f64x4 {
        let weights = if self.weighting == Weighting::Even { f64x4::ONE } else { f64x4::ONE / in_data };
        weights & in_data.simd_gt(f64x4::splat(1e-150))
    }

    /// Computes the stress and the next step, visiting each pair once.
    async fn fit(&self, map: &Matrix) -> Fit {
        let [xs, ys] = [0, 1].map(|axis| to_lanes(&map.iter().map(|it| it[axis]).collect::<Vec<_>>(), 0.0));
        let mut reactions = vec![[f64x4::ZERO; 2]; xs.len()];
        let mut fit = Fit { stress: 0.0, size: 0.0, moves: Matrix::zeros(map.rows(), 2) };
        for (node, row) in self.rows.iter().enumerate() {
            let x = map[node][0];
            let y = map[node][1];
            let [mut stress, mut size, mut force_x, mut force_y] = [f64x4::ZERO; 4];
            for (((&in_data, &xs), &ys), reaction) in row.iter().zip(&xs).zip(&ys).zip(&mut reactions) {
                let dx = x - xs;
                let dy = y - ys;
                let square = dx * dx + dy * dy;
                let in_map = square.sqrt();
                let weight = self.weights(in_data);
                let error = in_data - in_map;
                let strength = (weight * error / in_map) & in_map.simd_gt(f64x4::ZERO);
                stress += weight * error * error;
                size += weight * square;
                force_x += strength * dx;
                force_y += strength * dy;
                *reaction = [reaction[0] - strength * dx, reaction[1] - strength * dy];
            }
            fit.stress += lane_sum(stress);
            fit.size += lane_sum(size);
            fit.moves[node].copy_from_slice(&[lane_sum(force_x), lane_sum(force_y)]);
            work(8 * node).await;
        }
        for (node, step) in fit.moves.iter_mut().enumerate() {
            for (along, reaction) in step.iter_mut().zip(reactions[node / LANES]) {
                *along = (*along + reaction.as_array()[node % LANES]) / self.dampings[node];
            }
        }
        self.clumps.iter().for_each(|clump| clump.move_together(&mut fit.moves));
        fit
    }
}

#[derive(Clone)]
struct Majorization {
    distances: Rc<Distances>,
    /// The positions of the nodes, in the working space.
    map: Matrix,
    /// The fit of `map`. It is `None` right after a point was dragged.
    fit: Option<Rc<Fit>>,
    zoom: f64,
    tolerance: f64,
    settled: bool,
    schedule: Schedule,
}

impl Majorization {
    async fn start(setup: Setup, merged: Rc<Merged>, weighting: Weighting) -> Result<Self> {
        let Params { steps, tolerance } = Params::read(&setup.values);
        let zoom = setup.data.scaling.zoom;
        let map = match earlier_map(&setup, &merged) {
            Some(map) => times(&map, 1.0 / zoom),
            None => fresh_map(&setup, &merged).await,
        };
        let mut distances = Distances::new(&merged.nodes, weighting).await;
        if weighting == Weighting::Inverse && Clumping::read(&setup.values).clumps {
            distances.clumps = clumps::find(&distances.rows).await;
        }
        Ok(Self {
            fit: Some(Rc::new(distances.fit(&map).await)),
            distances: Rc::new(distances),
            map,
            zoom,
            // A user who continues training has asked for a number of steps, so we do not stop early.
            tolerance: if setup.continuation.is_some() { 0.0 } else { tolerance },
            settled: false,
            schedule: Schedule::new(&setup, steps),
        })
    }
}

fn times(map: &Matrix, factor: f64) -> Matrix {
    Matrix::from_values(2, map.values().iter().map(|it| it * factor).collect())
}

impl Learner for Majorization {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let before = match self.fit.take() {
            Some(fit) => fit,
            None => Rc::new(self.distances.fit(&self.map).await),
        };
        add_scaled(self.map.values_mut(), 1.0, before.moves.values());
        center(&mut self.map);
        let after = self.distances.fit(&self.map).await;
        self.settled = self.tolerance > 0.0 && before.stress - after.stress < self.tolerance * after.size;
        self.fit = Some(Rc::new(after));
        Ok(self.schedule.count_step())
    }

    fn end(&self) -> u64 {
        let Schedule { step, end, .. } = self.schedule;
        match self.tolerance {
            _ if self.settled => step,
            0.0 => end,
            _ => USUAL_STEPS.max(step + step / 4 + 2).min(end),
        }
    }

    fn model(&self) -> Model {
        let weighting = self.distances.weighting;
        let label = if weighting == Weighting::Even { "Stress" } else { "Sammon's stress" };
        let stress =
            self.fit.as_ref().map(|fit| Measure::new("stress", label, fit.stress / self.distances.total));
        Model {
            embedding: Some(times(&self.map, self.zoom)),
            objective: Some(Objective::Stress { weighting, along_graph: false }),
            measures: stress.into_iter().collect(),
            phase: if self.settled { "Settled" } else { "" }.into(),
            ..Model::default()
        }
    }

    fn drag(&mut self, _: u64, node: usize, to: &[f64]) -> bool {
        self.map[node].copy_from_slice(&[to[0] / self.zoom, to[1] / self.zoom]);
        self.fit = None;
        self.settled = false;
        // The return of one point barely changes the total stress, so the run would seem settled too soon.
        self.tolerance = 0.0;
        self.schedule.end = self.schedule.step;
        self.schedule.allow_recovery();
        true
    }
}

#[cfg(test)]
mod tests;
