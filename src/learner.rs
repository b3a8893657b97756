//! The [`Learner`] trait, which every method implements in order to train step by step.

use crate::data::Dataset;
use crate::error::Result;
use crate::model::Model;
use crate::numeric::matrix::Matrix;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::{SLICE, work};
use crate::params::Values;
use std::ops::Range;
use std::pin::Pin;
use std::rc::Rc;

/// What a learner starts from.
#[derive(Clone)]
pub struct Setup {
    pub data: Rc<Dataset>,
    /// Every parameter of the method, validated and with defaults filled in.
    pub values: Values,
    pub seed: u64,
    /// Where the user's pointer is at the start, for a distribution that follows it.
    pub pointer: [f64; 2],
    /// This is set if training continues from an earlier model, instead of starting fresh.
    pub continuation: Option<Continuation>,
}

/// A request to continue training from a model of the same method. A schedule that has run out stays at its
/// final values.
#[derive(Clone)]
pub struct Continuation {
    pub model: Rc<Model>,
    /// The steps to take, counted from the start of the whole run.
    pub steps: Range<u64>,
}

impl Setup {
    /// The model that training continues from, if there is one.
    pub fn earlier(&self) -> Option<&Model> {
        self.continuation.as_ref().map(|continuation| continuation.model.as_ref())
    }

    pub fn earlier_centers(&self) -> Option<Matrix> {
        self.earlier()?.centers.clone()
    }

    /// The steps to take, given the `scheduled` length of a fresh run.
    pub fn steps(&self, scheduled: u64) -> Range<u64> {
        self.continuation.as_ref().map_or(0..scheduled, |continuation| continuation.steps.clone())
    }

    pub fn stream(&self, purpose: Purpose) -> Stream {
        Stream::new(self.seed, purpose)
    }
}

/// A method that learns in steps. The timeline keeps clones of the learner, so large parts that never change
/// belong in an `Rc`.
#[allow(async_fn_in_trait, reason = "a run stays on one thread")]
pub trait Learner: Clone + 'static {
    /// Takes at least the first of `steps`, and returns the step that it reached. An error ends the run.
    ///
    /// The result must not depend on how the steps are divided among calls. A learner with cheap steps takes
    /// about one slice of them per call. A long step pauses in the middle, by calling
    /// [`crate::numeric::task::work`].
    async fn advance(&mut self, steps: Range<u64>) -> Result<u64>;

    /// The step at which the run ends. A method that stops when it converges returns an estimate, and revises
    /// it as it goes.
    fn end(&self) -> u64;

    fn model(&self) -> Model;

    /// Applies new values of the method's live parameters.
    fn tune(&mut self, _values: &Values) {}

    /// Tells the learner where the user's pointer is now. Only learners that follow moving data need this.
    fn move_pointer(&mut self, _pointer: [f64; 2]) {}

    /// Moves a unit that the user has dragged. Returns false if the learner does not handle drags itself, in
    /// which case the method is restarted from a model with the unit moved.
    fn drag(&mut self, _step: u64, _unit: usize, _to: &[f64]) -> bool {
        false
    }

    /// Uses `sample` in place of the next random sample. Returns false if the learner cannot do that.
    fn offer(&mut self, _sample: Vec<f64>) -> bool {
        false
    }

    /// Estimates the bytes that a clone takes, given the current model. The timeline keeps fewer clones if
    /// they are large.
    fn bytes(&self, model: &Model) -> usize {
        16 * [&model.centers, &model.embedding]
            .into_iter()
            .flatten()
            .map(|part| part.values().len())
            .sum::<usize>()
    }
}

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

/// A version of [`Learner`] that can be used as a trait object.
pub trait AnyLearner {
    fn advance_any(&mut self, steps: Range<u64>) -> Pending<'_, u64>;
    fn end_any(&self) -> u64;
    fn model_any(&self) -> Model;
    fn tune_any(&mut self, values: &Values);
    fn move_pointer_any(&mut self, pointer: [f64; 2]);
    fn drag_any(&mut self, step: u64, unit: usize, to: &[f64]) -> bool;
    fn offer_any(&mut self, sample: Vec<f64>) -> bool;
    fn bytes_any(&self, model: &Model) -> usize;
    fn clone_any(&self) -> Box<dyn AnyLearner>;
}

impl<L: Learner> AnyLearner for L {
    fn advance_any(&mut self, steps: Range<u64>) -> Pending<'_, u64> {
        Box::pin(self.advance(steps))
    }

    fn end_any(&self) -> u64 {
        self.end()
    }

    fn model_any(&self) -> Model {
        self.model()
    }

    fn tune_any(&mut self, values: &Values) {
        self.tune(values);
    }

    fn move_pointer_any(&mut self, pointer: [f64; 2]) {
        self.move_pointer(pointer);
    }

    fn drag_any(&mut self, step: u64, unit: usize, to: &[f64]) -> bool {
        self.drag(step, unit, to)
    }

    fn offer_any(&mut self, sample: Vec<f64>) -> bool {
        self.offer(sample)
    }

    fn bytes_any(&self, model: &Model) -> usize {
        self.bytes(model)
    }

    fn clone_any(&self) -> Box<dyn AnyLearner> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyLearner> {
    fn clone(&self) -> Self {
        self.as_ref().clone_any()
    }
}

/// Wraps a learner's constructor for its catalog entry.
pub fn boxed<L: Learner>(
    start: impl Future<Output = Result<L>> + 'static,
) -> Pending<'static, Box<dyn AnyLearner>> {
    Box::pin(async { Ok(Box::new(start.await?) as Box<dyn AnyLearner>) })
}

/// A learner, and the step that it has reached.
#[derive(Clone)]
pub struct Stepper {
    pub learner: Box<dyn AnyLearner>,
    pub step: u64,
}

impl Stepper {
    pub fn steps_left(&self) -> u64 {
        self.learner.end_any().saturating_sub(self.step)
    }

    /// Advances toward `target` by one long step, or by about one slice of cheap steps.
    pub async fn advance(&mut self, target: u64) -> Result<()> {
        let stop = target.min(self.learner.end_any());
        self.step = self.learner.advance_any(self.step..stop).await?;
        Ok(())
    }

    /// Advances until `target`, or until the learner's end if that comes first.
    pub async fn run_to(&mut self, target: u64) -> Result<()> {
        loop {
            self.advance(target).await?;
            if self.step >= target || self.steps_left() == 0 {
                return Ok(());
            }
            // An online learner uses up a slice without counting its operations, so we count them here.
            work(SLICE).await;
        }
    }
}

/// A learner whose model is already complete, so it takes no steps.
#[derive(Clone)]
pub struct Solved(pub Model);

impl Learner for Solved {
    async fn advance(&mut self, steps: Range<u64>) -> Result<u64> {
        Ok(steps.end)
    }

    fn end(&self) -> u64 {
        0
    }

    fn model(&self) -> Model {
        self.0.clone()
    }
}
