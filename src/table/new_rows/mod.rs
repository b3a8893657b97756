//! Reads rows that a map has not seen, as its training table was read.

mod marks;
mod matching;
mod read;
mod shape;

pub use read::NewRows;
