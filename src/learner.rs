//! The step-wise trait, and the [`Model`] through which a learner shows itself.

use crate::data::Dataset;
use crate::error::Result;
use crate::numeric::matrix::Matrix;
use crate::numeric::random::{Purpose, Stream};
use crate::params::Values;
use crate::parts::graph::{Graph, Weights};
use crate::parts::lattice::Lattice;
use crate::starter::beyond_starter;
use std::ops::Range;
use std::pin::Pin;
use std::rc::Rc;

/// What a learner starts from.
#[derive(Clone)]
pub struct Setup {
    pub data: Rc<Dataset>,
    /// Every parameter of the method, checked and completed.
    pub values: Values,
    pub seed: u64,
}

impl Setup {
    pub fn stream(&self, purpose: Purpose) -> Stream {
        Stream::new(self.seed, purpose)
    }
}

/// A method that learns in steps. The timeline keeps clones, so large fixed parts belong in an `Rc`.
#[allow(async_fn_in_trait, reason = "a run stays on one thread")]
pub trait Learner: Clone + 'static {
    /// Takes at least the first of `steps` and returns the step it got to. The result must not depend
    /// on how steps are grouped into calls. Cheap steps are taken about a slice at a time; a long step
    /// pauses inside, through [`crate::numeric::task::work`]. An error ends the run.
    async fn advance(&mut self, steps: Range<u64>) -> Result<u64>;

    /// The run is over once it gets to this step. A method that stops when it settles gives an
    /// estimate, and revises it as it goes.
    fn end(&self) -> u64;

    fn model(&self) -> Model;

    /// Takes new values of its live parameters.
    fn tune(&mut self, _values: &Values) {}

    /// Moves a unit, if its model is `draggable`. It may extend the run so that the map can recover.
    fn drag(&mut self, _step: u64, _unit: usize, _to: &[f64]) {}

    /// Roughly the bytes that a clone takes, given the model. The timeline keeps fewer of large ones.
    fn bytes(&self, model: &Model) -> usize {
        16 * [&model.centers, &model.embedding]
            .into_iter()
            .flatten()
            .map(|part| part.values().len())
            .sum::<usize>()
    }
}

/// The parts that a learner has. Views and measures follow from these, never from a method's name.
/// Positions and lengths are in the data set's working space.
#[derive(Clone, Default)]
pub struct Model {
    /// One row per unit; row by row over the lattice, if there is one.
    pub centers: Option<Matrix>,
    /// The radius of each unit's Gaussian kernel.
    pub radii: Option<Vec<f64>>,
    /// The radii to use in a density estimate, where they differ from `radii`.
    pub density_radii: Option<Vec<f64>>,
    pub lattice: Option<Lattice>,
    /// Links between the centers, or between the data's rows if there are no centers.
    pub graph: Option<Rc<Graph>>,
    /// What each node of `graph` weighs its neighbors by.
    pub weights: Option<Rc<Weights>>,
    /// A position in the plane for each row of the data.
    pub embedding: Option<Matrix>,
    /// A position in the plane for each center.
    pub center_embedding: Option<Matrix>,
    /// The class that each unit votes for, in a supervised method.
    pub classes: Option<Vec<usize>>,
    /// The last step, if it was taken on its own and learned from one sample.
    pub update: Option<Update>,
    /// Figures that only the learner knows, such as its objective.
    pub figures: Vec<Figure>,
    /// What the learner is doing, in a few words, if it has phases.
    pub phase: String,
    /// Things that the user should know about the result.
    pub notes: Vec<String>,
    pub draggable: bool,
}

impl Model {
    /// Makes the density's radii `factor` times the kernels'.
    pub fn scale_density_radii(&mut self, factor: f64) {
        self.density_radii = self.radii.as_ref().map(|radii| radii.iter().map(|it| it * factor).collect());
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Its name in the CLI's `measures`.
    pub key: &'static str,
    pub label: &'static str,
    pub value: f64,
}

/// One step of an online rule, with what a student needs to check it by hand.
#[derive(Clone, Debug, Default)]
pub struct Update {
    pub sample: Vec<f64>,
    pub winner: usize,
    /// Each unit's neighborhood weight.
    pub neighborhood: Vec<f64>,
    pub centers_before: Matrix,
    pub radii_before: Option<Vec<f64>>,
    /// Scheduled values as this step used them, by the name that the method's note gives them.
    pub scheduled: Vec<(&'static str, f64)>,
    /// The step happened in the embedding (of the graph's nodes), not in the data's space.
    pub embedded: bool,
}

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

/// [`Learner`] as a trait object.
pub trait AnyLearner {
    fn advance_any(&mut self, steps: Range<u64>) -> Pending<'_, u64>;
    fn end_any(&self) -> u64;
    fn model_any(&self) -> Model;
    fn tune_any(&mut self, values: &Values);
    fn drag_any(&mut self, step: u64, unit: usize, to: &[f64]);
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

    fn drag_any(&mut self, step: u64, unit: usize, to: &[f64]) {
        self.drag(step, unit, to);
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
    Box::pin(beyond_starter(erased(start)))
}

/// As [`boxed`], for a learner that the starter has too.
pub fn boxed_in_starter<L: Learner>(
    start: impl Future<Output = Result<L>> + 'static,
) -> Pending<'static, Box<dyn AnyLearner>> {
    Box::pin(erased(start))
}

async fn erased<L: Learner>(start: impl Future<Output = Result<L>>) -> Result<Box<dyn AnyLearner>> {
    Ok(Box::new(start.await?))
}
