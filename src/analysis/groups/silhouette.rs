//! Finds the cut of a merge tree with the best mean silhouette (Rousseeuw 1987).

use crate::map::merge_tree::MergeTree;
use crate::numeric::matrix::{Matrix, spread_over, squared_distance};
use crate::numeric::order::largest;
use crate::numeric::task::work;

const MOST_PARTS: usize = 12;
/// The silhouette compares every pair of rows, so a large table is sampled.
const MOST_ROWS: usize = 1000;
const MOST_OPERATIONS: usize = 100_000_000;

/// Returns the best number of groups, or `None` if the tree cannot be cut. `units` holds the unit of each of
/// the `points`.
pub async fn best_split(tree: &MergeTree, points: &Matrix, units: &[usize]) -> Option<usize> {
    let sample = spread_over(points.rows(), MOST_ROWS.min((MOST_OPERATIONS / points.cols()).isqrt()));
    let distances = distances(&points.select(&sample)).await;
    let mut scores = Vec::new();
    for count in 2..=MOST_PARTS.min(tree.most_groups()) {
        let groups = tree.cut(count);
        let labels: Vec<usize> = sample.iter().map(|&row| groups[units[row]]).collect();
        scores.push((count, silhouette(&distances, &labels, count).await));
    }
    largest(scores.into_iter())
}

pub async fn distances(points: &Matrix) -> Matrix {
    let mut distances = Matrix::zeros(points.rows(), points.rows());
    for row in 0..points.rows() {
        for other in 0..row {
            let distance = squared_distance(&points[row], &points[other]).sqrt();
            distances[row][other] = distance;
            distances[other][row] = distance;
        }
        work(row * (2 * points.cols() + 10)).await;
    }
    distances
}

/// The mean over the rows of (b − a) / max(a, b). Here a is a row's mean distance to its own group, and b is
/// its mean distance to the nearest other group.
pub async fn silhouette(distances: &Matrix, labels: &[usize], count: usize) -> f64 {
    let mut sizes = vec![0.0; count];
    for &label in labels {
        sizes[label] += 1.0;
    }
    let mut sum = 0.0;
    for (row, &own) in distances.iter().zip(labels) {
        let mut totals = vec![0.0; count];
        for (distance, &label) in row.iter().zip(labels) {
            totals[label] += distance;
        }
        let others = (0..count).filter(|&group| group != own && sizes[group] > 0.0);
        let between = others.map(|group| totals[group] / sizes[group]).fold(f64::INFINITY, f64::min);
        let within = totals[own] / (sizes[own] - 1.0);
        let score = (between - within) / between.max(within);
        // A row that is alone in its group scores 0.
        sum += if score.is_finite() { score } else { 0.0 };
        work(3 * labels.len()).await;
    }
    sum / labels.len() as f64
}
