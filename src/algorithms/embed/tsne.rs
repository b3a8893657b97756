//! t-SNE (van der Maaten and Hinton 2008), with openTSNE's defaults. This file holds its parameters and its
//! training loop. Its affinities, forces, cost and placement of new rows are in `crate::embedding::tsne`.
//!
//! The method minimizes the divergence KL = Σ p ln(p / q). Here p is a pair's affinity in the data, and
//! q = w / Z with w = 1 / (1 + d²) is its affinity in the map. Each step is gradient descent with momentum:
//!
//! ```text
//! g_i = Σ_j (e p_ij - q_ij) w_ij (y_i - y_j)        a quarter of the gradient, with p exaggerated by e
//! u_i ← 0.8 u_i - rate × gain × g_i;    y_i += u_i
//! ```

use super::descent::{
    Beginning, DESCENT, Schedule, earlier_map, expected_nodes, fresh_map, jitter, to_double, to_single,
};
use super::pipeline::Pipeline;
use super::stages::{Input, Method, Quantizing};
use crate::algorithms::{Algorithm, Capabilities};
use crate::embedding::affinity::Affinities;
use crate::embedding::merged::{Kernel, Merged};
use crate::embedding::neighborhoods::{Neighborhoods, is_large};
use crate::embedding::objective::Objective;
use crate::embedding::tsne::affinity::{MOST_TSNE_LINKS, tsne_neighbors};
use crate::embedding::tsne::attraction::attraction;
use crate::embedding::tsne::repulsion::{Cells, USUAL_ANGLE};
use crate::error::{Error, Result, with_commas};
use crate::learner::{Learner, Setup, boxed};
use crate::model::Model;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::work;
use crate::params::{Facts, Value, Values, params};
use std::ops::Range;
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "tsne",
    name: "t-SNE",
    summary: "Pulls neighbors together while all points repel each other. Clusters stand out, but their sizes and the gaps between them mean little.",
    essentials: &["perplexity", "exaggeration"],
    step_name: "step",
    params: &[Quantizing::TABLE, Params::TABLE, Beginning::TABLE, Neighborhoods::TABLE],
    defaults: &[],
    capabilities: Capabilities {
        working_memory: |points| 2500 * points,
        check_nodes: check_perplexity,
        ..DESCENT
    },
    start: |setup| boxed(Pipeline::start(setup, &ALGORITHM, &METHOD)),
};

const METHOD: Method = Method {
    name: "t-SNE",
    input: Input::Nodes { start: |setup, merged| boxed(Tsne::start(setup, merged)), most_nodes: 50_000 },
    steps: |values| Params::read(values).steps,
};

params! {
    struct Params {
        /// Roughly the number of neighbors that each point is attracted to. Too low a value breaks clusters
        /// apart, and finds clusters in noise.
        perplexity: f64 = Auto("30, or a third of the points if that is less", default_perplexity) => {
            label: "Perplexity", limits: (1.0, 10_000.0), slider: Some((2.0, 100.0)), live: true, main: true
        }
        /// Multiplies the attraction during the early steps, so that clusters form before they spread out.
        early_exaggeration: f64 = Number(12.0) => {
            label: "Early exaggeration", symbol: "e_0", limits: (0.1, 1000.0), slider: Some((1.0, 32.0)), live: true
        }
        /// Multiplies the attraction after the early steps. At about 4, the map resembles UMAP's.
        exaggeration: f64 = Number(1.0) => {
            label: "Exaggeration", symbol: "e", limits: (0.1, 1000.0), slider: Some((0.5, 12.0)), live: true, main: true
        }
        /// The number of gradient steps, including the early ones.
        steps: u64 = Number(750.0) => { label: "Steps", counts_steps: true, limits: (1.0, 1e9), slider: Some((50.0, 5000.0)) }
        /// The number of steps at the start that use the early exaggeration.
        early_steps: u64 = Number(250.0) => { label: "Early steps", limits: (0.0, 1e9), slider: Some((0.0, 500.0)) }
        /// The step size of gradient descent. 0 uses the number of points divided by the exaggeration. A rate
        /// of 200 in scikit-learn corresponds to 800 here.
        rate: f64 = Number(0.0) => { label: "Learning rate", symbol: "η", zero: Zero::Automatic("the number of points divided by the exaggeration"), limits: (0.0, 1e6), slider: Some((0.0, 1000.0)), live: true }
        /// Distant points repel as one mass if their cell is narrower than this share of its distance. 0 sums
        /// all pairs exactly, which maps of up to 500 points always do.
        angle: f64 = Number(USUAL_ANGLE) => { label: "Barnes-Hut angle", symbol: "θ", limits: (0.0, 1.0) }
        /// Nearby points also repel as one mass if their cell is narrower than this length times the angle. That speeds
        /// up the early steps.
        softening: f64 = Auto("0.3 above 5,000 points, otherwise 0", |facts, values| if is_large(facts, values) { 0.3 } else { 0.0 }.into()) => {
            label: "Barnes-Hut softening", limits: (0.0, 1.0)
        }
    }
}

const MOMENTUM: f32 = 0.8;
const LONGEST_MOVE: f32 = 5.0;
const START_DEVIATION: f64 = 1e-4;
/// Exaggeration can shrink the whole map without limit. Below this size the map's shape no longer depends on
/// its size, so we can safely scale it back up.
const LEAST_EXTENT: f32 = 1e-6;

/// The largest perplexity for which each point has three times that many other points as neighbors.
fn largest_usual(nodes: usize) -> usize {
    (nodes.saturating_sub(1) / 3).max(1)
}

fn default_perplexity(facts: &Facts, values: &Values) -> Value {
    (largest_usual(expected_nodes(facts, values)).min(30) as f64).into()
}

fn check_perplexity(values: &Values, nodes: usize) -> Result<()> {
    let perplexity = Params::read(values).perplexity;
    let why = if perplexity >= (nodes - 1) as f64 {
        format!(
            "each of the {} distinct points has only {} others",
            with_commas(nodes),
            with_commas(nodes - 1)
        )
    } else if tsne_neighbors(perplexity, nodes) > MOST_TSNE_LINKS / nodes {
        format!(
            "{} distinct points would then exceed the limit of {} links",
            with_commas(nodes),
            with_commas(MOST_TSNE_LINKS)
        )
    } else {
        return Ok(());
    };
    let working = largest_usual(nodes).min(MOST_TSNE_LINKS / nodes / 3);
    let message = format!("A perplexity of {perplexity} is too large: {why}. Use {working} or less.");
    Err(Error::at("perplexity", message).with_fix(format!("Use {working}"), format!("perplexity={working}")))
}

/// Computes a quarter of the gradient of the KL divergence, with p multiplied by `exaggeration`.
/// `cells` is the Barnes-Hut tree of the same `map`.
async fn gradient(p: &Affinities, map: &[[f32; 2]], cells: &Cells, exaggeration: f32) -> Vec<[f32; 2]> {
    let (mut gradient, total) = cells.repulsion().await;
    let total = total as f32;
    let by_place = p.by_place(map);
    for &point in &p.order {
        let pull = attraction(map[point], p.fours(point), &by_place);
        let push = gradient[point];
        gradient[point] =
            [exaggeration * pull[0] - push[0] / total, exaggeration * pull[1] - push[1] / total];
        work(12 * p.fours(point).len() + 200).await;
    }
    gradient
}

#[derive(Clone)]
struct Tsne {
    params: Params,
    neighborhoods: Neighborhoods,
    merged: Rc<Merged>,
    map: Vec<[f32; 2]>,
    velocities: Vec<[f32; 2]>,
    gains: Vec<[f32; 2]>,
    last_exaggeration: f64,
    schedule: Schedule,
    random: Stream,
}

impl Tsne {
    async fn start(setup: Setup, merged: Rc<Merged>) -> Result<Self> {
        let mut random = setup.stream(Purpose::Training);
        let map = match earlier_map(&setup, &merged) {
            Some(map) => to_single(&map, 1.0),
            None => {
                let map = fresh_map(&setup, &merged).await;
                let variance = map.iter().map(|it| it[0] * it[0]).sum::<f64>() / map.rows() as f64;
                let mut map = to_single(&map, START_DEVIATION / variance.sqrt().max(1e-300));
                jitter(&mut map, 0.01 * START_DEVIATION, &mut random);
                map
            }
        };
        let params = Params::read(&setup.values);
        Ok(Self {
            schedule: Schedule::new(&setup, params.steps),
            params,
            neighborhoods: Neighborhoods::read(&setup.values),
            merged,
            velocities: vec![[0.0; 2]; map.len()],
            gains: vec![[1.0; 2]; map.len()],
            map,
            last_exaggeration: 0.0,
            random,
        })
    }

    fn is_early(&self) -> bool {
        self.schedule.elapsed() < self.params.early_steps
    }

    fn exaggeration(&self) -> f64 {
        if self.is_early() { self.params.early_exaggeration } else { self.params.exaggeration }
    }

    fn descend(&mut self, gradient: &[[f32; 2]], rate: f32) {
        let states = self.velocities.iter_mut().zip(&mut self.gains);
        for (((velocity, gain), position), g) in states.zip(&mut self.map).zip(gradient) {
            for axis in 0..2 {
                let goes_downhill = velocity[axis] * g[axis] <= 0.0;
                gain[axis] = if goes_downhill { gain[axis] + 0.2 } else { 0.8 * gain[axis] + 0.01 };
                velocity[axis] = MOMENTUM * velocity[axis] - rate * gain[axis] * g[axis];
            }
            let speed = (velocity[0] * velocity[0] + velocity[1] * velocity[1]).sqrt();
            if speed > LONGEST_MOVE {
                *velocity = velocity.map(|it| it * LONGEST_MOVE / speed);
            }
            *position = [position[0] + velocity[0], position[1] + velocity[1]];
        }
    }

    fn center(&mut self) {
        for axis in 0..2 {
            let sum: f64 = self.map.iter().map(|position| f64::from(position[axis])).sum();
            let middle = (sum / self.map.len() as f64) as f32;
            self.map.iter_mut().for_each(|position| position[axis] -= middle);
        }
    }

    fn extent(&self) -> f32 {
        self.map.as_flattened().iter().fold(1e-30, |most, it| if it.abs() > most { it.abs() } else { most })
    }

    /// Guards against rounding. In single precision, a map or a cluster that exaggeration has pulled into one
    /// point could never spread out again.
    fn keep_resolution(&mut self, exaggeration: f64) {
        let extent = self.extent();
        if extent < LEAST_EXTENT {
            let numbers = self.map.iter_mut().chain(&mut self.velocities).flatten();
            numbers.for_each(|it| *it *= LEAST_EXTENT / extent);
        }
        if exaggeration < self.last_exaggeration {
            jitter(&mut self.map, 1e-5 * f64::from(extent), &mut self.random);
        }
        self.last_exaggeration = exaggeration;
    }
}

impl Learner for Tsne {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let Params { perplexity, rate, angle, softening, .. } = self.params;
        let p = self.merged.affinities(Kernel::Gaussian { perplexity }, self.neighborhoods).await;
        let exaggeration = self.exaggeration();
        self.keep_resolution(exaggeration);
        let points = self.map.len();
        let cells = Cells::new(&self.map, Cells::angle_for(points, angle)).softened(softening as f32);
        let gradient = gradient(&p, &self.map, &cells, exaggeration as f32).await;
        let rate = if rate > 0.0 { rate } else { points as f64 / exaggeration };
        self.descend(&gradient, rate as f32);
        self.center();
        Ok(self.schedule.count_step())
    }

    fn end(&self) -> u64 {
        self.schedule.end
    }

    fn model(&self) -> Model {
        let exaggeration = self.exaggeration();
        let mut model = Model {
            embedding: Some(to_double(&self.map, 1.0)),
            objective: Some(Objective::Tsne {
                perplexity: self.params.perplexity,
                exaggeration,
                random_ties: self.neighborhoods.random_ties,
                search: self.neighborhoods.search,
            }),
            ..Model::default()
        };
        if self.is_early() {
            model.phase = "Early exaggeration".into();
        }
        if self.is_early() && self.schedule.step == self.schedule.end {
            model
                .notes
                .push("The run ended during early exaggeration, so the clusters have not spread out.".into());
        }
        model
    }

    fn tune(&mut self, values: &Values) {
        self.params = Params::read(values);
    }

    fn drag(&mut self, _: u64, node: usize, to: &[f64]) -> bool {
        self.map[node] = [to[0] as f32, to[1] as f32];
        self.velocities[node] = [0.0; 2];
        self.schedule.allow_recovery();
        true
    }
}

#[cfg(test)]
mod tests;
