//! Clustering by hill-climbing in lattice space (Van Hulle 2002, Fig. 3E and F).
//!
//! A unit's height is the log density at its center. Each unit points to a higher unit among its k nearest
//! lattice neighbors. A unit with no higher neighbor is a top. Units whose pointers lead to the same top form
//! a cluster.

mod heights;
mod neighbors;

use crate::analysis::density;
use crate::lattice::Lattice;
use crate::map::options::Climb;
use crate::map::{TrainedMap, cached};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::{ascending, places};
use crate::numeric::task::{report, work};
use neighbors::Neighbors;

/// The range of k in which we look for a plateau. Below 4, a unit's neighbors do not surround it.
const PLATEAU_RANGE: (usize, usize) = (4, 400);

pub struct Clusters {
    #[cfg_attr(not(test), allow(dead_code, reason = "the tests check the pointers against them"))]
    pub heights: Vec<f64>,
    /// The unit that each unit points to. A top points to itself.
    pub pointers: Vec<usize>,
    /// For each unit, the index of its top in `tops`.
    pub labels: Vec<usize>,
    /// The tops, highest first.
    pub tops: Vec<usize>,
    pub k: usize,
    /// The number of clusters for each k, starting at 1.
    pub curve: Vec<(usize, usize)>,
    /// The first and last k of the curve's longest plateau.
    pub plateau: (usize, usize),
    /// The plateaus among which the longest was chosen.
    pub plateaus: Vec<Plateau>,
}

/// A range of k over which the number of clusters stays the same.
pub struct Plateau {
    pub first: usize,
    pub last: usize,
    /// The k from which the plateau's length is measured.
    pub measured_from: usize,
    pub count: usize,
}

/// Returns `None` unless the model is a lattice.
pub async fn clusters(map: &TrainedMap) -> Option<Clusters> {
    let lattice = map.model.lattice?;
    let mixture = density::mixture(map).await?;
    let heights = cached(&map.analyses.heights, heights::heights(&mixture)).await;
    Some(climb(lattice, &mixture.centers, heights, map.options.climb, map.options.climb_k).await)
}

/// If `k` is 0, the middle of the longest plateau is used.
async fn climb(lattice: Lattice, centers: &Matrix, heights: Vec<f64>, rule: Climb, k: usize) -> Clusters {
    let units = lattice.units();
    let last_k = PLATEAU_RANGE.1.max(k).min(units - 1).max(1);
    // Ties go to the lower index, so the order is total and pointers cannot form a cycle.
    let order = ascending(&heights.iter().map(|height| -height).collect::<Vec<_>>());
    let ranks = places(&order);
    let neighbors = Neighbors::on(lattice);

    // A unit remains a top as long as k is at most the number of units that are nearer than any higher unit.
    let mut top_until = Vec::with_capacity(units);
    for unit in 0..units {
        let higher = neighbors.of(unit, last_k).find(|other| ranks[other.unit] < ranks[unit]);
        top_until.push(higher.map_or(last_k, |higher| higher.nearer));
        work(100 + 20 * top_until[unit]).await;
    }
    let curve: Vec<_> =
        (1..=last_k).map(|k| (k, top_until.iter().filter(|&&until| k <= until).count())).collect();
    let middle = lattice.rows / 2 * lattice.cols + lattice.cols / 2;
    let plateaus = plateaus(&curve, |k| neighbors.of(middle, k).count().max(k));
    let plateau = longest_plateau(&plateaus);
    let k = if k == 0 { (plateau.0 * plateau.1).isqrt() } else { k.min(last_k) };

    let mut pointers = vec![0; units];
    let mut labels = vec![0; units];
    let mut tops = Vec::new();
    for (done, &unit) in order.iter().enumerate() {
        let cost = |other: usize| match rule {
            Climb::NearestHigher => squared_distance(&centers[unit], &centers[other]),
            Climb::Highest => 0.0,
        };
        let higher =
            neighbors.of(unit, k).map(|other| other.unit).filter(|&other| ranks[other] < ranks[unit]);
        let choice = higher.map(|other| (cost(other), ranks[other])).reduce(|a, b| if b < a { b } else { a });
        pointers[unit] = choice.map_or(unit, |(_, rank)| order[rank]);
        // We go from high to low, so the unit that is pointed to already has its label.
        labels[unit] = if choice.is_some() { labels[pointers[unit]] } else { tops.len() };
        tops.extend(choice.is_none().then_some(unit));
        report("Climbing the density", done, units);
        work(k * (20 + centers.cols())).await;
    }
    Clusters { heights, pointers, labels, tops, k, curve, plateau, plateaus }
}

/// Divides the curve into its plateaus.
///
/// Lattice neighbors come in shells of equal distance, and the count cannot change within a shell, such as k
/// from 5 to 8. A plateau is therefore measured from `with_ties(k)`, the number of neighbors that its first k
/// really includes.
fn plateaus(curve: &[(usize, usize)], with_ties: impl Fn(usize) -> usize) -> Vec<Plateau> {
    let searched = &curve[PLATEAU_RANGE.0.min(curve.len()) - 1..PLATEAU_RANGE.1.min(curve.len())];
    let plateau = |run: &[(usize, usize)]| {
        let (first, count) = run[0];
        let (last, _) = run[run.len() - 1];
        Plateau { first, last, measured_from: with_ties(first).min(last), count }
    };
    searched.chunk_by(|a, b| a.1 == b.1).map(plateau).collect()
}

/// Returns the first and last k of the longest plateau with a count above 1. Length is measured on a
/// logarithmic axis, because on a linear axis the last plateau would win.
fn longest_plateau(plateaus: &[Plateau]) -> (usize, usize) {
    let mut longest = (0.0, (1, 1));
    for &Plateau { first, last, measured_from, count } in plateaus {
        let length = if count > 1 { (last + 1) as f64 / measured_from as f64 } else { 1.0 };
        if length > longest.0 {
            longest = (length, (first, last));
        }
    }
    longest.1
}

#[cfg(test)]
mod tests;
