//! The forces of t-SNE. Training, the placement of new rows and the analysis of a map all use them.

pub mod attraction;
pub mod repulsion;
