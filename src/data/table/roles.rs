//! Which columns are features, which one is the label, and which are ignored.

use super::column::Column;
use super::layout::Layout;
use super::{Findings, MOST_LABELS, Role, counted};
use crate::error::{Error, quoted};

const LETTERS: [(char, Role); 3] = [('f', Role::Feature), ('l', Role::Label), ('i', Role::Ignored)];

pub fn is_one_of(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(name))
}

pub fn names_a_label(name: &str) -> bool {
    is_one_of(
        name,
        &["label", "labels", "class", "target", "species", "category", "group", "cluster", "type"],
    )
}

fn names_an_id(name: &str) -> bool {
    let last_word = name.rsplit([' ', '_', '.', '-']).next().unwrap_or_default();
    is_one_of(name, &["#", "index", "key", "row", "rownames", "no.", "nr"])
        || is_one_of(last_word, &["id"])
        || name.ends_with("Id")
        || name.strip_suffix("ID").is_some_and(|rest| rest.ends_with(char::is_lowercase))
        || name.starts_with("Unnamed: 0")
}

/// Such a name could be a measurement's too, so the column must also count the rows.
fn could_name_an_id(name: &str) -> bool {
    is_one_of(
        name,
        &["", "no", "num", "number", "s/n", "obs", "observation", "sample", "case", "record", "subject"],
    )
}

/// The `columns=` pair that gives these roles.
pub fn spelled(roles: &[Role]) -> String {
    let letters =
        roles.iter().flat_map(|role| LETTERS.iter().find(|pair| pair.1 == *role)).map(|pair| pair.0);
    "columns=".chars().chain(letters).collect()
}

/// `column "a"`, `columns "a", "b", "c", "d", "e" and 7 more`. `None` if no column is `chosen`.
pub fn listed(names: &[String], chosen: &dyn Fn(usize) -> bool) -> Option<String> {
    let all: Vec<_> = (0..names.len()).filter(|&at| chosen(at)).collect();
    let shown = all.iter().take(5).map(|&at| quoted(&names[at])).collect::<Vec<_>>().join(", ");
    match all.len() {
        0 => None,
        1 => Some(format!("column {shown}")),
        2..=5 => Some(format!("columns {shown}")),
        count => Some(format!("columns {shown} and {} more", count - 5)),
    }
}

pub fn assign(
    letters: &str,
    layout: &Layout,
    names: &[String],
    columns: &[Column],
    findings: &mut Findings,
) -> Vec<Role> {
    if letters != "auto" {
        let role = |letter: char| {
            LETTERS.iter().find(|pair| pair.0 == letter.to_ascii_lowercase()).map(|pair| pair.1)
        };
        let roles: Vec<_> = letters.chars().filter_map(role).collect();
        let labels = roles.iter().filter(|&&role| role == Role::Label).count();
        if roles.len() == letters.len() && roles.len() == names.len() && labels <= 1 {
            return roles;
        }
        let message = format!(
            "columns cannot be {}. The table has {}: give each an f (feature) or an i (ignored), and at most one an l (label).",
            quoted(letters),
            counted(names.len(), "column")
        );
        findings.refuse(Error::at("columns", message).with_fix("Detect the columns", "columns=auto"));
    }
    if layout.roles.is_empty() {
        return guess(layout, names, columns, findings);
    }
    let declared = |at: usize| match layout.roles.get(at) {
        Some(Role::Label) if columns[at].labels > MOST_LABELS => Role::Ignored,
        role => role.copied().unwrap_or(Role::Ignored),
    };
    if let Some(list) = listed(names, &|at| declared(at) == Role::Ignored) {
        findings.note(format!("Ignored {list}: not marked as data."));
    }
    (0..names.len()).map(declared).collect()
}

fn guess(layout: &Layout, names: &[String], columns: &[Column], findings: &mut Findings) -> Vec<Role> {
    let rows = |column: &Column| column.numbers + column.texts + column.missing;
    // Rows are numbered under an id's name or, by R and pandas, under none.
    let unnamed_first = layout.names.first().is_some_and(String::is_empty);
    let reason_to_ignore = |at: usize| match &columns[at] {
        column if column.missing == rows(column) => Some(0),
        column if !column.is_numeric() => Some(1),
        column if 2 * column.missing > rows(column) => Some(2),
        column if !column.fractional && (names_an_id(&names[at]) || (at == 0 && unnamed_first)) => Some(3),
        column if column.counts_rows() && layout.names.get(at).is_some_and(|name| could_name_an_id(name)) => {
            Some(3)
        }
        _ => None,
    };
    let could_label = |&at: &usize| match &columns[at] {
        column if column.is_numeric() => {
            names_a_label(&names[at]) && !column.fractional && column.labels <= 100
        }
        column => {
            column.texts > column.numbers.max(column.missing)
                || (names_a_label(&names[at]) && column.texts > 0)
        }
    };
    let label = (0..names.len())
        .filter(|at| could_label(at) && columns[*at].labels <= MOST_LABELS)
        .min_by_key(|&at| (!names_a_label(&names[at]), columns[at].labels < 2, columns[at].labels));
    let role = |at: usize| match reason_to_ignore(at) {
        _ if Some(at) == label => Role::Label,
        Some(_) => Role::Ignored,
        None => Role::Feature,
    };
    let roles: Vec<_> = (0..names.len()).map(role).collect();

    if let Some(at) = label {
        findings.note(format!("Column {} is the label, not a feature.", quoted(&names[at])));
    }
    for (reason, why) in ["no values", "text, not numbers", "more than half is missing", "row numbers or ids"]
        .iter()
        .enumerate()
    {
        if let Some(list) =
            listed(names, &|at| roles[at] == Role::Ignored && reason_to_ignore(at) == Some(reason))
        {
            findings.note(format!("Ignored {list}: {why}."));
        }
    }
    if let Some(list) = listed(names, &|at| roles[at] == Role::Feature && columns[at].counts_rows()) {
        findings
            .note(format!("Kept {list} as a feature, though it counts the rows. Ignore it if it is an id."));
    }
    roles
}
