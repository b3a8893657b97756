//! Reads a user's table. The same reader serves the page and the CLI, and docs/tables.md says what it
//! guesses.
//!
//! A table arrives as text or as a `grid` of cells. `reader` runs the stages in order: `split` the text into
//! cells, find the `header`, survey the `columns`, choose their `roles`, and build the `features`. A
//! `reading` records what the stages chose, so that the table can be read again without guessing, and so that
//! `new_rows` can be read the same way. A matrix of `distances` is recognized before all this.

mod cell;
mod columns;
mod dates;
mod decoder;
mod distances;
mod entry;
mod features;
mod file;
mod findings;
mod grid;
mod header;
mod identify;
mod limits;
mod new_rows;
mod options;
mod preview;
mod reader;
mod reading;
pub mod recorded;
mod roles;
mod split;
#[cfg(test)]
mod tests;

pub use cell::{Cell, Mark, spreadsheet_safe};
pub use columns::labels::NO_LABEL;
pub use columns::names::is_placeholder;
pub use decoder::{ColumnKind, Decoder};
pub use features::Features;
pub use features::coding::{Coding, withheld_category};
pub use file::{TableFile, USUAL_ENCODING, text_encoding};
pub use findings::listed;
pub use grid::{Matrix, Sheet};
#[cfg(not(target_arch = "wasm32"))]
pub use identify::Format;
pub use identify::identify;
#[cfg(not(target_arch = "wasm32"))]
pub use limits::{MOST_BYTES, MOST_CELLS};
pub use new_rows::NewRows;
pub use options::{Missing, ReadOptions, WildValues};
#[cfg(test)]
pub use preview::{ColumnPreview, Content, LinePreview, Preview};
pub use reader::Table;
pub use reading::Reading;
#[cfg(test)]
pub use roles::role::Role;
pub use split::records::Delimiter;
#[cfg(not(target_arch = "wasm32"))]
pub use split::records::{Record, Records};
