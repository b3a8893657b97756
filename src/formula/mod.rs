//! The formulas of a rule that the user types. A formula is parsed into a tree, evaluated for all units at
//! once, and typeset.

pub mod expression;
pub mod mathml;
pub mod parse;
pub mod program;
#[cfg(test)]
mod tests;
mod tokens;
