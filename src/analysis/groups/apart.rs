//! Tests whether two groups are separate, meaning that the rows clearly thin out between them.

use super::group::{Contact, Group};
use crate::numeric::matrix::Matrix;
use crate::numeric::mean;
use crate::numeric::simd::LANES;
use crate::numeric::task::work;
use wide::f64x4;

/// A group needs a tenth of the rows, within these limits. Fewer rows are outliers, and join a neighbor.
const LEAST_ROWS: (usize, usize) = (3, 8);
/// In up to this many columns, the distance to a row's neighbors is a good measure of density, and a curved
/// group often shows a false valley. In more columns, neither is true.
pub const FEW_COLUMNS: usize = 3;
/// In few columns, a border is thin if its rows lie about a sixth farther apart than those inside the groups.
const THIN: f64 = 0.15;
/// Rows are counted at this many positions on the line from one group's mean to the other's.
const STOPS: usize = 9;
/// Each position counts the rows within this share of the line's length.
const REACH: f64 = 0.15;

/// Tests the `small` group against the `large` one. `near_parts` are ever smaller parts of `large`, each on the
/// side that faces `small`.
pub async fn are_apart(
    points: &Matrix,
    small: &Group,
    large: &Group,
    near_parts: &[&Group],
    contact: Contact,
) -> bool {
    let least_rows = (points.rows() / 10).clamp(LEAST_ROWS.0, LEAST_ROWS.1);
    if small.rows.len() < least_rows {
        return false;
    }
    // In a single column, a border is one point, so its few links are mostly chance.
    if points.cols() > 1 && is_clearly_fewer(contact.links, 0.5 * contact.inner_links) {
        return true;
    }
    let has_few_columns = points.cols() <= FEW_COLUMNS;
    let is_thin = contact.thinning > if has_few_columns { THIN } else { 0.0 };
    let is_busy = contact.links >= 0.8 * contact.inner_links;
    if has_few_columns && is_busy && !is_thin {
        return false;
    }
    if has_valley(points, small, large).await {
        return true;
    }
    // Two clusters that were joined are spread so widely that they hide the valley toward a third. Without a
    // look at their parts, they would absorb one neighbor after another.
    for part in near_parts.iter().filter(|part| is_thin && part.rows.len() >= least_rows) {
        if has_valley(points, small, part).await {
            return true;
        }
    }
    false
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
        for rows in own.rows.chunks(LANES) {
            let four = std::array::from_fn(|lane| &points[rows[lane % rows.len()]]);
            for &share in &shares_of_way(four, own, other, &weights)[..rows.len()] {
                let place = if is_reversed { 1.0 - share } else { share };
                for (stop, count) in counts.iter_mut().enumerate() {
                    *count += f64::from((place - stop as f64 / (STOPS - 1) as f64).abs() <= REACH);
                }
            }
            work(16 * weights.len() + 160).await;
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

/// Projects four rows of `own` on the line to the mean of `other`, and returns their positions as shares of that
/// line.
///
/// Each row is left out of its own group's mean. With many columns, it would otherwise pull that mean toward
/// itself, and any two groups would seem separate.
fn shares_of_way([a, b, c, d]: [&[f64]; LANES], own: &Group, other: &Group, weights: &[f64]) -> [f64; LANES] {
    let mut along = f64x4::ZERO;
    let mut length = f64x4::ZERO;
    let share = 1.0 / (own.size() - 1.0);
    for (column, &weight) in weights.iter().enumerate() {
        let values = f64x4::from([a[column], b[column], c[column], d[column]]);
        let pull = (values - own.mean[column]) * share;
        let way = other.mean[column] - own.mean[column] + pull;
        along += weight * pull * way;
        length += weight * way * way;
    }
    length.simd_gt(f64x4::ZERO).select(own.size() * along / length, f64x4::ZERO).to_array()
}
