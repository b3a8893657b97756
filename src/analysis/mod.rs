//! What can be said of a trained map. Nothing here changes a run.

pub mod accuracy;
pub mod climb;
pub mod compression;
pub mod density;
pub mod descent;
pub mod diagnosis;
pub mod divergence;
pub mod faults;
pub mod filling;
pub mod folds;
pub mod forces;
pub mod groups;
pub mod labels;
pub mod magnification;
pub mod measures;
pub mod nodes;
pub mod pinwheels;
pub mod placement;
pub mod quality;
pub mod shepard;
pub mod shortcuts;
pub mod spectrum;
pub mod tour;
pub mod umatrix;
pub mod winners;

/// How much a measure may cost.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// A few milliseconds, for a point on a curve. Large data is sampled.
    Live,
    /// For the result.
    Full,
}
