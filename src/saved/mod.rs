//! Stores a trained map as a file. `format` declares the fields, `write` and `open` convert to and from them,
//! and `version_1` migrates the maps of the first release. docs/saved-maps.md describes the fields.

mod checks;
mod data;
mod format;
mod model;
mod open;
mod privacy;
#[cfg(test)]
mod privacy_tests;
#[cfg(test)]
mod tests;
mod version_1;
mod write;

#[cfg(target_arch = "wasm32")]
pub use checks::unreadable;
pub use format::{Head, SavedMap};
pub use open::{Purpose, open};
#[cfg(not(target_arch = "wasm32"))]
pub use privacy::REVEALS_ROWS;
pub use write::{Saving, TableChoice, save};
