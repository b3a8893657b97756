//! The training loop that online methods without a fixed lattice share. Each step draws a sample and applies
//! a [`QuantizerRule`].

use crate::data::distribution::Draws;
use crate::data::sampler::Sampler;
use crate::error::Result;
use crate::learner::{Learner, Setup};
use crate::model::{Model, Update};
use crate::numeric::random::Purpose;
use crate::numeric::task::SLICE;
use crate::params::{Values, params};
use std::ops::Range;

params! {
    pub struct Duration {
        /// The number of samples to learn from.
        steps: u64 = Auto("40,000, or 200 for each unit if that is more", |_, values| (200.0 * values.number("units")).max(40_000.0).into()) => {
            label: "Steps", counts_steps: true, symbol: "T", limits: (1.0, 1e9), slider: Some((1000.0, 1e6))
        }
    }
}

pub trait QuantizerRule: Clone + 'static {
    /// Learns from the sample of `step`. If `update` is `Some`, the rule fills it in, or sets it to `None` if
    /// the step added or removed units.
    fn learn(&mut self, step: u64, sample: &[f64], update: &mut Option<Update>);

    /// An upper bound on the operations for one sample.
    fn cost(&self) -> usize;

    /// The model after `step` samples.
    fn model(&self, step: u64) -> Model;

    fn tune(&mut self, values: &Values);
}

#[derive(Clone)]
pub struct Streaming<R> {
    rule: R,
    sampler: Sampler,
    dims: usize,
    step: u64,
    end: u64,
    update: Option<Update>,
}

pub fn sampler(setup: &Setup) -> Sampler {
    Sampler::new(setup.data.clone(), setup.stream(Purpose::Training), setup.pointer)
}

impl<R: QuantizerRule> Streaming<R> {
    pub fn new(rule: R, setup: &Setup) -> Self {
        let steps = setup.steps(Duration::read(&setup.values).steps);
        let dims = setup.data.dims();
        Self { rule, sampler: sampler(setup), dims, step: steps.start, end: steps.end, update: None }
    }
}

impl<R: QuantizerRule> Learner for Streaming<R> {
    async fn advance(&mut self, steps: Range<u64>) -> Result<u64> {
        self.step = steps.end.min(steps.start + 1 + (SLICE / (self.rule.cost() + 200)) as u64);
        let mut draws = Draws::default();
        self.sampler.draw(steps.start..self.step, &mut draws);
        self.update = (steps.end - steps.start == 1).then(|| Update {
            sample: draws.values.clone(),
            centers_before: self.rule.model(steps.start).centers.unwrap_or_default(),
            ..Update::default()
        });
        for (step, sample) in steps.zip(draws.values.chunks_exact(self.dims)) {
            self.rule.learn(step, sample, &mut self.update);
        }
        Ok(self.step)
    }

    fn end(&self) -> u64 {
        self.end
    }

    fn model(&self) -> Model {
        Model { update: self.update.clone(), ..self.rule.model(self.step) }
    }

    fn tune(&mut self, values: &Values) {
        self.rule.tune(values);
    }

    fn move_pointer(&mut self, pointer: [f64; 2]) {
        self.sampler.pointer = pointer;
    }
}

/// Moves a center toward a sample: c += gain (y - c).
#[inline(always)]
pub fn move_toward(center: &mut [f64], sample: &[f64], gain: f64) {
    center.iter_mut().zip(sample).for_each(|(center, sample)| *center += gain * (sample - *center));
}

/// Returns a note about dead units, if any unit has gone without a win for too long to be chance. `last_wins`
/// holds the step of each unit's last win.
pub fn idle_note(last_wins: impl ExactSizeIterator<Item = u64>, step: u64, advice: &str) -> Vec<String> {
    let units = last_wins.len();
    let patience = (100 * units as u64).max(3000);
    match last_wins.filter(|last| step - last > patience).count() {
        0 => Vec::new(),
        idle => vec![format!("{idle} of {units} units no longer win any sample. {advice}")],
    }
}
