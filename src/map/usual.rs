//! What is usual for the rows that a map was trained on. New rows are judged against this.

use serde::{Deserialize, Serialize};

/// Saved maps store this, so its fields are part of the file format. Distances are in the working space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usual {
    /// A row that is farther than this from the map is unusual.
    pub farthest_from_map: f64,
    /// The plane of a projection has no edge, so a row that is farther than this from the mean is unusual too.
    pub farthest_from_mean: f64,
    /// The features that had the same value in every training row.
    pub constant_features: Vec<usize>,
}
