//! Takes a preset's method through its steps and its edits. A clone of a trainer goes on exactly as the
//! original would.

use crate::algorithms::Algorithm;
use crate::data::{Dataset, projection};
use crate::error::{Error, Result};
use crate::learner::{Continuation, Setup, Stepper};
use crate::map::TrainedMap;
use crate::model::Model;
use crate::numeric::task::{SLICE, report, work};
use crate::params::Values;
use crate::preset::Preset;
use crate::preset::edit::{Change, Edit};
use std::ops::Range;
use std::rc::Rc;

/// After a drag, a run goes on for at least this share of its schedule, so that the map can recover.
const RECOVERY_SHARE: f64 = 0.25;

#[derive(Clone)]
pub struct Trainer {
    algorithm: &'static Algorithm,
    /// The values in the setup reflect the edits made so far.
    setup: Setup,
    stepper: Stepper,
    recovery_steps: u64,
    /// How many of the preset's edits have been made.
    edits_made: usize,
    /// The error that stopped training early, if there was one.
    pub failure: Option<Error>,
}

impl Trainer {
    /// Creates a trainer at step 0 of a preset whose defaults are filled in. The edits of step 0 are not made
    /// yet.
    pub async fn start(preset: &Preset, data: Rc<Dataset>) -> Result<Self> {
        let setup = setup(data, preset.values.clone(), [0.0; 2]);
        let learner = (preset.algorithm.start)(setup.clone()).await?;
        Ok(Self::new(preset, setup, Stepper { learner, step: 0 }, 0))
    }

    /// Creates a trainer that goes on from `map` until step `end`. It does not replay the steps, or the first
    /// `edits_made` edits, that led to the map.
    pub async fn train_on(preset: &Preset, map: &TrainedMap, edits_made: usize, end: u64) -> Result<Self> {
        let setup = setup(map.data.clone(), preset.values_after(edits_made), preset.pointer_at(map.step));
        let stepper = restart(preset.algorithm, &setup, map.model.clone(), map.step..end).await?;
        Ok(Self::new(preset, setup, stepper, edits_made))
    }

    fn new(preset: &Preset, setup: Setup, stepper: Stepper, edits_made: usize) -> Self {
        let recovery_steps = (RECOVERY_SHARE * preset.scheduled_steps().unwrap_or(1) as f64).ceil() as u64;
        Self { algorithm: preset.algorithm, setup, stepper, recovery_steps, edits_made, failure: None }
    }

    pub fn step(&self) -> u64 {
        self.stepper.step
    }

    /// The step at which training is expected to finish.
    pub fn end(&self) -> u64 {
        self.stepper.learner.end_any()
    }

    pub fn finished(&self) -> bool {
        self.failure.is_some() || self.stepper.steps_left() == 0
    }

    pub fn model(&self) -> Model {
        self.stepper.learner.model_any()
    }

    /// Roughly the bytes that a clone of the trainer takes, given its current model.
    pub fn bytes(&self, model: &Model) -> usize {
        self.stepper.learner.bytes_any(model) + 8 * self.setup.data.points.rows()
    }

    /// Takes one long step, or about a millisecond of cheap steps, toward `target`, and makes the edits that are due.
    pub async fn advance(&mut self, edits: &[Edit], target: u64) {
        if self.failure.is_none() {
            self.failure = self.try_advance(edits, target).await.err();
        }
    }

    /// Trains until step `target`, or until the end of the run.
    pub async fn run_to(&mut self, edits: &[Edit], target: u64, phase: &'static str) {
        self.advance(edits, target).await;
        while self.step() < target && !self.finished() {
            report(phase, self.step() as usize, target.min(self.end()) as usize);
            // An online learner uses up a whole slice without counting its operations, so they are counted
            // here.
            work(SLICE).await;
            self.advance(edits, target).await;
        }
    }

    async fn try_advance(&mut self, edits: &[Edit], target: u64) -> Result<()> {
        self.make_due_edits(edits).await?;
        if self.step() < target && !self.finished() {
            let next_edit = edits.get(self.edits_made).map_or(u64::MAX, |edit| edit.step);
            self.stepper.advance(target.min(next_edit)).await?;
        }
        self.make_due_edits(edits).await
    }

    async fn make_due_edits(&mut self, edits: &[Edit]) -> Result<()> {
        while let Some(edit) = edits.get(self.edits_made).filter(|edit| edit.step <= self.step()) {
            self.edits_made += 1;
            match edit.change {
                Change::Set { ref key, ref value } => {
                    self.setup.values.set(key, value.clone());
                    if self.algorithm.capabilities.embeds() {
                        self.algorithm.check_edit(&self.setup.values, &self.model())?;
                    }
                    self.stepper.learner.tune_any(&self.setup.values);
                }
                Change::Pointer(at) => {
                    self.setup.pointer = at.map(|coordinate| coordinate - 0.5);
                    self.stepper.learner.move_pointer_any(self.setup.pointer);
                }
                Change::Drag { unit, to } => self.drag(unit, to).await?,
                Change::Sample(at) => self.offer(at)?,
                Change::More(steps) => {
                    self.restart(self.model(), self.end().max(self.step()) + steps).await?
                }
            }
        }
        Ok(())
    }

    fn offer(&mut self, at: [f64; 2]) -> Result<()> {
        let mut sample = self.setup.data.principal.mean.clone();
        projection::slide(&self.setup.data, &mut sample, at);
        if self.stepper.learner.offer_any(sample) {
            return Ok(());
        }
        Err(Error::at("edits", format!("{} takes no samples by hand.", self.algorithm.short_name())))
    }

    async fn drag(&mut self, unit: usize, to: [f64; 2]) -> Result<()> {
        let mut model = self.model();
        if self.algorithm.capabilities.embeds() {
            self.drag_in_embedding(&model, unit, to);
            return Ok(());
        }
        // If an earlier step was edited, a growing network may not have this unit.
        let Some(center) = model.centers.as_mut().and_then(|centers| centers.iter_mut().nth(unit)) else {
            return Ok(());
        };
        projection::slide(&self.setup.data, center, to);
        if self.stepper.learner.drag_any(self.stepper.step, unit, center) {
            return Ok(());
        }
        self.restart(model, self.end().max(self.step() + self.recovery_steps)).await
    }

    /// An embedding has no fixed scale, so `to` is measured from its middle, in lengths of its longer side.
    fn drag_in_embedding(&mut self, model: &Model, node: usize, to: [f64; 2]) {
        // If an earlier step was edited, there may be no embedding yet.
        let Some(map) = model.embedding.as_ref().filter(|_| node < model.embedded_nodes()) else { return };
        let ranges = [0, 1].map(|axis| map.column_range(axis));
        let side = (ranges[0].1 - ranges[0].0).max(ranges[1].1 - ranges[1].0);
        let place =
            [0, 1].map(|axis| (ranges[axis].0 + ranges[axis].1) / 2.0 + side * to[axis].clamp(-1.0, 1.0));
        // Beyond this size, a squared distance would overflow single precision. Only repeated drags get that
        // far.
        if side < 1e9 * self.setup.data.scaling.zoom.max(1.0) {
            self.stepper.learner.drag_any(self.stepper.step, node, &place);
        }
    }

    async fn restart(&mut self, model: Model, end: u64) -> Result<()> {
        self.stepper = restart(self.algorithm, &self.setup, Rc::new(model), self.step()..end).await?;
        Ok(())
    }
}

fn setup(data: Rc<Dataset>, values: Values, pointer: [f64; 2]) -> Setup {
    Setup { data, seed: values.number("seed") as u64, values, pointer, continuation: None }
}

/// Starts the method again, from `model`.
async fn restart(
    algorithm: &Algorithm,
    setup: &Setup,
    model: Rc<Model>,
    steps: Range<u64>,
) -> Result<Stepper> {
    algorithm.check_training_on(&model)?;
    let step = steps.start;
    // The seed changes, because with the same seed the method would see its first samples again.
    let setup =
        Setup { seed: setup.seed + step, continuation: Some(Continuation { model, steps }), ..setup.clone() };
    Ok(Stepper { learner: (algorithm.start)(setup).await?, step })
}
