//! Reads a matrix of distances, whole or as either triangle. This is tried before a file is read as a table.
//!
//! `shape` says where the distances and the names stand, `recognize` tries the shapes, and `checks` tells distances
//! from other square tables. The rest of the reader then gets a table of the matrix's classical MDS coordinates.

mod checks;
mod matrix;
mod recognize;
mod shape;

pub use matrix::Distances;
pub use recognize::{Recognized, read_as, recognize};
pub use shape::Shape;
