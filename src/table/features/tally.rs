//! Summary statistics of each feature, computed in one pass over its values.

use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;

/// The lowest or the highest value.
#[derive(Clone, Copy)]
pub struct Extreme {
    pub value: f64,
    /// The first row of the table that has this value.
    pub row: usize,
    pub count: usize,
    /// The nearest different value, or an infinity if there is none.
    pub next: f64,
}

impl Extreme {
    /// `side` is -1 for the lowest value, and 1 for the highest.
    fn none(side: f64) -> Self {
        Self { value: -side * f64::INFINITY, row: 0, count: 0, next: -side * f64::INFINITY }
    }

    #[inline(always)]
    fn add(&mut self, value: f64, row: usize, side: f64) {
        if side * value > side * self.value {
            *self = Self { value, row, count: 1, next: self.value };
        } else if value == self.value {
            self.count += 1;
        } else if side * value > side * self.next {
            self.next = value;
        }
    }
}

pub struct Tally {
    /// The table's column that the feature comes from.
    pub source: usize,
    pub count: usize,
    pub low: Extreme,
    pub high: Extreme,
    pub mean: f64,
    /// The sum of squared deviations from the mean.
    pub scatter: f64,
    pub is_whole: bool,
    /// How many values are higher than the one before.
    pub rises: usize,
    last: f64,
}

impl Tally {
    pub fn range(&self) -> f64 {
        self.high.value - self.low.value
    }

    #[inline(always)]
    fn add(&mut self, value: f64, row: usize) {
        self.count += 1;
        self.low.add(value, row, -1.0);
        self.high.add(value, row, 1.0);
        let gap = value - self.mean;
        self.mean += gap / self.count as f64;
        self.scatter += gap * (value - self.mean);
        self.is_whole &= value.fract() == 0.0;
        self.rises += usize::from(value > self.last);
        self.last = value;
    }
}

/// `kept` gives the table's row for each row of `values`, and `sources` gives the table's column for each of
/// its columns.
pub async fn tally(values: &Matrix, kept: &[usize], sources: &[usize]) -> Vec<Tally> {
    let empty = |&source: &usize| Tally {
        source,
        count: 0,
        low: Extreme::none(-1.0),
        high: Extreme::none(1.0),
        mean: 0.0,
        scatter: 0.0,
        is_whole: true,
        rises: 0,
        last: f64::NEG_INFINITY,
    };
    let mut tallies: Vec<_> = sources.iter().map(empty).collect();
    for (values, &row) in values.iter().zip(kept) {
        add_row(&mut tallies, values, row);
        work(25 * values.len()).await;
    }
    tallies
}

#[inline(never)]
fn add_row(tallies: &mut [Tally], values: &[f64], row: usize) {
    for (tally, &value) in tallies.iter_mut().zip(values) {
        if !value.is_nan() {
            tally.add(value, row);
        }
    }
}
