//! Handles tied values. Ratings, counts and repeated rows leave gaps that are not valleys between groups.

use crate::data::scaling::Scaling;
use crate::numeric::matrix::Matrix;
use crate::numeric::order::largest;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::work;

/// A column with at most this many distinct values is discrete, even if they are unevenly spaced.
const FEW_VALUES: usize = 12;
/// The widest spread of a column's commonest value, in standard deviations of the column. A wider spread would
/// turn a column that is nearly constant into noise that drowns the other columns.
const WIDEST_SPREAD: f64 = 2.5;
/// The share of tied rows is estimated from this many rows.
const MOST_ROWS: usize = 5000;

/// The distinct values of a column in ascending order, each with its share of the rows.
struct Tally(Vec<(f64, f64)>);

impl Tally {
    async fn of(points: &Matrix, column: usize) -> Self {
        let mut values: Vec<f64> = points.iter().map(|point| point[column]).collect();
        values.sort_unstable_by(f64::total_cmp);
        work(60 * values.len()).await;
        let ties = values.chunk_by(|a, b| a == b);
        Self(ties.map(|tie| (tie[0], tie.len() as f64 / values.len() as f64)).collect())
    }

    /// Returns the median gap between the values if they are few, or if most are evenly spaced. We use the
    /// median because a single stray value would shrink the smallest gap.
    fn step(&self) -> Option<f64> {
        let mut gaps: Vec<f64> = self.0.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        gaps.sort_unstable_by(f64::total_cmp);
        let median = gaps[gaps.len().checked_sub(1)? / 2];
        let even = gaps.iter().filter(|&gap| (gap - median).abs() < 1e-3 * median).count();
        (self.0.len() <= FEW_VALUES || 2 * even > gaps.len()).then_some(median)
    }

    fn commonest(&self) -> f64 {
        self.0[largest(self.0.iter().map(|&(_, share)| share).enumerate()).unwrap_or(0)].0
    }

    fn deviation(&self) -> f64 {
        let mean: f64 = self.0.iter().map(|(value, share)| value * share).sum();
        self.0.iter().map(|(value, share)| (value - mean) * (value - mean) * share).sum::<f64>().sqrt()
    }

    /// The probability that two rows have the same value.
    fn chance_of_tie(&self) -> f64 {
        self.0.iter().map(|(_, share)| share * share).sum()
    }
}

/// Spreads each value of a discrete column evenly over one step, so that neighboring values touch.
pub async fn spread_discrete_values(points: &mut Matrix, scaling: &Scaling) {
    if scaling.cofactors.is_empty() {
        return spread_columns(points).await;
    }
    // Counts are evenly spaced in their own units, but not as logarithms.
    for point in points.iter_mut() {
        point.copy_from_slice(&scaling.to_own(point));
        work(60 * point.len()).await;
    }
    spread_columns(points).await;
    for point in points.iter_mut() {
        scaling.to_working(point);
        work(60 * point.len()).await;
    }
}

async fn spread_columns(points: &mut Matrix) {
    let mut random = Stream::new(0, Purpose::Measurement);
    for column in 0..points.cols() {
        let tally = Tally::of(points, column).await;
        let Some(step) = tally.step() else { continue };
        let commonest = tally.commonest();
        let half = step.min(WIDEST_SPREAD * tally.deviation()) / 2.0;
        for point in points.iter_mut() {
            let value = &mut point[column];
            *value += if *value == commonest {
                random.between(-half, half)
            } else {
                (*value - commonest).signum() * random.between(half - step, half)
            };
        }
    }
}

/// Returns whether identical rows are repeats of one observation, and so are no evidence of a group. They are
/// repeats if the columns are too fine for rows to coincide by chance.
pub async fn copies_are_repeats(points: &Matrix) -> bool {
    let some = points.thinned(MOST_ROWS);
    let mut copies_by_chance = points.rows() as f64;
    let mut has_fine_column = false;
    for column in 0..points.cols() {
        let tally = Tally::of(&some, column).await;
        copies_by_chance *= tally.chance_of_tie();
        has_fine_column |= tally.0.len() > FEW_VALUES;
    }
    has_fine_column && copies_by_chance < 1.0
}
