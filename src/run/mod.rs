//! A preset in motion. A `trainer` takes the steps, a `timeline` remembers them, and the `driver` runs both
//! a slice at a time, for a caller that must stay responsive.

pub mod agreement;
pub mod checkpoint;
pub mod curves;
mod driver;
mod editing;
pub mod exercise;
pub mod memory;
pub mod source;
pub mod table1;
#[cfg(test)]
mod tests;
mod timeline;
pub mod trainer;

pub use driver::Run;
