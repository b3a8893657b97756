//! Results to take away from a trained map.

pub mod codebook;
mod columns;
mod csv;
pub mod outcome;
pub mod place;
pub mod rows;
#[cfg(test)]
mod tests;
