//! Chooses the decimal marks of new rows, from their own numbers if those show a mark, and otherwise from the
//! training table.

use crate::table::cell::Mark;
use crate::table::columns::Typed;
use crate::table::columns::column::{Column, Marks};
use crate::table::findings::listed;
use crate::table::reading::Reading;
use crate::table::split::records::Delimiter;

/// `sources` gives the column of the new rows for each of the `features`.
pub fn settle(typed: &mut Typed, sources: &[usize], features: &[String], training: &Reading) {
    let mark_of = |name: &String| training.column(name).map_or(training.decimal, |column| column.decimal);
    let mut trained: Vec<_> = typed.names.iter().map(mark_of).collect();
    for (&at, name) in sources.iter().zip(features) {
        trained[at] = mark_of(name);
    }
    let departs = |at: usize| contradicts(&typed.columns[at], trained[at]);
    let in_features = Marks::of(sources.iter().map(|&at| &typed.columns[at]));
    let features_depart = sources.iter().any(|&at| departs(at));
    // Columns that are not features may come from another program. Their marks can raise a question, but
    // never decide one.
    let others_depart = (0..typed.columns.len()).any(|at| typed.columns[at].is_numeric() && departs(at));
    let new_separator = differing_separator(typed, training);

    for &at in sources {
        let column = &mut typed.columns[at];
        let Some(mark) = trained[at] else { continue };
        if column.marks.any() {
            continue;
        }
        let unconfirmed = !in_features.any();
        let commas_now_separate = mark == Mark::Comma && new_separator == Some(Delimiter::Comma);
        let semicolons_now_separate = mark == Mark::Point && new_separator == Some(Delimiter::Semicolon);
        if features_depart {
            column.decimal = in_features.only();
            column.contested = true;
        } else if unconfirmed && (others_depart || commas_now_separate) {
            column.decimal = None;
            column.contested = true;
        } else if unconfirmed && semicolons_now_separate {
            column.decimal = None;
        } else {
            column.decimal = Some(mark);
        }
    }

    for (mark, words) in [(Mark::Point, "points"), (Mark::Comma, "commas")] {
        let differs = |at: usize| {
            let column = &typed.columns[at];
            let shown = if mark == Mark::Point { column.marks.point } else { column.marks.comma };
            let inferred = column.ambiguous.is_some() && column.decimal == Some(mark);
            sources.contains(&at) && (shown || inferred) && trained[at].is_some_and(|trained| trained != mark)
        };
        if let Some(list) = listed(&typed.names, &differs) {
            typed
                .findings
                .note(format!("Unlike the training table, the new rows have decimal {words} in {list}."));
        }
    }
}

/// The separator of the new rows, if they have one and it differs from the training table's.
pub fn differing_separator(typed: &Typed, training: &Reading) -> Option<Delimiter> {
    let separator = typed.layout.separator;
    (typed.rows.width > 1 && separator != training.separator).then_some(separator)
}

fn contradicts(column: &Column, trained: Option<Mark>) -> bool {
    match trained {
        Some(Mark::Point) => column.marks.comma,
        Some(Mark::Comma) => column.marks.point,
        None => false,
    }
}
