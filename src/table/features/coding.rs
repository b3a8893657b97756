//! How the cells of a column become features.

use crate::numeric::order::largest;
use crate::numeric::task::work;
use crate::table::cell::{says_none, yes_or_no};
use crate::table::columns::Typed;
use crate::table::columns::column::Column;
use crate::table::columns::labels::composed;
use crate::table::entry::Entry;
use crate::table::roles::role::Role;
use serde::{Deserialize, Serialize};

pub const MOST_CATEGORIES: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Coding {
    Numbers,
    /// One feature, which is 1 for yes and 0 for no. The fields hold the table's own words for the two
    /// answers.
    YesOrNo {
        yes: String,
        no: String,
    },
    /// One-hot coding: each category gets a feature, which is 1 in the rows of that category and 0 in the
    /// others.
    Categories(Vec<String>),
}

/// Takes the place of a category's name in a map that was saved without its table.
pub fn withheld_category(place: usize) -> String {
    format!("(rare category {})", place + 1)
}

impl Coding {
    /// Whether this coding is `whole`, apart from any withheld names.
    pub fn withholds_from(&self, whole: &Self) -> bool {
        let (Self::Categories(own), Self::Categories(whole)) = (self, whole) else { return false };
        own.len() == whole.len()
            && (0..own.len()).all(|at| own[at] == whole[at] || own[at] == withheld_category(at))
    }

    /// Returns `None` if the role is categories, and the column has no categories or too many.
    pub async fn of(typed: &Typed, at: usize, role: Role) -> Option<Self> {
        let column = &typed.columns[at];
        if role != Role::Categories {
            return Some(if column.is_yes_or_no() { Self::answers(typed, at) } else { Self::Numbers });
        }
        let mut categories = Vec::new();
        for row in 0..typed.rows.len() {
            let entry = typed.rows.entry(row, at);
            if let Some(category) = category(column, entry)
                && place_among(&categories, &entry.text()).is_none()
            {
                categories.push(category);
            }
            if categories.len() > MOST_CATEGORIES {
                return None;
            }
            work(300 + 20 * at).await;
        }
        (!categories.is_empty()).then_some(Self::Categories(categories))
    }

    fn answers(typed: &Typed, at: usize) -> Self {
        let cells = (0..typed.rows.len().min(1000)).map(|row| typed.rows.entry(row, at).word());
        let word = |answer: bool| cells.clone().find(|cell| yes_or_no(cell) == Some(answer));
        Self::YesOrNo { yes: word(true).unwrap_or("yes").into(), no: word(false).unwrap_or("no").into() }
    }

    /// The names of the features of a column called `name`.
    pub fn names(&self, name: &str) -> Vec<String> {
        match self {
            Self::Categories(categories) => {
                categories.iter().map(|category| format!("{name}={category}")).collect()
            }
            _ => vec![name.into()],
        }
    }

    pub fn width(&self) -> usize {
        if let Self::Categories(categories) = self { categories.len() } else { 1 }
    }

    /// Appends the features of a cell to `values`. A missing value or an unknown category gives NaN.
    pub fn encode(&self, column: &Column, entry: Entry, values: &mut Vec<f64>) {
        match self {
            Self::Numbers => values.push(column.value(entry).unwrap_or(f64::NAN)),
            Self::YesOrNo { .. } => {
                let value = yes_or_no(entry.word()).map(f64::from).or_else(|| column.value(entry));
                values.push(value.unwrap_or(f64::NAN));
            }
            Self::Categories(categories) => {
                let place = place_among(categories, &entry.text());
                let feature = |at: usize| place.map_or(f64::NAN, |place| f64::from(place == at));
                values.extend((0..categories.len()).map(feature));
            }
        }
    }

    /// The answer or category that comes nearest to these `features`. Returns `None` for a column of numbers.
    pub fn decode(&self, features: &[f64]) -> Option<&str> {
        match self {
            Self::Numbers => None,
            Self::YesOrNo { yes, no } => Some(if features[0] >= 0.5 { yes } else { no }),
            Self::Categories(categories) => {
                let likeliest = largest(features.iter().copied().enumerate())?;
                Some(&categories[likeliest])
            }
        }
    }
}

fn category(column: &Column, entry: Entry) -> Option<String> {
    (!column.is_missing(entry) || says_none(entry.word())).then(|| composed(&entry.text()))
}

fn place_among(categories: &[String], cell: &str) -> Option<usize> {
    let find = |text: &str| categories.iter().position(|category| category == text);
    find(cell).or_else(|| find(&composed(cell)))
}
