//! The stream of training samples for an online method.

use super::Dataset;
use super::distribution::Draws;
use crate::numeric::random::Stream;
use std::ops::Range;
use std::rc::Rc;

/// Gives fresh samples of a distribution, or a table's rows in reshuffled passes.
#[derive(Clone)]
pub struct Sampler {
    data: Rc<Dataset>,
    random: Stream,
    /// Where the user's pointer is, for a distribution that follows it.
    pub pointer: [f64; 2],
    /// What is left of this pass through a table.
    waiting: Vec<usize>,
}

impl Sampler {
    pub fn new(data: Rc<Dataset>, random: Stream, pointer: [f64; 2]) -> Self {
        Self { data, random, pointer, waiting: Vec::new() }
    }

    /// One sample for each of `steps`. Use them all: the stream does not give them again.
    pub fn draw(&mut self, steps: Range<u64>, draws: &mut Draws) {
        let data = &self.data;
        if let Some(distribution) = data.distribution() {
            distribution.fill(&mut self.random, (steps.end - steps.start) as usize, draws);
            if distribution.moves() {
                for (step, point) in steps.zip(draws.values.chunks_exact_mut(data.dims())) {
                    distribution.carry(step, self.pointer, point);
                }
            }
            return;
        }
        draws.clear();
        for _ in steps {
            if self.waiting.is_empty() {
                self.waiting = self.random.permutation(data.points.rows());
            }
            let row = self.waiting.pop().unwrap_or(0);
            match data.points[row] {
                // In WebAssembly a copy of unknown length is a call, which takes long for so few bytes.
                [x, y] => draws.values.extend([x, y]),
                ref point => draws.values.extend_from_slice(point),
            }
            draws.classes.extend(data.classes.get(row));
        }
    }
}
