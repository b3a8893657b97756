//! Pieces that several methods are built from.

pub mod codebook;
pub mod distinct;
pub mod graph;
pub mod lattice;
pub mod merge_tree;
pub mod mixture;
pub mod neighborhood;
pub mod reconstruction;
pub mod smoothing;
pub mod start;
