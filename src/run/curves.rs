//! The learning curves of a run. Saved maps store them, so these fields are part of the file format.

use crate::model::Measure;
use serde::{Deserialize, Serialize};

/// With more rows than this, taking the measures lasts longer than one animation frame.
const MANY_ROWS: usize = 5000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Curve {
    pub key: String,
    pub label: String,
    /// Pairs of a step and a value.
    pub points: Vec<(u64, f64)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Curves {
    pub all: Vec<Curve>,
    /// The steps at which the run was measured, in order. Some of these steps may have given no measure.
    steps: Vec<u64>,
}

impl Curves {
    /// The next step to measure at. A short run is measured at every step. A long run is measured at about
    /// 200 steps, which lie closer together near the start, or at about half as many if it has many rows.
    pub fn next_step(&self, end: u64, rows: usize) -> u64 {
        let readings = if rows > MANY_ROWS { 40 } else { 150 };
        let spacing = |step: u64| (step / 10).max(end / 20_000).min(end / readings).max(1);
        self.steps.last().map_or(0, |&last| last.saturating_add(spacing(last)))
    }

    pub fn reach(&self, step: u64) -> bool {
        self.steps.last().is_some_and(|&last| last >= step)
    }

    pub fn add(&mut self, step: u64, measures: Vec<Measure>) {
        self.steps.push(step);
        for Measure { key, label, value } in measures.into_iter().filter(|it| it.value.is_finite()) {
            match self.all.iter_mut().find(|curve| curve.key == key) {
                Some(curve) => curve.points.push((step, value)),
                None => {
                    self.all.push(Curve { key: key.into(), label: label.into(), points: vec![(step, value)] })
                }
            }
        }
    }

    pub fn forget_after(&mut self, step: u64) {
        self.steps.retain(|&measured| measured <= step);
        for curve in &mut self.all {
            curve.points.retain(|&(measured, _)| measured <= step);
        }
        self.all.retain(|curve| !curve.points.is_empty());
    }
}
