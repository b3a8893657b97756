//! Exports of a trained map: the result as JSON, rows and codebooks as CSV, SOM_PAK files and the report.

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
