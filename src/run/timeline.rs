//! What a watched run remembers: readings for its curves, and copies of its learner to go back to.
//! Any step is reached exactly by replaying from the copy before it.

use crate::learner::{AnyLearner, Figure};

/// Roughly the bytes that the copies may take together. At least two are kept.
const MEMORY: usize = 48 << 20;
const MOST_COPIES: usize = 64;

pub struct Reading {
    pub step: u64,
    pub figures: Vec<Figure>,
}

#[derive(Default)]
pub struct Timeline {
    pub readings: Vec<Reading>,
    copies: Vec<(u64, Box<dyn AnyLearner>)>,
}

impl Timeline {
    /// The step of the next reading: every step of a short run, and about 200 of a long one,
    /// closer together near its start.
    pub fn next_reading(&self, end: u64) -> u64 {
        let spacing = |step: u64| (step / 10).max(end / 20_000).min(end / 150).max(1);
        self.readings.last().map_or(0, |last| last.step + spacing(last.step))
    }

    /// Keeps a copy that takes about `bytes`. When full, drops the one closest to its neighbors.
    pub fn keep(&mut self, step: u64, learner: Box<dyn AnyLearner>, bytes: usize) {
        self.copies.retain(|(held, _)| *held < step);
        self.copies.push((step, learner));
        while self.copies.len() > (MEMORY / bytes.max(1)).clamp(2, MOST_COPIES) {
            let crowded =
                (1..self.copies.len() - 1).min_by_key(|&at| self.copies[at + 1].0 - self.copies[at - 1].0);
            self.copies.remove(crowded.unwrap_or(1));
        }
    }

    /// The last copy at or before `step`.
    pub fn before(&self, step: u64) -> Option<&(u64, Box<dyn AnyLearner>)> {
        self.copies.iter().rfind(|(held, _)| *held <= step)
    }

    /// An edit at `step` makes what came after it untrue.
    pub fn forget_after(&mut self, step: u64) {
        self.readings.retain(|reading| reading.step <= step);
        self.copies.retain(|(held, _)| *held <= step);
    }
}
