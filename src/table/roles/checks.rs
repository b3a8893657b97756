//! Notes how the cells of the features were read, and refuses cells that could be read in two ways.

use super::Assigned;
use super::role::Role;
use crate::error::{Error, quoted};
use crate::note::Note;
use crate::table::cell::Mark;
use crate::table::columns::column::Column;
use crate::table::features::coding::{Coding, MOST_CATEGORIES};
use crate::table::findings::listed;

/// Whether a feature may have no value at all. A few new rows can easily all lack the same value.
#[derive(Clone, Copy, PartialEq)]
pub enum EmptyFeature {
    Refused,
    Allowed,
}

pub fn check_numbers(mut table: Assigned, empty: EmptyFeature) -> Assigned {
    let problem = numeric_features(&table).into_iter().find_map(|at| problem(&table, at, empty));
    if let Some(problem) = problem {
        table.typed.findings.refuse(problem);
    }
    let notes = notes(&table);
    table.typed.findings.notes.extend(notes);
    table
}

fn numeric_features(table: &Assigned) -> Vec<usize> {
    table.features().into_iter().filter(|&at| table.codings[at] == Coding::Numbers).collect()
}

fn problem(table: &Assigned, at: usize, empty: EmptyFeature) -> Option<Error> {
    let typed = &table.typed;
    let column = &typed.columns[at];
    if column.numbers == 0 && (empty == EmptyFeature::Refused || !column.is_empty()) {
        let name = quoted(&typed.names[at]);
        let message = format!("Column {name} holds no numbers, so it cannot be a feature.");
        let mut error = Error::at("columns", message);
        if (1..=MOST_CATEGORIES).contains(&column.labels) {
            error = error.with_fix("Use its categories", table.chosen.with(&[at], Role::Categories));
        }
        return Some(table.ignoring(error, at));
    }
    // Text in a feature counts as missing only if the user chose that column as a feature.
    if let Some(row) = column.first_text.filter(|_| !table.chosen.has(at)) {
        let message = format!("{} is not a number like the rest of its column.", typed.cite(row, at));
        let mut with_text = numeric_features(table);
        with_text.retain(|&other| typed.columns[other].texts > 0);
        let as_missing = table.chosen.with(&with_text, Role::Feature);
        return Some(table.ignoring(
            Error::at("columns", message).with_fix("Count such cells as missing", as_missing),
            at,
        ));
    }
    let number = column.ambiguous?;
    let could_be_a_comma = number.written == Mark::Comma || column.marks.comma || column.contested;
    if column.decimal.is_some() || !could_be_a_comma {
        return None;
    }
    let message = format!(
        "The mark in {} could be a decimal mark or a thousands separator.",
        typed.cite(number.row, at)
    );
    let error = Error::at("decimal", message).with_fix("Decimal point", "decimal=point");
    Some(error.with_fix("Decimal comma", "decimal=comma"))
}

fn groups_thousands(column: &Column) -> bool {
    column.ambiguous_mark().zip(column.decimal).is_some_and(|(written, decimal)| written != decimal)
}

fn has_decimal_commas(column: &Column) -> bool {
    column.marks.comma || (column.ambiguous_mark() == Some(Mark::Comma) && !groups_thousands(column))
}

fn notes(table: &Assigned) -> Vec<Note> {
    let typed = &table.typed;
    let features = numeric_features(table);
    let note = |what: &str, applies: &dyn Fn(usize, &Column) -> bool| {
        let list = listed(&typed.names, &|at| features.contains(&at) && applies(at, &typed.columns[at]))?;
        Some(Note::new(format!("{what} in {list}.")))
    };
    let assumes_points =
        |_, column: &Column| column.decimal.is_none() && column.ambiguous_mark() == Some(Mark::Point);
    let notes = [
        note("Read decimal commas", &|_, column| has_decimal_commas(column)),
        note("Read the mark before three digits as a thousands separator", &|_, column| {
            groups_thousands(column)
        }),
        note("Read the point before three digits as a decimal point", &assumes_points)
            .map(|note| note.with_fix("It separates thousands", "decimal=comma")),
        note("Removed the unit beside the numbers", &|_, column| !column.unit.is_empty()),
        note("Counted text as missing", &|at, column| column.texts > 0 && table.chosen.has(at)),
        note("Removed the marks, such as < or e for estimated, from the numbers", &|_, column| {
            column.strips_qualifiers
        }),
        limit_warning(table),
    ];
    notes.into_iter().flatten().collect()
}

fn limit_warning(table: &Assigned) -> Option<Note> {
    let first_limit = |at: usize| {
        let column = &table.typed.columns[at];
        Some((column.first_limit.filter(|_| column.strips_qualifiers && !table.chosen.has(at))?, at))
    };
    let (row, at) = numeric_features(table).into_iter().find_map(first_limit)?;
    let text =
        format!("{} gives only a limit. Each such cell was read as that limit.", table.typed.cite(row, at));
    let note = Note::warning(text).with_fix("Keep", table.chosen.with(&[at], Role::Feature));
    Some(note.with_fix("Ignore the column", table.chosen.with(&[at], Role::Ignored)))
}
