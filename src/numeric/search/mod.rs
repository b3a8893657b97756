//! Exact searches for nearest centers and nearest neighbors.

pub mod closest;
pub mod neighbors;
pub mod single;
pub mod tree;
