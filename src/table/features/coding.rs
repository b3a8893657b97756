//! How the cells of a column become features.

use crate::numeric::order::largest;
use crate::numeric::task::work;
use crate::table::cell::{says_none, yes_or_no};
use crate::table::columns::Typed;
use crate::table::columns::column::Column;
use crate::table::columns::labels::composed;
use crate::table::options::Guesses;
use crate::table::roles::role::Role;
use serde::{Deserialize, Serialize};

pub const MOST_CATEGORIES: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Coding {
    Numbers,
    /// 1 for yes, 0 for no. It holds the table's words for them.
    YesOrNo {
        yes: String,
        no: String,
    },
    /// A feature for each of these, which is 1 in its rows and 0 in the others.
    Categories(Vec<String>),
}

impl Coding {
    /// `None` for categories of which the column has none, or too many.
    pub async fn of(typed: &Typed, at: usize, role: Role) -> Option<Self> {
        let column = &typed.columns[at];
        if role != Role::Categories {
            let is_yes_or_no = column.is_yes_or_no() && typed.guesses != Guesses::First;
            return Some(if is_yes_or_no { Self::answers(typed, at) } else { Self::Numbers });
        }
        let mut categories = Vec::new();
        for row in 0..typed.rows.len() {
            let cell = typed.rows.cell(row, at);
            if let Some(category) =
                category(column, cell).filter(|_| place_among(&categories, cell).is_none())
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
        let cells = (0..typed.rows.len().min(1000)).map(|row| typed.rows.cell(row, at));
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

    /// Adds the features of a cell to `values`: NaN for a gap, and for a category that it does not know.
    pub fn encode(&self, column: &Column, cell: &str, values: &mut Vec<f64>) {
        match self {
            Self::Numbers => values.push(column.value(cell).unwrap_or(f64::NAN)),
            Self::YesOrNo { .. } => {
                let value = yes_or_no(cell).map(f64::from).or_else(|| column.value(cell));
                values.push(value.unwrap_or(f64::NAN));
            }
            Self::Categories(categories) => {
                let place = place_among(categories, cell);
                let feature = |at: usize| place.map_or(f64::NAN, |place| f64::from(place == at));
                values.extend((0..categories.len()).map(feature));
            }
        }
    }

    /// The cell that comes nearest to these `features`, as it would be written. `None` for a number.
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

fn category(column: &Column, cell: &str) -> Option<String> {
    (!column.is_missing(cell) || says_none(cell)).then(|| composed(cell))
}

fn place_among(categories: &[String], cell: &str) -> Option<usize> {
    let find = |text: &str| categories.iter().position(|category| category == text);
    find(cell).or_else(|| find(&composed(cell)))
}
