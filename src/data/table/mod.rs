//! Reads a user's table. One reader serves the page and the CLI; docs/tables.md says what it guesses.
//!
//! The stages point one way, and `reader` runs them: `split` the text, find the `header`, type the
//! columns (`typing`), choose their `roles`, and build the `features`. A `reading` records what they
//! chose, so that the table can be read again without guessing, and `new_rows` can be read like it.

mod body;
mod cell;
mod checks;
mod codes;
mod coding;
mod column;
mod declared;
mod doubts;
mod features;
mod file;
mod findings;
mod first_line;
mod footer;
mod guess;
mod header;
mod identify;
mod labels;
mod layout;
mod limits;
mod names;
mod new_rows;
mod numbers;
mod options;
mod preview;
mod reader;
mod reading;
mod records;
mod role;
mod roles;
mod rows;
mod split;
mod tally;
#[cfg(test)]
mod tests;
mod typing;

pub use cell::{Cell, Mark, spreadsheet_safe};
pub use coding::Coding;
pub use features::Features;
#[cfg(not(target_arch = "wasm32"))]
pub use file::WORKBOOK;
pub use file::{TableFile, USUAL_ENCODING};
#[cfg(not(target_arch = "wasm32"))]
pub use identify::Format;
pub use identify::identify;
pub use labels::NO_LABEL;
#[cfg(not(target_arch = "wasm32"))]
pub use limits::{MOST_BYTES, MOST_CELLS};
pub use new_rows::NewRows;
pub use options::{Missing, ReadOptions};
#[cfg(test)]
pub use preview::{ColumnPreview, Content, Preview};
pub use reader::Table;
pub use reading::Reading;
pub use records::Delimiter;
#[cfg(test)]
pub use role::Role;
