//! Pieces that several methods are built from.

pub mod affinity;
pub mod attraction;
pub mod codebook;
pub mod distinct;
pub mod formula;
pub mod graph;
pub mod lattice;
pub mod merge_tree;
pub mod merged;
pub mod mixture;
pub mod neighborhood;
pub mod objective;
pub mod reconstruction;
pub mod repulsion;
pub mod smoothing;
pub mod start;
pub mod umap_curve;
