//! Finds the columns in which a selection of rows differs most from the other training rows.

use crate::data::Dataset;
use crate::numeric::moments::Moments;
use crate::numeric::order::{largest, sorted_by};
use crate::numeric::task::work;
use crate::table::{ColumnKind, Decoder};
use serde::Serialize;

/// A column with more categories than this holds free text, whose rare values differ only by chance.
const MOST_CATEGORIES: usize = 100;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    pub column: String,
    /// In a column of categories, the category that differs most. The two means are then its shares of the rows.
    pub category: Option<String>,
    pub unit: String,
    /// Whether the two means are days since 1970.
    pub is_date: bool,
    /// The mean of the selected rows, in the table's own units.
    pub inside: f64,
    /// The mean of the other rows.
    pub outside: f64,
    /// Cohen's d. It is infinite if the means differ and neither side varies.
    pub effect: f64,
}

/// What is known of a column so far. Each pair has the other rows first, and the selected rows second.
#[derive(Clone, Default)]
struct Tally {
    /// The first value, which is subtracted from all values.
    origin: Option<f64>,
    moments: [Moments; 2],
    rows_per_category: Vec<[f64; 2]>,
}

impl Tally {
    fn add(&mut self, kind: ColumnKind, value: f64, is_selected: bool) {
        let side = usize::from(is_selected);
        self.moments[side].add(value - *self.origin.get_or_insert(value));
        if kind == ColumnKind::Categories {
            let category = value as usize;
            let known = self.rows_per_category.len();
            self.rows_per_category.resize(known.max(category + 1), [0.0; 2]);
            self.rows_per_category[category][side] += 1.0;
        }
    }

    /// The moments of a variable that is 1 in the rows of a category, and 0 in all others.
    fn of_category(&self, category: usize) -> [Moments; 2] {
        [0, 1].map(|side| Moments::of_ones(self.rows_per_category[category][side], self.moments[side].count))
    }

    /// The category that is most overrepresented in the selection.
    fn telling_category(&self) -> Option<usize> {
        let effect = |category: usize| {
            let [outside, inside] = self.of_category(category);
            (category, inside.cohens_d(&outside))
        };
        let count = Some(self.rows_per_category.len()).filter(|&count| count <= MOST_CATEGORIES)?;
        largest((0..count).map(effect))
    }

    fn difference(&self, decoder: &Decoder, column: &str, unit: &str) -> Option<Difference> {
        let (category, origin, [outside, inside]) = if decoder.kind == ColumnKind::Categories {
            let category = self.telling_category()?;
            (Some(decoder.categories[category].clone()), 0.0, self.of_category(category))
        } else {
            (None, self.origin?, self.moments)
        };
        let effect = inside.cohens_d(&outside);
        (effect.abs() > 0.0).then(|| Difference {
            column: column.into(),
            category,
            unit: unit.into(),
            is_date: matches!(decoder.kind, ColumnKind::Dates(_)),
            inside: origin + inside.mean(),
            outside: origin + outside.mean(),
            effect,
        })
    }
}

/// Compares the selected training points with the others in every column but the name and the label, and returns
/// the differences from the largest to the smallest. A missing value counts on neither side.
pub async fn differences(data: &Dataset, is_selected: &[bool]) -> Option<Vec<Difference>> {
    let table = data.table()?;
    let skipped = [table.name_column(), table.label_column()];
    let learned = table.sources();
    let is_compared = |at: &usize| learned.contains(at) || !skipped.contains(&Some(*at));
    let mut decoders: Vec<_> =
        (0..table.names().len()).filter(is_compared).map(|at| table.decoder(at)).collect();
    let mut tallies = vec![Tally::default(); decoders.len()];
    let mut values = Vec::new();
    for (point, &is_selected) in is_selected.iter().enumerate() {
        table.decode(data.row_of(point), &mut decoders, &mut values);
        for ((tally, decoder), &value) in tallies.iter_mut().zip(&decoders).zip(&values) {
            if !value.is_nan() {
                tally.add(decoder.kind, value, is_selected);
            }
        }
        work(120 * values.len()).await;
    }
    let difference = |(tally, decoder): (&Tally, &Decoder)| {
        tally.difference(decoder, &table.names()[decoder.at], table.unit(decoder.at))
    };
    let all: Vec<_> = tallies.iter().zip(&decoders).filter_map(difference).collect();
    Some(sorted_by(&all, |it| -it.effect.abs()))
}
