//! Reads rows that a map has not seen, in the same way as the map's training table was read.

mod marks;
mod matching;
mod read;
mod shape;

pub use read::NewRows;
