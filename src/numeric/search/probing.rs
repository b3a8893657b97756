//! Plans an approximate search for neighbors, with an inverted file (Sivic and Zisserman 2003).
//!
//! k-means divides the points into cells, and each point is compared only with the points in its nearest cells. We say
//! that the point probes those cells. A neighbor is found if either of the two points probes the other's cell.
//!
//! How many cells a point must probe depends on the data, so the plan measures it on a sample of points whose true
//! neighbors it finds first. The plan has a random stream of its own, and does not depend on the run's seed.

use super::closest::closest;
use super::rows::Rows;
use super::scan::Plan;
use super::shrinking::Shrinking;
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::parallel;
use crate::numeric::random::{Purpose, Stream};
use std::ops::Range;

const PHASE: &str = "Preparing the search for neighbors";
/// The share of the sample's true neighbors that the search must find.
const RECALL: f64 = 0.97;
const SAMPLE: usize = 256;
const POINTS_PER_CELL: usize = 80;
/// With fewer cells than this, comparing all pairs takes only a moment.
const FEWEST_CELLS: usize = 16;
/// A point probes at least one in this many cells, because so few cost no more than the plan itself.
const LEAST_SHARE: usize = 32;
/// A point probes at most one in this many cells. Beyond that, comparing all pairs is about as fast.
const MOST_SHARE: usize = 4;

/// Plans the search for each point's `count` nearest neighbors. Returns `None` if it would save little time, as for
/// points that fill a space of many dimensions evenly.
pub async fn plan(points: &Matrix, shrinking: &Shrinking, count: usize) -> Option<Plan> {
    let cells = points.rows() / POINTS_PER_CELL;
    if cells < FEWEST_CELLS {
        return None;
    }
    let order = Stream::new(0, Purpose::Search).permutation(points.rows());
    let rows = Rows::new(points, &indices(0..points.rows()), shrinking).await;
    let centers = Rows::new(&rough_k_means(points, &order, cells).await, &indices(0..cells), shrinking).await;

    // Each point's ranking lists its nearest cells, beginning with its own.
    let rank = async |range| nearest_rows(&rows, &indices(range), &centers, cells / MOST_SHARE).await;
    let mut rankings = parallel::map_ranges(PHASE, rows.count(), cells * rows.cost() / 4, rank).await;
    let mut members = vec![Vec::new(); cells];
    rankings.iter().enumerate().for_each(|(point, ranking)| members[ranking[0] as usize].push(point));

    // k-means saw the first points of the order, and fits those better than it fits the others.
    let sample = &order[order.len() - SAMPLE..];
    let depth = needed_depth(&rows, sample, &rankings, count).await?.max(cells / LEAST_SHARE);
    for ranking in &mut rankings {
        // A point among small cells probes further, until it meets several times as many points as it needs.
        let mut met = 0;
        let enough = ranking.iter().position(|&cell| {
            met += members[cell as usize].len();
            met > 3 * count
        });
        ranking.truncate(depth.max(enough.map_or(usize::MAX, |at| at + 1)));
        ranking.shrink_to_fit();
    }
    Some(Plan { cells: members, probed: Some(rankings) })
}

fn indices(range: Range<usize>) -> Vec<usize> {
    range.collect()
}

/// A few of Lloyd's iterations on the first points of a random `order`. Better centers save less time than they take.
async fn rough_k_means(points: &Matrix, order: &[usize], count: usize) -> Matrix {
    const POINTS_PER_CENTER: usize = 16;
    const ITERATIONS: usize = 3;
    let sample = points.select(&order[..count * POINTS_PER_CENTER]);
    let mut centers = points.select(&order[..count]);
    for _ in 0..ITERATIONS {
        let winners = closest::<1>(&centers, &sample, PHASE).await;
        let mut sizes = vec![0.0; count];
        for (point, [winner]) in sample.iter().zip(winners) {
            // This keeps a running mean, which the first point replaces whole.
            sizes[winner.index] += 1.0;
            let share = 1.0 / sizes[winner.index];
            centers[winner.index].iter_mut().for_each(|x| *x *= 1.0 - share);
            add_scaled(&mut centers[winner.index], share, point);
        }
    }
    centers
}

/// For each of the `rows` that `from` lists, the `count` nearest of the `others`, nearest first.
async fn nearest_rows(rows: &Rows, from: &[usize], others: &Rows, count: usize) -> Vec<Vec<u32>> {
    let nearest = |squares: Vec<f32>| {
        let entry = |(&square, index): (&f32, u64)| {
            u64::from(square.to_bits() * u32::from(square > 0.0)) << 32 | index
        };
        let mut entries: Vec<u64> = squares.iter().zip(0..).map(entry).collect();
        entries.select_nth_unstable(count - 1);
        entries[..count].sort_unstable();
        entries[..count].iter().map(|&entry| entry as u32).collect()
    };
    rows.squared_distances_to(from, others).await.into_iter().map(nearest).collect()
}

/// The number of cells that each point must probe for the `sample` to get the share [`RECALL`] of its neighbors.
/// Returns `None` if the rankings are too short for that.
async fn needed_depth(rows: &Rows, sample: &[usize], rankings: &[Vec<u32>], count: usize) -> Option<usize> {
    const AT_ONCE: usize = 16;
    let search = async |some| nearest_rows(rows, some, rows, count + 1).await;
    let neighbors = parallel::map(sample.chunks(AT_ONCE).collect(), search).await.concat();
    let depth = |from: usize, to: usize| {
        rankings[from].iter().position(|&cell| cell == rankings[to][0]).map_or(usize::MAX, |at| at + 1)
    };
    let mut depths = Vec::new();
    for (&point, neighbors) in sample.iter().zip(neighbors) {
        let others = neighbors.iter().map(|&other| other as usize).filter(|&other| other != point);
        depths.extend(others.map(|other| depth(point, other).min(depth(other, point))));
    }
    depths.sort_unstable();
    Some(depths[(RECALL * depths.len() as f64) as usize]).filter(|&depth| depth < usize::MAX)
}
