//! Keeps a few cells from deciding the map: leaves out totals, counts codes and wild values as missing, and chooses
//! what happens to rows with gaps. Each decision is stored in the table, so that its reading records it.

use super::coding::Coding;
use super::numbers::Numbers;
use super::{totals, wild};
use crate::error::{counted, percent, quoted};
use crate::note::Note;
use crate::table::findings::listed;
use crate::table::options::Missing;
use crate::table::roles::Assigned;

/// Leaving out the rows with gaps may cost a single row, or at most this share of all rows.
const MOST_LOST: f64 = 0.2;
/// The same limit for the rows of any one label.
const MOST_LOST_OF_A_LABEL: f64 = 0.5;

/// Returns whether any row was left out.
pub async fn leave_out_totals(table: &mut Assigned, numbers: &Numbers) -> bool {
    let rows = totals::find(table, numbers).await;
    let typed = &mut table.typed;
    typed.total_lines = rows.iter().map(|&row| typed.rows.line(row)).collect();
    let Some(first) = typed.total_lines.first() else { return false };
    let text = format!("Skipped {} between the rows, from line {first}.", counted(rows.len(), "subtotal"));
    typed.findings.note(Note::new(text).with_fix("Keep as data", "footer=keep"));
    true
}

/// Returns whether any cell now counts as missing.
pub async fn count_strays_as_missing(table: &mut Assigned, numbers: &Numbers) -> bool {
    let sources = table.sources(&table.features());
    let measured: Vec<_> = sources.iter().map(|&at| table.codings[at] == Coding::Numbers).collect();
    let found = wild::find(&numbers.values, &measured).await;
    let mut coded = Vec::new();
    let mut wild = Vec::new();
    for (feature, strays) in found.iter().enumerate() {
        if strays.codes.is_empty() && strays.limits == [None; 2] {
            continue;
        }
        let column = &mut table.typed.columns[sources[feature]];
        column.codes.numbers.extend(&strays.codes);
        column.codes.limits = strays.limits;
        for (values, &row) in numbers.values.iter().zip(&numbers.kept) {
            if column.codes.has_number(values[feature]) {
                column.missing += 1;
                let cells = if strays.codes.contains(&values[feature]) { &mut coded } else { &mut wild };
                cells.push((row, sources[feature]));
            }
        }
    }
    let notes = [
        note_on(table, &coded, "is far outside its column, and looks like a code for a missing value"),
        note_on(table, &wild, "is so far outside its column that it would decide the column's scale"),
    ];
    table.typed.findings.notes.extend(notes.into_iter().flatten());
    !(coded.is_empty() && wild.is_empty())
}

/// `cells` are pairs of a row and a column.
fn note_on(table: &Assigned, cells: &[(usize, usize)], reason: &str) -> Option<Note> {
    let &(row, column) = cells.first()?;
    let columns = listed(&table.typed.names, &|at| cells.iter().any(|cell| cell.1 == at))?;
    let count = counted(cells.len(), "such cell");
    let text =
        format!("{} {reason}. Counted {count} as missing, in {columns}.", table.typed.cite(row, column));
    Some(Note::warning(text).with_fix("Learn from such values", "wild_values=keep"))
}

/// Says what leaving out the rows with gaps would cost, if that is too much. `numbers` must still hold those rows.
pub fn cost_of_dropping(numbers: &Numbers, classes: &[usize], class_names: &[String]) -> Option<String> {
    let has_gap: Vec<bool> =
        numbers.values.iter().map(|row| row.iter().any(|value| value.is_nan())).collect();
    let mut counts = vec![[0usize; 2]; class_names.len()];
    for (&class, &is_lost) in classes.iter().zip(&has_gap) {
        counts[class][0] += usize::from(is_lost);
        counts[class][1] += 1;
    }
    let suffers = |&[lost, all]: &[usize; 2]| lost > 1 && lost as f64 > MOST_LOST_OF_A_LABEL * all as f64;
    if let Some(class) = counts.iter().position(suffers) {
        let [lost, all] = counts[class];
        return Some(format!("{lost} of the {all} rows labeled {}", quoted(&class_names[class])));
    }
    let lost = has_gap.iter().filter(|&&has_gap| has_gap).count();
    let share = lost as f64 / has_gap.len() as f64;
    (lost > 1 && share > MOST_LOST).then(|| format!("{} of all rows", percent(share)))
}

/// Resolves `missing=auto`, and warns if the user's own choice loses too much.
pub fn choose_missing(chosen: Missing, cost: Option<String>) -> (Missing, Option<Note>) {
    match (chosen, cost) {
        (Missing::Auto, None) => (Missing::Drop, None),
        (Missing::Auto, Some(cost)) => {
            let note = Note::new(format!("The rows with missing values were kept, because they are {cost}."));
            (Missing::Keep, Some(note.with_fix("Leave them out", "missing=drop")))
        }
        (Missing::Drop, Some(cost)) => {
            let note = Note::warning(format!("Leaving out the rows with missing values loses {cost}."));
            (Missing::Drop, Some(note.with_fix("Place them by their other columns", "missing=keep")))
        }
        (missing, _) => (missing, None),
    }
}
