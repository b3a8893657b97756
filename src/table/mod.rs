//! Reads a user's table. One reader serves the page and the CLI; docs/tables.md says what it guesses.
//!
//! The stages point one way, and `reader` runs them: `split` the text, find the `header`, type the
//! columns (`typing`), choose their `roles`, and build the `features`. A `reading` records what they
//! chose, so that the table can be read again without guessing, and `new_rows` can be read like it.

mod cell;
mod columns;
mod features;
mod file;
mod findings;
mod header;
mod identify;
mod limits;
mod new_rows;
mod options;
mod preview;
mod reader;
mod reading;
mod roles;
mod split;
#[cfg(test)]
mod tests;

pub use cell::{Cell, Mark, spreadsheet_safe};
pub use columns::labels::NO_LABEL;
pub use features::Features;
pub use features::coding::Coding;
#[cfg(not(target_arch = "wasm32"))]
pub use file::WORKBOOK;
pub use file::{TableFile, USUAL_ENCODING};
#[cfg(not(target_arch = "wasm32"))]
pub use identify::Format;
pub use identify::identify;
#[cfg(not(target_arch = "wasm32"))]
pub use limits::{MOST_BYTES, MOST_CELLS};
pub use new_rows::NewRows;
pub use options::{Missing, ReadOptions};
#[cfg(test)]
pub use preview::{ColumnPreview, Content, Preview};
pub use reader::Table;
pub use reading::Reading;
#[cfg(test)]
pub use roles::role::Role;
pub use split::records::Delimiter;
