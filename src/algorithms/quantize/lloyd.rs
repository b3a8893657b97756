//! Lloyd's iteration: assign each point to its nearest unit, and move each unit to the mean of its points.

use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::order::largest;
use crate::numeric::packed::Match;
use crate::numeric::parallel;
use crate::numeric::search::closest::{closest, screening_pays};
use crate::numeric::search::tree::Tree;
use crate::numeric::task::work;
use crate::params::params;
use std::ops::Range;

params! {
    pub struct Patience {
        /// The run stops after this many iterations if it has not settled sooner.
        steps: u64 = Number(300.0) => { label: "Maximum iterations", label_suffices: true, counts_steps: true, limits: (1.0, 1e9), slider: Some((1.0, 1000.0)) }
    }
}

pub const UNSETTLED: &str = "The run stopped before settling. Raise the number of iterations to continue.";

pub struct Iteration {
    pub centers: Matrix,
    /// The mean squared distance from the points to their units, before the units moved.
    pub distortion: f64,
    /// The number of units that had no points, and were moved to get one.
    pub rescued: usize,
}

pub async fn assign(points: &Matrix, centers: &Matrix) -> Vec<Match> {
    const PHASE: &str = "Assigning the points";
    const SEARCH_COST: usize = 400;
    if screening_pays(centers) {
        return closest::<1>(centers, points, PHASE).await.into_flattened();
    }
    let tree = Tree::new(centers).await;
    let search = async |rows: Range<usize>| {
        let mut found = Vec::new();
        let mut winners = Vec::with_capacity(rows.len());
        for row in rows {
            work(tree.nearest(&points[row], 1, &mut found)).await;
            winners.push(found[0]);
        }
        winners
    };
    parallel::map_ranges(PHASE, points.rows(), SEARCH_COST, search).await
}

pub async fn iterate(points: &Matrix, centers: &Matrix) -> Iteration {
    let mut winners = assign(points, centers).await;
    let distortion = winners.iter().map(|winner| winner.squared_distance).sum::<f64>() / points.rows() as f64;
    let mut counts = vec![0usize; centers.rows()];
    winners.iter().for_each(|winner| counts[winner.index] += 1);
    let mut rescued = 0;
    for unit in 0..centers.rows() {
        if counts[unit] == 0 {
            // An empty unit takes the point with the largest error from a cell that has several. Such a cell
            // exists, because there are at least as many points as units.
            let spare = winners.iter().enumerate().filter(|(_, winner)| counts[winner.index] > 1);
            let row = largest(spare.map(|(row, winner)| (row, winner.squared_distance))).unwrap_or(0);
            counts[winners[row].index] -= 1;
            winners[row].index = unit;
            counts[unit] = 1;
            rescued += 1;
            work(4 * points.rows()).await;
        }
    }
    let mut means = Matrix::zeros(centers.rows(), centers.cols());
    for (point, winner) in points.iter().zip(&winners) {
        add_scaled(&mut means[winner.index], 1.0, point);
        work(point.len() + 10).await;
    }
    for (mean, &count) in means.iter_mut().zip(&counts) {
        mean.iter_mut().for_each(|sum| *sum /= count as f64);
    }
    Iteration { centers: means, distortion, rescued }
}
