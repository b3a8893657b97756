//! The fourth stage: decides which columns are features, which column is the label, and which are ignored.

pub mod checks;
pub mod guess;
pub mod role;

use super::columns::Typed;
use super::features::coding::{Coding, MOST_CATEGORIES};
use super::findings::{Findings, listed};
use crate::error::{Error, quoted};
use crate::note::Note;
use guess::{Guess, guess, name_column};
use role::{Chosen, Role};

pub struct Assigned {
    pub typed: Typed,
    pub roles: Vec<Role>,
    /// How each column would become numbers.
    pub codings: Vec<Coding>,
    /// The roles that were chosen and not guessed.
    pub chosen: Chosen,
}

impl Assigned {
    /// The columns that are learned from.
    pub fn features(&self) -> Vec<usize> {
        (0..self.roles.len()).filter(|&at| self.roles[at].is_learned()).collect()
    }

    /// For each feature that these `columns` give, its column.
    pub fn sources(&self, columns: &[usize]) -> Vec<usize> {
        columns.iter().flat_map(|&at| vec![at; self.codings[at].width()]).collect()
    }

    /// Adds the fix of ignoring `column`.
    pub fn ignoring(&self, error: Error, column: usize) -> Error {
        error.with_fix("Ignore the column", self.chosen.with(&[column], Role::Ignored))
    }
}

/// `option` is the value of the `columns` option. If `fixed` is given, exactly those columns become features.
pub async fn choose(mut typed: Typed, option: &str, fixed: Option<&[usize]>) -> Assigned {
    let width = typed.names.len();
    let mut findings = std::mem::take(&mut typed.findings);
    let mut chosen = Chosen::parse(option, width).unwrap_or_else(|problem| {
        findings.refuse(problem);
        Chosen::none(width)
    });
    if let Some(at) = typed.layout.label_column.filter(|_| !chosen.0.contains(&Some(Role::Label))) {
        chosen.0[at].get_or_insert(Role::Label);
    }
    let guesses = guess(&typed, fixed.unwrap_or_default());
    let has_label = chosen.0.contains(&Some(Role::Label));
    for (at, choice) in chosen.0.iter_mut().enumerate() {
        let role = choice.unwrap_or(guesses[at].role());
        match fixed {
            Some(fixed) if fixed.contains(&at) => *choice = Some(Role::Feature),
            Some(_) if role.is_learned() => *choice = Some(Role::Ignored),
            _ if role == Role::Label && has_label => *choice = choice.or(Some(Role::Ignored)),
            _ => {}
        }
    }
    note_guesses(&typed, &guesses, &chosen, &mut findings);
    let roles: Vec<_> =
        chosen.0.iter().zip(&guesses).map(|(role, guess)| role.unwrap_or(guess.role())).collect();

    let mut codings = Vec::new();
    for (at, &role) in roles.iter().enumerate() {
        let coding = Coding::of(&typed, at, role).await;
        if coding.is_none() {
            let name = quoted(&typed.names[at]);
            let message = format!(
                "Column {name} cannot be used as categories, because that needs 1 to {MOST_CATEGORIES} different values."
            );
            let ignore = chosen.with(&[at], Role::Ignored);
            findings.refuse(Error::at("columns", message).with_fix("Ignore the column", ignore));
        }
        codings.push(coding.unwrap_or(Coding::Numbers));
    }
    typed.findings = findings;
    Assigned { typed, roles, codings, chosen }
}

/// The note for each kind of guess: the words before the list of columns, and the words after it.
const NOTES: [(Guess, &str, &str); 9] = [
    (Guess::YesOrNo, "Read yes as 1 and no as 0 in", ""),
    (Guess::Categories, "Made a feature of each category in", ""),
    (Guess::Empty, "Ignored", ": no values"),
    (Guess::Text, "Ignored", ": text, not numbers"),
    (Guess::RowNames, "Ignored", ": a different text in nearly every row"),
    (Guess::Sparse, "Ignored", ": more than half is missing"),
    (Guess::Id, "Ignored", ": row numbers or ids"),
    (Guess::Exported, "Ignored", ": added by an earlier export of a map"),
    (Guess::NotDeclared, "Ignored", ": not marked as data"),
];

fn note_guesses(typed: &Typed, guesses: &[Guess], chosen: &Chosen, findings: &mut Findings) {
    let holds = |at: usize, guess: Guess| guesses[at] == guess && !chosen.has(at);
    if let Some(at) = (0..guesses.len()).find(|&at| holds(at, Guess::Label)) {
        findings.note(format!("Column {} is the label, not a feature.", quoted(&typed.names[at])));
    }
    let names = name_column(typed).filter(|&at| holds(at, Guess::RowNames));
    if let Some(at) = names {
        findings.note(format!(
            "Column {} gives the rows' names, and is not a feature.",
            quoted(&typed.names[at])
        ));
    }
    for at in (0..guesses.len()).filter(|&at| holds(at, Guess::Time)) {
        let note = Note::new(format!("Ignored column {}: a time that only rises.", quoted(&typed.names[at])));
        findings.note(note.with_fix("Learn from it", chosen.with(&[at], Role::Feature)));
    }
    for (guess, before, after) in NOTES {
        if let Some(list) = listed(&typed.names, &|at| holds(at, guess) && Some(at) != names) {
            findings.note(format!("{before} {list}{after}."));
        }
    }
}

/// The columns that would be features if nothing were chosen.
pub fn likely_features(typed: &Typed) -> Vec<usize> {
    let guesses = guess(typed, &[]);
    (0..guesses.len()).filter(|&at| guesses[at].role().is_learned()).collect()
}
