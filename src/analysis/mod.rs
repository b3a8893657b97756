//! Analyses of a trained map: its groups, its density, its quality, and the placement of new rows. Nothing
//! here changes a run.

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
pub mod rows;
pub mod umatrix;
pub mod winners;

/// How much time a measure may take.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// A few milliseconds, which is fast enough for a point on a live curve. Large data is sampled.
    Live,
    /// As much time as the final result needs.
    Full,
}
