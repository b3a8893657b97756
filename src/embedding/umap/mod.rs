//! The mathematics of UMAP, which training and the analyses of a map share. The parameters and the schedule
//! are in `algorithms/embed/umap.rs`.

pub mod affinity;
pub mod curve;
pub mod epoch;
pub mod placement;
