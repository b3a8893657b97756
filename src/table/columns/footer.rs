//! Finds the totals and remarks that reports put below their rows. A single total among the rows would ruin a
//! map.

use super::column::Column;
use super::names::{is_a_total, is_one_of, names_a_total};
use super::rows::Rows;
use crate::error::{counted, quoted};
use crate::note::Note;
use crate::numeric::task::work;
use crate::table::cell::{Cell, yes_or_no};
use crate::table::findings::Findings;

const SUMMARIES: &[&str] = &["sum", "mean", "average", "avg", "median", "summe", "gesamt", "mittelwert"];
/// These words can also be names of rows, so they mark a footer only below one of the summaries.
const STATISTICS: &[&str] = &["sd", "std", "stdev", "se", "sem", "variance", "min", "max", "count", "n"];

/// A word that marks its row as a possible footer.
struct Marker<'a> {
    column: usize,
    word: &'a str,
    /// Whether a footer can start with this word.
    opens: bool,
}

fn marker(rows: &Rows, row: usize) -> Option<Marker<'_>> {
    let filled = |row: usize| rows.entries(row).enumerate().filter(|(_, entry)| !entry.is_empty());
    let is_alone = filled(row).count() == 1 && filled(0).count() > 1;
    filled(row).find_map(|(at, entry)| {
        let cell = entry.word();
        let word = cell.trim_end_matches([':', '.']);
        let is_remark = is_alone && Cell::of(cell) == Cell::Text;
        let opens = is_one_of(word, SUMMARIES)
            || is_a_total(word)
            || (is_remark && !could_name_a_row(cell, rows.entry(0, at).word()));
        let is_marker = opens || is_one_of(word, STATISTICS) || names_a_total(word);
        is_marker.then_some(Marker { column: at, word: cell, opens })
    })
}

/// Whether a lone text could be the name of a row whose values are all missing, and not a remark.
fn could_name_a_row(cell: &str, first_of_column: &str) -> bool {
    let holds_names = Cell::of(first_of_column) == Cell::Text && yes_or_no(first_of_column).is_none();
    let is_name = cell.contains(char::is_alphanumeric) && !cell.contains(':') && cell.split(' ').count() <= 3;
    holds_names && is_name
}

fn note(text: String, findings: &mut Findings) {
    findings.note(Note::new(text).with_fix("Keep as data", "footer=keep"));
}

/// Drops the last rows if they call themselves summaries, or hold nothing but a remark.
pub async fn drop_named(rows: &mut Rows, findings: &mut Findings) {
    let mut first = None;
    'upward: for row in (1..rows.len()).rev().take(10) {
        let Some(Marker { column, word, opens }) = marker(rows, row) else { break };
        for above in (0..row).rev() {
            // A word that also occurs in an earlier row is a label, and does not mark a footer.
            if rows.entry(above, column).word() == word {
                break 'upward;
            }
            work(20 + 20 * column).await;
        }
        if opens {
            first = Some((row, quoted(word)));
        }
    }
    if let Some((row, shown)) = first {
        let count = counted(rows.len() - row, "line");
        let line = rows.line(row);
        note(format!("Skipped {count} below the rows, from line {line}: {shown}."), findings);
        rows.drop_footer(row);
    }
}

/// Drops the last row if each of its numbers is the sum of the numbers above it. Returns whether the row was
/// dropped.
pub fn drop_sums(rows: &mut Rows, columns: &[Column], findings: &mut Findings) -> bool {
    // With only a handful of rows, the last row could equal the sum by chance.
    let Some(last) = rows.len().checked_sub(1).filter(|&last| last >= 5) else { return false };
    let numbers =
        || rows.entries(last).zip(columns).filter_map(|(entry, column)| Some((column.value(entry)?, column)));
    // A total is often saved rounded, as the spreadsheet displayed it.
    let adds_up = numbers().all(|(value, column)| (column.sum - 2.0 * value).abs() <= 1e-3 * value.abs());
    let largest = numbers().filter(|(value, column)| *value != 0.0 && value.abs() >= column.largest).count();
    let is_total = adds_up && largest >= 2;
    if is_total {
        note(format!("Skipped line {}: it holds the sums of the rows above it.", rows.line(last)), findings);
        rows.drop_footer(last);
    }
    is_total
}
