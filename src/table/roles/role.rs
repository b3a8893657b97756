//! What a column is used for, and how the `columns` key spells that.

use crate::error::{Error, Result, counted, quoted};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Feature,
    /// The column gives one feature for each of its different values.
    Categories,
    Label,
    Ignored,
}

impl Role {
    pub fn is_learned(self) -> bool {
        matches!(self, Self::Feature | Self::Categories)
    }

    fn letter(self) -> char {
        match self {
            Self::Feature => 'f',
            Self::Categories => 'c',
            Self::Label => 'l',
            Self::Ignored => 'i',
        }
    }

    fn of_letter(letter: char) -> Option<Self> {
        let all = [Self::Feature, Self::Categories, Self::Label, Self::Ignored];
        all.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }
}

/// For each column, the role that the user gave it, if any.
#[derive(Clone)]
pub struct Chosen(pub Vec<Option<Role>>);

impl Chosen {
    pub fn none(width: usize) -> Self {
        Self(vec![None; width])
    }

    pub fn all(roles: &[Role]) -> Self {
        Self(roles.iter().copied().map(Some).collect())
    }

    /// Reads the `columns` option of a table with `width` columns.
    pub fn parse(text: &str, width: usize) -> Result<Self> {
        let chosen = match text {
            "auto" => Some(Self::none(width)),
            _ if text.contains(|c: char| c.is_ascii_digit()) => Self::by_number(text, width),
            _ => text.chars().map(Role::of_letter).collect::<Option<Vec<_>>>().map(|roles| Self::all(&roles)),
        };
        let labels = |chosen: &Self| chosen.0.iter().filter(|&&role| role == Some(Role::Label)).count();
        chosen.filter(|chosen| chosen.0.len() == width && labels(chosen) <= 1).ok_or_else(|| {
            let message = format!(
                "columns cannot be {}. The table has {}: follow a column's number with f (feature), c (categories), \
                 i (ignored) or, for one at most, l (label), as in 1i,3l.",
                quoted(text),
                counted(width, "column")
            );
            Error::at("columns", message).with_fix("Detect the columns", "columns=auto")
        })
    }

    fn by_number(text: &str, width: usize) -> Option<Self> {
        let mut chosen = Self::none(width);
        for item in text.split(',') {
            let role = Role::of_letter(item.chars().last()?)?;
            let number: usize = item[..item.len() - 1].parse().ok()?;
            *chosen.0.get_mut(number.checked_sub(1)?)? = Some(role);
        }
        Some(chosen)
    }

    pub fn has(&self, column: usize) -> bool {
        self.0[column].is_some()
    }

    /// The `columns=` pair that keeps these choices, and gives `role` to some `columns`.
    pub fn with(&self, columns: &[usize], role: Role) -> String {
        let item = |(at, &held): (usize, &Option<Role>)| {
            let role = if columns.contains(&at) { role } else { held? };
            Some(format!("{}{}", at + 1, role.letter()))
        };
        format!("columns={}", self.0.iter().enumerate().filter_map(item).collect::<Vec<_>>().join(","))
    }
}

/// The columns that have `role`.
pub fn having(roles: &[Role], role: Role) -> Vec<usize> {
    (0..roles.len()).filter(|&at| roles[at] == role).collect()
}
