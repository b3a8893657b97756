//! Code shared by the methods that improve a map step by step: the starting map and the count of steps.

use super::stages::SOLVED_GRAPH;
use crate::algorithms::Capabilities;
use crate::embedding::graph::rules::quantized;
use crate::embedding::merged::Merged;
use crate::learner::Setup;
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::work;
use crate::params::{Facts, Values, choices, params};

pub const DESCENT: Capabilities = Capabilities { trains_on: true, refuses_drags: None, ..SOLVED_GRAPH };

choices! {
    pub enum Start {
        Principal = "pca", "Principal components";
        Random = "random", "Random";
    }
}

params! {
    pub struct Beginning {
        /// The starting map. Runs that start from the principal components agree on the overall arrangement,
        /// while random starts may not.
        start: Start = Word("pca") => { label: "Start" }
    }
}

/// Estimates the number of distinct rows or units, well enough to choose an automatic default.
pub fn expected_nodes(facts: &Facts, values: &Values) -> usize {
    if quantized(values) { (values.number("units") as usize).min(facts.distinct) } else { facts.distinct }
}

/// The positions of the nodes in the earlier model, if training continues from one.
pub fn earlier_map(setup: &Setup, merged: &Merged) -> Option<Matrix> {
    Some(setup.earlier()?.node_embedding()?.select(&merged.distinct.firsts))
}

/// Builds a centered starting map that is about as large as the data in the working space.
pub async fn fresh_map(setup: &Setup, merged: &Merged) -> Matrix {
    let Setup { data, values, .. } = setup;
    let start = Beginning::read(values).start;
    let mut random = setup.stream(Purpose::Start);
    let mut map = Matrix::zeros(merged.count(), 2);
    for (position, point) in map.iter_mut().zip(merged.nodes.coordinates().iter()) {
        for (axis, coordinate) in position.iter_mut().enumerate() {
            *coordinate = match start {
                Start::Principal => data.principal.score(point, axis),
                Start::Random => data.spread / 2.0 * random.normal(),
            };
        }
        work(6 * point.len() + 40).await;
    }
    center(&mut map);
    map
}

pub fn center(map: &mut Matrix) {
    let middle = map.column_means();
    map.iter_mut().for_each(|position| add_scaled(position, -1.0, &middle));
}

/// Adds a little noise to separate coincident points, between which the gradient has no direction.
pub fn jitter(map: &mut [[f32; 2]], deviation: f64, random: &mut Stream) {
    map.as_flattened_mut().iter_mut().for_each(|it| *it += (deviation * random.normal()) as f32);
}

pub fn to_single(map: &Matrix, factor: f64) -> Vec<[f32; 2]> {
    map.iter().map(|position| [0, 1].map(|axis| (factor * position[axis]) as f32)).collect()
}

pub fn to_double(map: &[[f32; 2]], factor: f64) -> Matrix {
    Matrix::from_values(2, map.as_flattened().iter().map(|&it| factor * f64::from(it)).collect())
}

#[derive(Clone, Copy)]
pub struct Schedule {
    /// `step` counts the steps that this learner has taken, and `end` is that count when it finishes.
    pub step: u64,
    pub end: u64,
    /// The number of steps that the run took before this learner started.
    earlier: u64,
    /// The number of steps in a fresh run.
    length: u64,
}

impl Schedule {
    pub fn new(setup: &Setup, length: u64) -> Self {
        let steps = setup.steps(length);
        Self { step: 0, end: steps.end - steps.start, earlier: steps.start, length }
    }

    /// The number of steps taken in the whole run.
    pub fn elapsed(&self) -> u64 {
        self.earlier + self.step
    }

    /// Counts one step, and returns the number of steps that this learner has taken.
    pub fn count_step(&mut self) -> u64 {
        self.step += 1;
        self.step
    }

    /// Extends the run so that a dragged point has at least a quarter of a fresh run to return.
    pub fn allow_recovery(&mut self) {
        self.end = self.end.max(self.step + self.length.div_ceil(4));
    }
}

#[cfg(test)]
mod tests;
