//! What the page needs to show a run's past: its learning curves, and copies of its trainer. Any step can be
//! reached exactly, by replaying from the copy before it.

use super::curves::Curves;
use super::trainer::Trainer;
use crate::analysis::measures::curve_point;
use crate::map::TrainedMap;
use crate::model::Measure;
use crate::numeric::task::Task;

/// Roughly the bytes that the copies of one figure's runs may take together. Each run keeps at least two.
const MEMORY: usize = 48 << 20;
const MOST_COPIES: usize = 64;

pub struct Timeline {
    pub curves: Curves,
    copies: Vec<Trainer>,
    memory: usize,
    rows: usize,
    /// The step that is being measured, and the task that measures it.
    measuring: Option<(u64, Task<Vec<Measure>>)>,
    is_at_last_point: bool,
}

impl Timeline {
    /// Creates the timeline for one of the `runs` that are shown together.
    pub fn new(curves: Curves, runs: usize, rows: usize) -> Self {
        Self {
            curves,
            copies: Vec::new(),
            memory: MEMORY / runs.max(1),
            rows,
            measuring: None,
            is_at_last_point: false,
        }
    }

    pub fn next_reading(&self, end: u64) -> u64 {
        self.curves.next_step(end, self.rows)
    }

    /// Whether a run that has just reached `trainer`'s step should be copied and measured there.
    pub fn is_due(&self, trainer: &Trainer) -> bool {
        let step = trainer.step();
        !self.curves.reach(step) && (trainer.finished() || step >= self.next_reading(trainer.end()))
    }

    /// Stores a copy of the trainer. If there are then too many, the copy closest to its neighbors is
    /// dropped.
    pub fn keep(&mut self, trainer: &Trainer, map: &TrainedMap) {
        self.copies.retain(|copy| copy.step() < trainer.step());
        self.copies.push(trainer.clone());
        let most = (self.memory / trainer.bytes(&map.model).max(1)).clamp(2, MOST_COPIES);
        while self.copies.len() > most {
            let gap_without = |&at: &usize| self.copies[at + 1].step() - self.copies[at - 1].step();
            let crowded = (1..self.copies.len() - 1).min_by_key(gap_without);
            self.copies.remove(crowded.unwrap_or(1));
        }
    }

    pub fn begin_measuring(&mut self, map: TrainedMap, is_last: bool) {
        self.is_at_last_point = is_last;
        self.measuring = Some((map.step, Task::new(async move { curve_point(&map, is_last).await })));
    }

    pub fn is_measuring_last_point(&self) -> bool {
        self.is_measuring() && self.is_at_last_point
    }

    pub fn is_measuring(&self) -> bool {
        self.measuring.is_some()
    }

    /// Does a slice of the measuring.
    pub fn measure(&mut self) {
        if let Some((step, task)) = &mut self.measuring
            && let Some(measures) = task.resume()
        {
            self.curves.add(*step, measures);
            self.measuring = None;
        }
    }

    /// The last copy at or before `step`.
    pub fn before(&self, step: u64) -> Option<&Trainer> {
        self.copies.iter().rfind(|copy| copy.step() <= step)
    }

    /// Drops everything after `step`, because an edit at that step changes what follows.
    pub fn forget_after(&mut self, step: u64) {
        self.curves.forget_after(step);
        self.copies.retain(|copy| copy.step() <= step);
    }

    pub fn clear(&mut self) {
        self.curves = Curves::default();
        self.copies.clear();
        self.measuring = None;
    }
}
