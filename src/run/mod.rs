//! Runs a preset. The `trainer` takes the steps, the `timeline` stores copies to go back to, and the `driver`
//! moves both a slice at a time, so that the caller stays responsive.

pub mod agreement;
pub mod checkpoint;
pub mod curves;
mod driver;
mod editing;
pub mod exercise;
pub mod memory;
pub mod phase;
pub mod snapshot;
pub mod source;
pub mod summary;
pub mod table1;
#[cfg(test)]
mod tests;
mod timeline;
pub mod trainer;

pub use driver::Driver;
