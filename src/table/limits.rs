//! The limits on the size of a table.

pub const MOST_BYTES: usize = 250_000_000;
pub const MOST_ROWS: usize = 1_000_000;
pub const MOST_COLUMNS: usize = 2_000;
pub const MOST_CELLS: usize = 30_000_000;
pub const MOST_LABELS: usize = 1_000;
/// The header is looked for in this many lines.
pub const MOST_HEADER_LINES: usize = 200;
