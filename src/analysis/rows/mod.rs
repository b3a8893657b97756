//! Questions about single rows and about selections of rows.

pub mod column;
pub mod contrast;
pub mod neighbors;
#[cfg(test)]
mod tests;
pub mod typical;
