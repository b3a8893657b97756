//! What can be said of a model and its data. Nothing here changes a run.

mod accuracy;
pub mod clusters;
pub mod density;
pub mod folds;
pub mod measures;
pub mod options;
pub mod quality;
pub mod shortcuts;
pub mod umatrix;

use crate::data::Dataset;
use crate::learner::Model;
use options::Options;
use std::rc::Rc;

/// A run at one step, frozen so that it can be studied while the run goes on.
#[derive(Clone)]
pub struct Snapshot {
    pub data: Rc<Dataset>,
    pub model: Rc<Model>,
    pub step: u64,
    pub seed: u64,
    pub options: Options,
}

/// How much a measure may cost.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// A few milliseconds, for a point on a curve. Large data is sampled.
    Live,
    /// For the result.
    Full,
}
