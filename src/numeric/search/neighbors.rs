//! Finds the nearest neighbors of every point among the other points.
//!
//! A k-d tree is used where it prunes well. In many dimensions it does not, so pairs of points are scanned instead, in
//! single precision and with a margin for rounding errors. The candidates that pass are measured again in double
//! precision, so the tree and a scan of all pairs give the same bits.

use super::probing;
pub use super::scan::PHASE;
use super::scan::{Cell, Plan, scan};
use super::shrinking::Shrinking;
use super::tree::Tree;
use crate::numeric::matrix::{Matrix, spread_over};
use crate::numeric::order::ascending;
use crate::numeric::parallel;
use crate::numeric::simd::LANES;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;

/// The number of trial searches that decide whether the tree is worth using.
const TRIALS: usize = 32;

/// A point's neighbors and their distances, nearest first.
type List = Vec<(usize, f64)>;

/// Each point's distances to the `count` nearest others, nearest first. The lowest index wins a tie.
pub async fn nearest(points: &Matrix, tree: &Tree, count: usize) -> Sparse {
    search(points, tree, count, false).await
}

/// Like [`nearest`], but a few of the true neighbors may be replaced by the next nearest points, if that saves time.
/// The distances are exact.
pub async fn approximately_nearest(points: &Matrix, tree: &Tree, count: usize) -> Sparse {
    search(points, tree, count, true).await
}

async fn search(points: &Matrix, tree: &Tree, count: usize, may_approximate: bool) -> Sparse {
    if let Some(cost) = cost_if_tree_helps(points, tree, count).await {
        return by_tree(points, tree, count, cost).await;
    }
    let shrinking = Shrinking::of(points).await;
    let plan = if may_approximate { probing::plan(points, &shrinking, count).await } else { None };
    let cells = scan(points, &shrinking, plan.unwrap_or_else(|| Plan::all_pairs(points.rows())), count).await;
    measure(points, tree, cells, count).await
}

/// The operations that the tree takes for a point, or `None` if a scan is faster.
///
/// The answer also decides whether an approximate search is exact. Stored links therefore depend on this limit, and on
/// how the tree counts its operations.
async fn cost_if_tree_helps(points: &Matrix, tree: &Tree, count: usize) -> Option<usize> {
    let scan_cost = points.rows() * (points.cols() + 10) / 10 + 150 * count;
    let trials = spread_over(points.rows(), TRIALS);
    let mut found = Vec::new();
    let mut cost = 0;
    for &trial in &trials {
        let operations = tree.nearest(&points[trial], count + 1, &mut found);
        work(operations).await;
        cost += operations / trials.len();
        if cost > scan_cost {
            return None;
        }
    }
    Some(cost)
}

async fn by_tree(points: &Matrix, tree: &Tree, count: usize, cost: usize) -> Sparse {
    let search = async |point| from_tree(points, tree, point, count).await;
    Sparse::from_rows(parallel::map_each(PHASE, points.rows(), cost, search).await)
}

async fn from_tree(points: &Matrix, tree: &Tree, point: usize, count: usize) -> List {
    let mut found = Vec::with_capacity(count + 2);
    work(tree.nearest(&points[point], count + 1, &mut found)).await;
    let others = found.iter().filter(|other| other.index != point).take(count);
    others.map(|other| (other.index, other.squared_distance.sqrt())).collect()
}

/// Measures the candidates in double precision, and keeps the nearest. The tree answers where the scan could not.
async fn measure(points: &Matrix, tree: &Tree, cells: Vec<Cell>, count: usize) -> Sparse {
    let measure_cell = async |mut cell: Cell| {
        let mut lists = Vec::new();
        for (place, &point) in cell.members.iter().enumerate() {
            let list = match cell.candidates.of(place) {
                Some(others) => nearest_of(points, point, &others, count),
                None => from_tree(points, tree, point, count).await,
            };
            lists.push((point, list));
            work(count * (2 * points.cols() + 100)).await;
        }
        lists
    };
    let mut lists = vec![List::new(); points.rows()];
    for (point, list) in parallel::map(cells, measure_cell).await.into_iter().flatten() {
        lists[point] = list;
    }
    Sparse::from_rows(lists)
}

fn nearest_of(points: &Matrix, point: usize, others: &[usize], count: usize) -> List {
    let mut squares = Vec::with_capacity(others.len() + LANES);
    // Each sum adds its squares in coordinate order, as the tree does. Four sums at once keep the processor busy.
    for four in others.chunks(LANES) {
        let [a, b, c, d] = std::array::from_fn(|lane| &points[four[lane.min(four.len() - 1)]]);
        let mut sums = [0.0; LANES];
        for ((((x, a), b), c), d) in points[point].iter().zip(a).zip(b).zip(c).zip(d) {
            sums.iter_mut().zip([a - x, b - x, c - x, d - x]).for_each(|(sum, gap)| *sum += gap * gap);
        }
        squares.extend(&sums[..four.len()]);
    }
    ascending(&squares).into_iter().take(count).map(|at| (others[at], squares[at].sqrt())).collect()
}

#[cfg(test)]
mod tests;
