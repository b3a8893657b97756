//! Steps by hand: a student carries out one step of a method on a small random instance, and the core marks the
//! answer.
//!
//! `situation` holds the numbers of an instance and the rules that act on them. `generate` draws a situation
//! whose answer is unambiguous, `wording` writes the question and the worked solution, and `question` joins them.

mod generate;
pub mod question;
pub mod situation;
#[cfg(test)]
mod tests;
mod wording;

pub use question::Question;
