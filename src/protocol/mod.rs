//! What crosses to the page: plain copies, in the stage's coordinates.
//! A `scene` is sent once per run, a `description` after each change, a `frame` per animation frame, and an
//! `answer` when a view has a `question`. `typescript_tests` writes their types for the page.

pub mod answer;
mod contents;
pub mod description;
mod embedding;
mod floats;
pub mod frame;
pub mod question;
pub mod scene;
#[cfg(test)]
mod typescript_tests;
mod worked_step;
