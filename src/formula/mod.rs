//! Arithmetic that a user types: read into a tree, run over all units at once, and typeset.

pub mod expression;
pub mod mathml;
pub mod parse;
pub mod program;
#[cfg(test)]
mod tests;
mod tokens;
