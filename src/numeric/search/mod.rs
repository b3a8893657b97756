//! Searches for nearest centers and nearest neighbors. All are exact, except for the one in [`probing`].

mod candidates;
pub mod closest;
pub mod neighbors;
mod probing;
mod quantized;
mod rows;
mod scan;
mod shrinking;
pub mod tree;
