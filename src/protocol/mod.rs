//! The messages that the core sends to the page. They are plain data, in the coordinates of the stage.
//!
//! A `scene` is sent once per run, a `description` after each change, a `frame` per animation frame, and an
//! `answer` whenever a view asks a `question`. `typescript_tests` generates their TypeScript types.

pub mod answer;
mod contents;
pub mod description;
mod diagram;
mod embedding;
mod failure;
mod floats;
pub mod frame;
pub mod question;
mod rows;
pub mod scene;
#[cfg(test)]
mod typescript_tests;
mod worked_step;
