//! Presets: the description of a run, and its text form, such as `v=3&algorithm=lde&data=square&seed=1`.
//!
//! `single` handles the keys of one run, and `comparison` adds the runs that are shown beside it. `parse` and
//! `change` combine the two into whole presets.

pub mod catalog;
mod change;
mod comparison;
pub mod declared;
pub mod display;
pub mod edit;
pub mod exercise;
pub mod goal;
mod goal_names;
mod link;
mod link_text;
mod migration;
mod parse;
pub mod phase;
pub mod sender_file;
mod single;
mod stop_settings;
pub mod story;
#[cfg(test)]
mod tests;
mod text;

pub use single::Preset;
