//! Soft assignment of points to centers.

mod scores;
mod sums;
mod tally;

pub use scores::Soft;
pub use sums::Sums;
pub use tally::Tally;
