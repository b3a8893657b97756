//! What can be said of a trained map. Nothing here changes a run.

pub mod classics;
pub mod density;
pub mod diagnosis;
pub mod forces;
pub mod groups;
pub mod labels;
pub mod measures;
pub mod nodes;
pub mod placement;
pub mod quality;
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
