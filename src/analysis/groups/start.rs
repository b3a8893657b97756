//! Builds the starting groups of the clustering, and counts the links between them.

use super::group::Group;
use crate::analysis::winners::units_of;
use crate::numeric::matrix::{Matrix, spread_over, squared_distance};
use crate::numeric::order::largest;
use crate::numeric::packed::Packed;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::search::closest::closest;
use crate::numeric::task::work;

/// The time to join the groups grows with the cube of their number. On a larger map, nearby units start in
/// the same group.
pub const MOST_STARTING_GROUPS: usize = 600;
const FEW_VALUES: usize = 12;

pub struct Start {
    /// The starting group of each unit. A unit that wins no row goes to the group with the nearest mean.
    pub leaves: Vec<usize>,
    pub hits: Vec<usize>,
    pub groups: Vec<Group>,
    /// For each pair of groups, the number of their rows that link them. A row links its own group to the two
    /// other groups with the nearest means.
    pub links: Matrix,
}

/// `units` holds the unit of each of the `points`.
pub async fn start(centers: &Matrix, points: &Matrix, units: &[usize]) -> Start {
    let mut hits = vec![0; centers.rows()];
    for &unit in units {
        hits[unit] += 1;
    }
    let occupied: Vec<usize> = (0..hits.len()).filter(|&unit| hits[unit] > 0).collect();
    let group_of_occupied = gather(&centers.select(&occupied)).await;
    let mut leaves = vec![0; centers.rows()];
    for (&unit, &group) in occupied.iter().zip(&group_of_occupied) {
        leaves[unit] = group;
    }

    let count = group_of_occupied.iter().max().map_or(0, |last| last + 1);
    let mut members = vec![Vec::new(); count];
    for (row, &unit) in units.iter().enumerate() {
        members[leaves[unit]].push(row);
    }
    let mut groups = Vec::new();
    for rows in members {
        groups.push(Group::of(points, rows).await);
    }

    let means = Matrix::from_rows(&groups.iter().map(|it| &it.mean).collect::<Vec<_>>());
    let packed = Packed::new(&means);
    for unit in (0..hits.len()).filter(|&unit| hits[unit] == 0) {
        leaves[unit] = packed.nearest(&centers[unit]).index;
        work(packed.cost()).await;
    }
    let links = count_links(points, &groups, &means).await;
    Start { leaves, hits, groups, links }
}

async fn count_links(points: &Matrix, groups: &[Group], means: &Matrix) -> Matrix {
    let nearest = closest::<3>(means, points, "Linking the units").await;
    let mut links = Matrix::zeros(groups.len(), groups.len());
    for (own, group) in groups.iter().enumerate() {
        for &row in &group.rows {
            let others = nearest[row].iter().filter(|it| it.index != own && it.squared_distance.is_finite());
            for other in others.take(2) {
                links[own][other.index] += 1.0;
                links[other.index][own] += 1.0;
            }
        }
        work(30 * group.rows.len()).await;
    }
    links
}

/// Returns the starting group of each of the `centers`. The groups are numbered without gaps.
async fn gather(centers: &Matrix) -> Vec<usize> {
    if centers.rows() <= MOST_STARTING_GROUPS {
        return (0..centers.rows()).collect();
    }
    // Half of the seeds are an even sample of the centers, so they follow the density. Each of the others is
    // the center farthest from all earlier seeds, so that no small group is missed.
    let mut seeds = spread_over(centers.rows(), MOST_STARTING_GROUPS / 2);
    let mut gaps = vec![f64::INFINITY; centers.rows()];
    for at in 0..MOST_STARTING_GROUPS {
        if at == seeds.len() {
            seeds.extend(largest(gaps.iter().copied().enumerate()));
        }
        for (gap, center) in gaps.iter_mut().zip(centers.iter()) {
            *gap = gap.min(squared_distance(center, &centers[seeds[at]]));
        }
        work(2 * centers.values().len()).await;
    }
    let nearest = units_of(&centers.select(&seeds), centers).await;
    let mut used = nearest.clone();
    used.sort_unstable();
    used.dedup();
    nearest.iter().map(|seed| used.partition_point(|other| other < seed)).collect()
}

/// Adds uniform noise, one step wide, to columns with few distinct values. Ratings, flags and years leave
/// gaps between their values, which would otherwise look like valleys between groups.
pub async fn spread_few_values(points: &Matrix) -> Matrix {
    let mut spread = points.clone();
    let mut random = Stream::new(0, Purpose::Measurement);
    for column in 0..points.cols() {
        if let Some(step) = step_of(points, column) {
            for point in spread.iter_mut() {
                point[column] += random.between(-step / 2.0, step / 2.0);
            }
        }
        work(20 * points.rows()).await;
    }
    spread
}

/// Returns the median gap between a column's values, or `None` if it has many distinct values. We use the
/// median because a single stray value would shrink the smallest gap.
fn step_of(points: &Matrix, column: usize) -> Option<f64> {
    let mut values = Vec::new();
    for point in points.iter() {
        if !values.contains(&point[column]) {
            values.push(point[column]);
        }
        if values.len() > FEW_VALUES {
            return None;
        }
    }
    values.sort_unstable_by(f64::total_cmp);
    let mut gaps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable_by(f64::total_cmp);
    gaps.get(gaps.len().checked_sub(1)? / 2).copied()
}
