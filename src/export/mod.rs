//! Results to take away from a trained map.

pub mod codebook;
mod columns;
pub mod csv;
pub mod outcome;
pub mod place;
pub mod report;
pub mod rows;
pub mod som_pak;
#[cfg(test)]
mod tests;
