//! Collects what the reader's stages have to tell the user.

use crate::error::{Error, quoted};
use crate::note::Note;

/// What was guessed or skipped, and the first reason why the table cannot be trained on as it was read.
#[derive(Clone, Default)]
pub struct Findings {
    pub notes: Vec<Note>,
    pub problem: Option<Error>,
}

impl Findings {
    pub fn note(&mut self, note: impl Into<Note>) {
        self.notes.push(note.into());
    }

    pub fn refuse(&mut self, problem: Error) {
        self.problem.get_or_insert(problem);
    }
}

/// Lists the `chosen` columns for a message, as in `column "a"` or `columns "a", "b", "c", "d", "e" and 7
/// more`. Returns `None` if no column is chosen.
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
