//! Notes how the features' cells are read, and refuses those that could be read in two ways.

use super::cell::Mark;
use super::column::Column;
use super::findings::listed;
use super::role::{Role, spelled};
use super::roles::Assigned;
use crate::error::{Error, quoted};

/// Whether a feature may be without any value. A few new rows can all have the same gap.
#[derive(Clone, Copy, PartialEq)]
pub enum EmptyFeature {
    Refused,
    Allowed,
}

pub fn check_numbers(mut table: Assigned, empty: EmptyFeature) -> Assigned {
    let problem = table.features().into_iter().find_map(|at| problem(&table, at, empty));
    if let Some(problem) = problem {
        table.typed.findings.refuse(problem);
    }
    let notes = notes(&table);
    table.typed.findings.notes.extend(notes);
    table
}

fn problem(table: &Assigned, at: usize, empty: EmptyFeature) -> Option<Error> {
    let typed = &table.typed;
    let column = &typed.columns[at];
    if column.numbers == 0 && (empty == EmptyFeature::Refused || !column.is_empty()) {
        let name = quoted(&typed.names[at]);
        let message = format!("Column {name} holds no numbers, so it cannot be a feature.");
        return Some(table.ignoring(Error::at("columns", message), at));
    }
    // Text in a feature counts as missing only where the reader did not pick the features.
    if table.guessed
        && let Some(row) = column.first_text
    {
        let message = format!("{} is not a number like the rest of its column.", typed.cite(row, at));
        let error =
            Error::at("columns", message).with_fix("Count such cells as missing", spelled(&table.roles));
        return Some(table.ignoring(error, at));
    }
    let number = column.ambiguous?;
    let could_be_a_comma = number.written == Mark::Comma || column.marks.comma || column.contested;
    if column.decimal.is_some() || !could_be_a_comma {
        return None;
    }
    let message = format!("The mark in {} could set off decimals or thousands.", typed.cite(number.row, at));
    let error = Error::at("decimal", message).with_fix("Decimal point", "decimal=point");
    Some(error.with_fix("Decimal comma", "decimal=comma"))
}

fn groups_thousands(column: &Column) -> bool {
    column.ambiguous_mark().zip(column.decimal).is_some_and(|(written, decimal)| written != decimal)
}

fn has_decimal_commas(column: &Column) -> bool {
    column.marks.comma || (column.ambiguous_mark() == Some(Mark::Comma) && !groups_thousands(column))
}

fn notes(table: &Assigned) -> Vec<String> {
    let typed = &table.typed;
    let mut notes = Vec::new();
    let mut note = |what: &str, applies: &dyn Fn(&Column) -> bool| {
        let chosen = |at: usize| table.roles[at] == Role::Feature && applies(&typed.columns[at]);
        if let Some(list) = listed(&typed.names, &chosen) {
            notes.push(format!("{what} in {list}."));
        }
    };
    note("Read decimal commas", &has_decimal_commas);
    note("Read the mark before three digits as setting off thousands", &groups_thousands);
    note(
        "Read the point before three digits as a decimal point (with decimal=comma it sets off thousands)",
        &|column| column.decimal.is_none() && column.ambiguous_mark() == Some(Mark::Point),
    );
    note("Left off the unit beside the numbers", &|column| !column.unit.is_empty());
    note("Counted text as missing", &|column| column.texts > 0 && !table.guessed);
    let cite_total = |at: usize| Some(typed.cite(typed.columns[at].first_total?, at));
    if let Some(cell) = (0..typed.columns.len()).find_map(cite_total) {
        notes.push(format!("The row of {cell} was kept. Remove it if it is a total."));
    }
    notes
}
