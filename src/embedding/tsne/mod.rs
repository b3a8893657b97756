//! The mathematics of t-SNE, which training and the analyses of a map share. The parameters and the training
//! loop are in `algorithms/embed/tsne.rs`.

pub mod affinity;
pub mod attraction;
pub mod divergence;
pub mod placement;
pub mod repulsion;
