//! A run as a value, and its text form: `v=2&algorithm=lde&data=square&seed=1&rows=10`.
//!
//! `single` is the preset of one run, `group` adds the runs beside it, and `parse` and `change` make
//! whole presets out of both.

pub mod catalog;
mod change;
mod comparison;
pub mod declared;
pub mod display;
pub mod edit;
pub mod goal;
mod migration;
mod parse;
mod single;
pub mod story;
#[cfg(test)]
mod tests;
mod text;

pub use single::Preset;
