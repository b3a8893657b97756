//! Marks that are glued to a number: a limit of detection as in `<19.2`, or a statistics office's flag as in `83.0e`.

/// The letters that Eurostat and others use as flags, and the usual footnote signs.
const FLAGS: &str = "bcdefnprsuz*†‡";
const MOST_FLAGS: usize = 3;
const COMPARISONS: [char; 6] = ['<', '>', '≤', '≥', '~', '≈'];

/// The cell without its marks. This includes the apostrophe that keeps a spreadsheet from running a cell.
pub fn unqualified(cell: &str) -> &str {
    let cell = unguarded(cell);
    let number = cell.strip_prefix(COMPARISONS).map_or(cell, |rest| rest.trim_start_matches(['=', ' ']));
    let bare = number.trim_end_matches(|c| FLAGS.contains(c));
    let is_flagged = number[bare.len()..].chars().count() <= MOST_FLAGS
        && bare.trim_end().ends_with(|c: char| c.is_ascii_digit());
    if is_flagged { bare.trim_end() } else { number }
}

/// Removes the apostrophe that an export put before text which a spreadsheet would run as a formula.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// Whether the cell gives only a limit, such as `<19.2`.
pub fn is_a_limit(cell: &str) -> bool {
    cell.starts_with(COMPARISONS)
}
