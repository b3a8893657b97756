//! Guesses the role of each column.

use super::role::Role;
use crate::table::columns::Typed;
use crate::table::columns::names::{
    could_name_an_id, exported_columns, names_a_label, names_a_time, names_an_id,
};
use crate::table::features::coding::MOST_CATEGORIES;
use crate::table::limits::MOST_LABELS;

/// With fewer rows than this, labels could all be different by chance.
const LEAST_NAMED_ROWS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Guess {
    Numbers,
    YesOrNo,
    Categories,
    Label,
    DeclaredLabel,
    Empty,
    Text,
    RowNames,
    Sparse,
    Id,
    Time,
    Exported,
    NotDeclared,
}

impl Guess {
    pub fn role(self) -> Role {
        match self {
            Self::Numbers | Self::YesOrNo => Role::Feature,
            Self::Categories => Role::Categories,
            Self::Label | Self::DeclaredLabel => Role::Label,
            _ => Role::Ignored,
        }
    }
}

/// Guesses a role for every column. None of the columns in `features` can become the label.
pub fn guess(typed: &Typed, features: &[usize]) -> Vec<Guess> {
    let width = typed.names.len();
    if typed.layout.declares_roles() {
        return (0..width).map(|at| declared(typed, at)).collect();
    }
    let mut guesses: Vec<_> = (0..width).map(|at| by_itself(typed, at)).collect();
    for at in exported_columns(&typed.names) {
        guesses[at] = Guess::Exported;
    }
    let has_numbers = guesses.contains(&Guess::Numbers);
    let rank = |&at: &usize| {
        let labels = typed.columns[at].labels;
        (!names_a_label(&typed.names[at]), labels < 2, labels)
    };
    let is_free = |at: usize| match guesses[at] {
        _ if features.contains(&at) => false,
        // A saved map has named its features, so no other column has to be kept free to become one.
        _ if !features.is_empty() => true,
        Guess::Exported | Guess::Time => false,
        Guess::Numbers => names_a_label(&typed.names[at]),
        Guess::YesOrNo | Guess::RowNames => names_a_label(&typed.names[at]),
        // A table without numbers has only its categories to learn from, so none becomes the label unless its
        // name says so.
        _ => has_numbers || guesses.contains(&Guess::YesOrNo) || names_a_label(&typed.names[at]),
    };
    if let Some(at) = (0..width).filter(|&at| is_free(at) && could_label(typed, at)).min_by_key(rank) {
        guesses[at] = Guess::Label;
    }
    for at in (0..width).filter(|&at| !has_numbers && holds_categories(typed, at)) {
        if guesses[at] == Guess::Text {
            guesses[at] = Guess::Categories;
        }
    }
    guesses
}

fn declared(typed: &Typed, at: usize) -> Guess {
    let labels = typed.columns[at].labels;
    match typed.layout.roles.get(at) {
        // A file may declare the roles of only some columns, and leave a column of text as a feature.
        Some(Role::Feature) if typed.columns[at].numbers == 0 && labels > 0 => Guess::Text,
        Some(Role::Feature) => Guess::Numbers,
        Some(Role::Categories) if labels <= MOST_CATEGORIES => Guess::Categories,
        Some(Role::Label) if labels <= MOST_LABELS => Guess::DeclaredLabel,
        _ => Guess::NotDeclared,
    }
}

fn by_itself(typed: &Typed, at: usize) -> Guess {
    let column = &typed.columns[at];
    let heading = typed.layout.names.get(at);
    // Row numbers have a name such as "id". R and pandas write them in a first column without a name.
    let named_as_id = names_an_id(&typed.names[at]) || (at == 0 && heading.is_some_and(String::is_empty));
    let numbers_the_rows = column.counts_rows() && heading.is_some_and(|name| could_name_an_id(name));
    let is_sparse = 2 * column.missing > typed.rows.len();
    if column.is_empty() {
        Guess::Empty
    } else if column.is_yes_or_no() && !is_sparse {
        Guess::YesOrNo
    } else if names_the_rows(typed, at) {
        Guess::RowNames
    } else if !column.is_numeric() && !column.has_numbers_among_text() {
        Guess::Text
    } else if is_sparse {
        Guess::Sparse
    } else if (named_as_id && !column.fractional) || numbers_the_rows {
        Guess::Id
    } else if column.only_rises() && names_a_time(&typed.names[at]) && typed.names.len() > 1 {
        Guess::Time
    } else {
        Guess::Numbers
    }
}

/// Whether nearly every row has a different text in this column.
fn names_the_rows(typed: &Typed, at: usize) -> bool {
    let column = &typed.columns[at];
    let is_distinct = column.labels > MOST_LABELS || 10 * column.labels >= 9 * column.texts;
    let is_text = !column.is_numeric() && 2 * column.texts > typed.rows.len();
    is_text && is_distinct && column.texts >= LEAST_NAMED_ROWS
}

fn holds_categories(typed: &Typed, at: usize) -> bool {
    let column = &typed.columns[at];
    let categories = column.labels + usize::from(column.nones > 0);
    let repeats = categories < column.texts + column.nones;
    let gaps = column.missing - column.nones;
    (2..=MOST_CATEGORIES).contains(&categories) && repeats && 2 * gaps <= typed.rows.len()
}

fn could_label(typed: &Typed, at: usize) -> bool {
    let column = &typed.columns[at];
    let named_as_label = names_a_label(&typed.names[at]);
    if column.is_numeric() {
        return named_as_label && !column.fractional && column.labels <= 100;
    }
    let mostly_text = column.texts > column.numbers.max(column.missing);
    column.labels <= MOST_LABELS && (mostly_text || (named_as_label && column.texts > 0))
}

/// The column that identifies each row: a column of names, or else a column of ids.
pub fn name_column(typed: &Typed) -> Option<usize> {
    let first = |wanted: Guess| (0..typed.names.len()).find(|&at| by_itself(typed, at) == wanted);
    (0..typed.names.len()).find(|&at| names_the_rows(typed, at)).or_else(|| first(Guess::Id))
}
