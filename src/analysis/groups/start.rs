//! Builds the starting groups of the clustering.

use crate::analysis::winners::units_of;
use crate::numeric::matrix::{Matrix, add_scaled, spread_over, squared_distance};
use crate::numeric::order::largest;
use crate::numeric::packed::Packed;
use crate::numeric::task::work;

/// On a map with more occupied units, nearby units start in the same group. This bounds the time to join them.
pub const MOST_STARTING_GROUPS: usize = 600;
const K_MEANS_STEPS: usize = 5;
const MOST_K_MEANS_ROWS: usize = 5000;

pub struct Start {
    /// The starting group of each unit. A unit that wins no row goes to the group with the nearest mean.
    pub leaves: Vec<usize>,
    pub hits: Vec<usize>,
    /// The mean of each starting group's rows.
    pub means: Matrix,
}

/// `units` holds the unit of each of the `points`.
pub async fn from_units(centers: &Matrix, points: &Matrix, units: &[usize]) -> Start {
    let mut hits = vec![0; centers.rows()];
    for &unit in units {
        hits[unit] += 1;
    }
    let occupied: Vec<usize> = (0..hits.len()).filter(|&unit| hits[unit] > 0).collect();
    let group_of_occupied = gather(&centers.select(&occupied), MOST_STARTING_GROUPS).await;
    let mut leaves = vec![0; centers.rows()];
    for (&unit, &group) in occupied.iter().zip(&group_of_occupied) {
        leaves[unit] = group;
    }
    let means = means_of(points, &units.iter().map(|&unit| leaves[unit]).collect::<Vec<_>>()).await;
    let packed = Packed::new(&means);
    for unit in (0..hits.len()).filter(|&unit| hits[unit] == 0) {
        leaves[unit] = packed.nearest(&centers[unit]).index;
        work(packed.cost()).await;
    }
    Start { leaves, hits, means }
}

/// For a map without units, each row counts as a unit, and k-means divides the rows into starting groups.
/// Their number is 5 √rows, which is Vesanto's rule for the size of a SOM.
pub async fn from_rows(points: &Matrix) -> Start {
    let some = points.thinned(MOST_K_MEANS_ROWS);
    let count = (5 * points.rows().isqrt()).min(MOST_STARTING_GROUPS / 2);
    let mut leaves = gather(&some, count).await;
    for _ in 0..K_MEANS_STEPS {
        leaves = without_gaps(&units_of(&means_of(&some, &leaves).await, &some).await);
    }
    let leaves = without_gaps(&units_of(&means_of(&some, &leaves).await, points).await);
    Start { means: means_of(points, &leaves).await, hits: vec![1; points.rows()], leaves }
}

/// `groups` holds the group of each of the `points`, numbered without gaps.
async fn means_of(points: &Matrix, groups: &[usize]) -> Matrix {
    let mut sizes = vec![0.0; groups.iter().max().map_or(0, |last| last + 1)];
    for &group in groups {
        sizes[group] += 1.0;
    }
    let mut means = Matrix::zeros(sizes.len(), points.cols());
    for (point, &group) in points.iter().zip(groups) {
        add_scaled(&mut means[group], 1.0 / sizes[group], point);
        work(2 * point.len()).await;
    }
    means
}

/// Divides the `centers` into at most `most` groups, and returns the group of each.
async fn gather(centers: &Matrix, most: usize) -> Vec<usize> {
    if centers.rows() <= most {
        return (0..centers.rows()).collect();
    }
    // Half of the seeds are an even sample of the centers, so they follow the density. Each of the others is
    // the center farthest from all earlier seeds, so that no small group is missed.
    let mut seeds = spread_over(centers.rows(), most / 2);
    let mut gaps = vec![f64::INFINITY; centers.rows()];
    for at in 0..most {
        if at == seeds.len() {
            seeds.extend(largest(gaps.iter().copied().enumerate()));
        }
        for (gap, center) in gaps.iter_mut().zip(centers.iter()) {
            *gap = gap.min(squared_distance(center, &centers[seeds[at]]));
        }
        work(2 * centers.values().len()).await;
    }
    without_gaps(&units_of(&centers.select(&seeds), centers).await)
}

/// Renumbers groups so that no number is unused.
fn without_gaps(groups: &[usize]) -> Vec<usize> {
    let mut used = groups.to_vec();
    used.sort_unstable();
    used.dedup();
    groups.iter().map(|group| used.partition_point(|other| other < group)).collect()
}
