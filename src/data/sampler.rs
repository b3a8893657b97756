//! The stream of training samples for an online method.

use super::Dataset;
use super::distribution::Draws;
use crate::numeric::random::Stream;
use std::ops::Range;
use std::rc::Rc;

/// Draws fresh samples from a distribution, or goes through a table's rows in a new random order on each
/// pass.
#[derive(Clone)]
pub struct Sampler {
    data: Rc<Dataset>,
    random: Stream,
    /// Where the user's pointer is, for a distribution that follows it.
    pub pointer: [f64; 2],
    /// The rows that the current pass through the table has not used yet.
    waiting: Vec<usize>,
}

impl Sampler {
    pub fn new(data: Rc<Dataset>, random: Stream, pointer: [f64; 2]) -> Self {
        Self { data, random, pointer, waiting: Vec::new() }
    }

    /// Draws one sample for each of `steps`. The caller must use them all, because the sampler never repeats
    /// them.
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
                // In WebAssembly, a copy of unknown length is a function call, which is slow for so few
                // bytes.
                [x, y] => draws.values.extend([x, y]),
                ref point => draws.values.extend_from_slice(point),
            }
            draws.classes.extend(data.classes.get(row));
        }
    }
}
