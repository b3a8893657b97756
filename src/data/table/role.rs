//! What a column is used for, and how the `columns` key spells that.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Feature,
    Label,
    Ignored,
}

impl Role {
    fn letter(self) -> char {
        match self {
            Self::Feature => 'f',
            Self::Label => 'l',
            Self::Ignored => 'i',
        }
    }

    pub(super) fn of_letter(letter: char) -> Option<Self> {
        let all = [Self::Feature, Self::Label, Self::Ignored];
        all.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }
}

/// The `columns=` pair that gives these roles.
pub fn spelled(roles: &[Role]) -> String {
    let letters: String = roles.iter().map(|role| role.letter()).collect();
    format!("columns={letters}")
}

/// The columns that have `role`.
pub fn having(roles: &[Role], role: Role) -> Vec<usize> {
    (0..roles.len()).filter(|&at| roles[at] == role).collect()
}
