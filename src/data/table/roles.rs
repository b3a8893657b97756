//! The fourth stage: which columns are features, which one is the label, and which are ignored.

use super::findings::{Findings, counted, listed};
use super::labels::Labels;
use super::limits::MOST_LABELS;
use super::names::{could_name_an_id, names_a_label, names_an_id};
use super::role::{Role, having, spelled};
use super::typing::Typed;
use crate::error::{Error, quoted};
use crate::numeric::task::work;

const MOST_CLASS_CODES: usize = 30;

pub struct Assigned {
    pub typed: Typed,
    pub roles: Vec<Role>,
    /// The reader picked the features itself.
    pub guessed: bool,
}

impl Assigned {
    pub fn features(&self) -> Vec<usize> {
        having(&self.roles, Role::Feature)
    }

    /// Adds the fix of ignoring `column`.
    pub fn ignoring(&self, error: Error, column: usize) -> Error {
        let mut roles = self.roles.clone();
        roles[column] = Role::Ignored;
        error.with_fix("Ignore the column", spelled(&roles))
    }
}

/// `letters` is the `columns` option. If `fixed` is given, just those columns are features.
pub async fn choose(mut typed: Typed, letters: &str, fixed: Option<&[usize]>) -> Assigned {
    let mut findings = std::mem::take(&mut typed.findings);
    let mut roles = match from_letters(letters, typed.names.len(), &mut findings) {
        Some(roles) => roles,
        None if typed.layout.declares_roles() => declared(&typed, &mut findings),
        None => guess(&typed, fixed, &mut findings),
    };
    if let Some(fixed) = fixed {
        for (at, role) in roles.iter_mut().enumerate() {
            if fixed.contains(&at) {
                *role = Role::Feature;
            } else if *role == Role::Feature {
                *role = Role::Ignored;
            }
        }
    }
    if letters == "auto" && !typed.layout.declares_roles() {
        note_class_codes(&typed, &roles, &mut findings).await;
    }
    typed.findings = findings;
    Assigned { typed, roles, guessed: letters == "auto" && fixed.is_none() }
}

fn from_letters(letters: &str, width: usize, findings: &mut Findings) -> Option<Vec<Role>> {
    if letters == "auto" {
        return None;
    }
    let roles: Vec<_> = letters.chars().filter_map(Role::of_letter).collect();
    if roles.len() == letters.len() && roles.len() == width && having(&roles, Role::Label).len() <= 1 {
        return Some(roles);
    }
    let message = format!(
        "columns cannot be {}. The table has {}: give each an f (feature) or an i (ignored), and at most one an l (label).",
        quoted(letters),
        counted(width, "column")
    );
    findings.refuse(Error::at("columns", message).with_fix("Detect the columns", "columns=auto"));
    None
}

fn declared(typed: &Typed, findings: &mut Findings) -> Vec<Role> {
    let role = |at: usize| match typed.layout.roles.get(at) {
        Some(Role::Label) if typed.columns[at].labels > MOST_LABELS => Role::Ignored,
        Some(&role) => role,
        None => Role::Ignored,
    };
    if let Some(list) = listed(&typed.names, &|at| role(at) == Role::Ignored) {
        findings.note(format!("Ignored {list}: not marked as data."));
    }
    (0..typed.names.len()).map(role).collect()
}

/// Why a column is no feature.
#[derive(Clone, Copy, PartialEq)]
enum Unfit {
    Empty,
    Text,
    Sparse,
    Id,
    NotInMap,
}

const WHY_UNFIT: [(Unfit, &str); 5] = [
    (Unfit::Empty, "no values"),
    (Unfit::Text, "text, not numbers"),
    (Unfit::Sparse, "more than half is missing"),
    (Unfit::Id, "row numbers or ids"),
    (Unfit::NotInMap, "not among the map's features"),
];

fn unfit(typed: &Typed, at: usize) -> Option<Unfit> {
    let column = &typed.columns[at];
    let heading = typed.layout.names.get(at);
    // Rows are numbered under an id's name or, by R and pandas, under none.
    let named_as_id = names_an_id(&typed.names[at]) || (at == 0 && heading.is_some_and(String::is_empty));
    let numbers_the_rows = column.counts_rows() && heading.is_some_and(|name| could_name_an_id(name));
    if column.is_empty() {
        Some(Unfit::Empty)
    } else if !column.is_numeric() {
        Some(Unfit::Text)
    } else if 2 * column.missing > typed.rows.len() {
        Some(Unfit::Sparse)
    } else if (named_as_id && !column.fractional) || numbers_the_rows {
        Some(Unfit::Id)
    } else {
        None
    }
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

/// The columns that would be features if nothing were chosen.
pub fn likely_features(typed: &Typed) -> Vec<usize> {
    let mut unheard = Findings::default();
    let roles = if typed.layout.declares_roles() {
        declared(typed, &mut unheard)
    } else {
        guess(typed, None, &mut unheard)
    };
    having(&roles, Role::Feature)
}

fn guess(typed: &Typed, fixed: Option<&[usize]>, findings: &mut Findings) -> Vec<Role> {
    let Typed { names, columns, .. } = typed;
    let is_fixed = |at: usize| fixed.is_some_and(|fixed| fixed.contains(&at));
    let reason = |at: usize| {
        if is_fixed(at) { None } else { unfit(typed, at).or(fixed.map(|_| Unfit::NotInMap)) }
    };
    let label = (0..names.len())
        .filter(|&at| !is_fixed(at) && could_label(typed, at))
        .min_by_key(|&at| (!names_a_label(&names[at]), columns[at].labels < 2, columns[at].labels));
    let role = |at: usize| {
        if Some(at) == label {
            Role::Label
        } else if reason(at).is_some() {
            Role::Ignored
        } else {
            Role::Feature
        }
    };
    let roles: Vec<_> = (0..names.len()).map(role).collect();

    if let Some(at) = label {
        findings.note(format!("Column {} is the label, not a feature.", quoted(&names[at])));
    }
    for (unfit, why) in WHY_UNFIT {
        if let Some(list) = listed(names, &|at| roles[at] == Role::Ignored && reason(at) == Some(unfit)) {
            findings.note(format!("Ignored {list}: {why}."));
        }
    }
    if let Some(list) = listed(names, &|at| roles[at] == Role::Feature && columns[at].counts_rows()) {
        findings
            .note(format!("Kept {list} as a feature, though it counts the rows. Ignore it if it is an id."));
    }
    roles
}

/// A last column of class codes that no header names would be learned from like a measurement. It only
/// gets a note, since counts and ratings look the same.
async fn note_class_codes(typed: &Typed, roles: &[Role], findings: &mut Findings) {
    let last = roles.len() - 1;
    let unnamed = typed.layout.names.get(last).is_none_or(String::is_empty);
    let could_label = last > 0 && roles[last] == Role::Feature && !roles.contains(&Role::Label);
    if !unnamed || !could_label || typed.columns[last].fractional {
        return;
    }
    let mut codes = Labels::default();
    for row in 0..typed.rows.len() {
        codes.index(typed.rows.cell(row, last));
        // Codes repeat.
        if codes.len() > MOST_CLASS_CODES.min(typed.rows.len() / 2) {
            return;
        }
        work(20 * roles.len()).await;
    }
    if codes.len() > 1 {
        findings.note(format!(
            "Kept column {} as a feature, though it holds only {} different whole numbers. If they are classes, make it the label ({}).",
            quoted(&typed.names[last]),
            codes.len(),
            spelled(&[&roles[..last], &[Role::Label]].concat())
        ));
    }
}
