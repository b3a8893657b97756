//! Tests whether two groups are separate, meaning that the rows clearly thin out between them.

use super::group::Group;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::mean;
use crate::numeric::task::work;

const LEAST_ROWS: usize = 3;
/// The fewest columns for [`is_apart_from_both`]. With fewer columns, that test finds false valleys and
/// corrects nothing.
const LEAST_COLUMNS: usize = 4;
/// Rows are counted at this many positions on the line from one group's mean to the other's.
const STOPS: usize = 9;
/// Each position counts the rows within this share of the line's length.
const REACH: f64 = 0.15;

pub async fn are_apart(points: &Matrix, a: &Group, b: &Group, links: f64) -> bool {
    let has_neck = is_clearly_fewer(links, 0.5 * a.inner_links.min(b.inner_links));
    can_be_tested(a, b) && (has_neck || has_valley(points, a, b).await)
}

/// Tests `group` against each of the two parts that another group was joined from. Two joined clusters are
/// spread so widely that they hide the valley toward a third. Without this test, they would absorb one
/// neighbor after another.
pub async fn is_apart_from_both(points: &Matrix, group: &Group, [first, second]: &[Group; 2]) -> bool {
    if points.cols() < LEAST_COLUMNS {
        return false;
    }
    for (part, other) in [(first, second), (second, first)] {
        let is_testable = can_be_tested(group, part) && !lies_between(other, group, part);
        if !is_testable || !has_valley(points, group, part).await {
            return false;
        }
    }
    true
}

fn can_be_tested(a: &Group, b: &Group) -> bool {
    a.rows.len().min(b.rows.len()) >= LEAST_ROWS
}

/// Returns whether the mean of `group` lies in the ball whose diameter joins the means of `a` and `b`. Its
/// rows would then fill any valley between them.
fn lies_between(group: &Group, a: &Group, b: &Group) -> bool {
    let to = |end: &Group| squared_distance(&group.mean, &end.mean);
    to(a) + to(b) < squared_distance(&a.mean, &b.mean)
}

/// Returns whether `low` is more than a fifth below `high`, and also more than two standard deviations below
/// it, treating both as Poisson counts.
fn is_clearly_fewer(low: f64, high: f64) -> bool {
    low < 0.8 * high && (high - low) * (high - low) > 4.0 * (high + low)
}

async fn has_valley(points: &Matrix, a: &Group, b: &Group) -> bool {
    let weights = column_weights(a, b);
    let mut counts = [0.0; STOPS];
    for (own, other, is_reversed) in [(a, b, false), (b, a, true)] {
        for &row in &own.rows {
            let share = share_of_way(&points[row], own, other, &weights);
            let place = if is_reversed { 1.0 - share } else { share };
            for (stop, count) in counts.iter_mut().enumerate() {
                *count += f64::from((place - stop as f64 / (STOPS - 1) as f64).abs() <= REACH);
            }
            work(8 * weights.len() + 40).await;
        }
    }
    let highest = |counts: &[f64]| counts.iter().copied().fold(0.0, f64::max);
    let lower_peak = |stop: usize| highest(&counts[..stop]).min(highest(&counts[stop + 1..]));
    (1..STOPS - 1).any(|stop| is_clearly_fewer(counts[stop], lower_peak(stop)))
}

/// Weights each column by the inverse of its variation within the two groups.
fn column_weights(a: &Group, b: &Group) -> Vec<f64> {
    let scatter: Vec<f64> = a.scatter.iter().zip(&b.scatter).map(|(a, b)| a + b).collect();
    let floor = 0.1 * mean(&scatter);
    scatter.iter().map(|scatter| if floor > 0.0 { 1.0 / (scatter + floor) } else { 1.0 }).collect()
}

/// Projects a row of `own` on the line to the mean of `other`, and returns its position as a share of that
/// line.
///
/// The row is left out of its own group's mean. With many columns, it would otherwise pull that mean toward
/// itself, and any two groups would seem separate.
fn share_of_way(point: &[f64], own: &Group, other: &Group, weights: &[f64]) -> f64 {
    let mut along = 0.0;
    let mut length = 0.0;
    let share = 1.0 / (own.size() - 1.0);
    for (((value, from), to), weight) in point.iter().zip(&own.mean).zip(&other.mean).zip(weights) {
        let pull = (value - from) * share;
        let way = to - from + pull;
        along += weight * pull * way;
        length += weight * way * way;
    }
    if length > 0.0 { own.size() * along / length } else { 0.0 }
}
