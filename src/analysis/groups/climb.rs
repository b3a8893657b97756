//! Hill-climbing in lattice space (Van Hulle 2002, Fig. 3E and F).
//!
//! A unit's height is the log density at its center. It points to a higher one among its k nearest
//! lattice neighbors, or is a top. Units whose pointers lead to one top form a cluster.

use crate::analysis::density;
use crate::lattice::Lattice;
use crate::map::TrainedMap;
use crate::map::options::Climb;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::{ascending, places};
use crate::numeric::task::{report, work};

/// The plateau is sought between these values of k. Below 4 a unit does not see all around it.
const PLATEAU_RANGE: (usize, usize) = (4, 400);

pub struct Clusters {
    #[cfg_attr(not(test), allow(dead_code, reason = "the tests check the pointers against them"))]
    pub heights: Vec<f64>,
    /// A top points to itself.
    pub pointers: Vec<usize>,
    /// For each unit, the place of its top in `tops`.
    pub labels: Vec<usize>,
    /// Highest first.
    pub tops: Vec<usize>,
    pub k: usize,
    /// The number of clusters for each k from 1.
    pub curve: Vec<(usize, usize)>,
    /// The first and last k of the curve's longest plateau.
    pub plateau: (usize, usize),
}

/// `None` unless the model is a lattice.
pub async fn clusters(map: &TrainedMap) -> Option<Clusters> {
    let lattice = map.model.lattice?;
    let mixture = density::mixture(map).await?;
    let heights = mixture.log_densities(&mixture.centers).await;
    Some(climb(lattice, &mixture.centers, heights, map.options.climb, map.options.climb_k).await)
}

/// A `k` of 0 takes the middle of the longest plateau.
async fn climb(lattice: Lattice, centers: &Matrix, heights: Vec<f64>, rule: Climb, k: usize) -> Clusters {
    let units = lattice.units();
    let last_k = PLATEAU_RANGE.1.max(k).min(units - 1).max(1);
    // Ties go to the lower index, so the order is total and pointers cannot form a cycle.
    let order = ascending(&heights.iter().map(|height| -height).collect::<Vec<_>>());
    let ranks = places(&order);

    // A unit is a top for as long as k is at most the number of units nearer than any higher one.
    let mut top_until = Vec::with_capacity(units);
    for unit in 0..units {
        let nearer = |around: Vec<Neighbor>| {
            let higher = around.iter().find(|other| ranks[other.unit()] < ranks[unit])?;
            around.iter().position(|other| other.shell() == higher.shell())
        };
        let close_by = nearer(neighbors(lattice, unit, 8));
        top_until.push(close_by.or_else(|| nearer(neighbors(lattice, unit, last_k))).unwrap_or(last_k));
        work(if close_by.is_some() { 2000 } else { 200 * last_k }).await;
    }
    let curve: Vec<_> =
        (1..=last_k).map(|k| (k, top_until.iter().filter(|&&until| k <= until).count())).collect();
    let middle = lattice.rows / 2 * lattice.cols + lattice.cols / 2;
    let plateau = longest_plateau(&curve, |k| neighbors(lattice, middle, k).len().max(k));
    let k = if k == 0 { (plateau.0 * plateau.1).isqrt() } else { k.min(last_k) };

    let mut pointers = vec![0; units];
    let mut labels = vec![0; units];
    let mut tops = Vec::new();
    for (done, &unit) in order.iter().enumerate() {
        let cost = |other: usize| match rule {
            Climb::NearestHigher => squared_distance(&centers[unit], &centers[other]),
            Climb::Highest => 0.0,
        };
        let around = neighbors(lattice, unit, k);
        let higher = around.iter().map(Neighbor::unit).filter(|&other| ranks[other] < ranks[unit]);
        let choice = higher.map(|other| (cost(other), ranks[other])).reduce(|a, b| if b < a { b } else { a });
        pointers[unit] = choice.map_or(unit, |(_, rank)| order[rank]);
        // Going from high to low, the unit pointed to has its label already.
        labels[unit] = if choice.is_some() { labels[pointers[unit]] } else { tops.len() };
        tops.extend(choice.is_none().then_some(unit));
        report("Climbing the density", done, units);
        work(around.len() * (200 + centers.cols())).await;
    }
    Clusters { heights, pointers, labels, tops, k, curve, plateau }
}

/// The longest run of one count above 1, on a logarithmic axis: on a linear one, the last run would win.
/// Neighbors come in tied shells, and a count cannot change within one (k from 5 to 8, say). So a run is
/// measured from `with_ties(k)`, the neighbors that its first k really takes in.
fn longest_plateau(curve: &[(usize, usize)], with_ties: impl Fn(usize) -> usize) -> (usize, usize) {
    let searched = &curve[PLATEAU_RANGE.0.min(curve.len()) - 1..PLATEAU_RANGE.1.min(curve.len())];
    let mut longest = (0.0, (1, 1));
    for run in searched.chunk_by(|a, b| a.1 == b.1) {
        let (first, count) = run[0];
        let (last, _) = run[run.len() - 1];
        let length = if count > 1 { (last + 1) as f64 / with_ties(first).min(last) as f64 } else { 1.0 };
        if length > longest.0 {
            longest = (length, (first, last));
        }
    }
    longest.1
}

/// Four times the squared lattice distance, which is whole on every lattice, above the unit's index.
struct Neighbor(u64);

impl Neighbor {
    fn shell(&self) -> u64 {
        self.0 >> 24
    }

    fn unit(&self) -> usize {
        (self.0 & 0xff_ffff) as usize
    }
}

/// The k nearest other units, nearest first, and all that tie with the last of them.
fn neighbors(lattice: Lattice, unit: usize, k: usize) -> Vec<Neighbor> {
    let k = k.min(lattice.units() - 1);
    let window = |middle: usize, size: usize, reach: usize| match lattice.wraps() {
        true if 2 * reach < size => middle + size - reach..middle + size + reach + 1,
        true => 0..size,
        false => middle.saturating_sub(reach)..size.min(middle + reach + 1),
    };
    let mut reach = (k / 3).isqrt() + 1;
    loop {
        let mut found = Vec::new();
        // Hexagonal rows are closer than 1, and shifted.
        for row in window(unit / lattice.cols, lattice.rows, reach + reach / 6 + 1) {
            for col in window(unit % lattice.cols, lattice.cols, reach + 1) {
                let other = row % lattice.rows * lattice.cols + col % lattice.cols;
                let shell = (4.0 * lattice.squared_distance(unit, other) + 0.5) as u64;
                if other != unit && shell <= 4 * (reach as u64).pow(2) {
                    found.push(shell << 24 | other as u64);
                }
            }
        }
        if found.len() >= k {
            found.sort_unstable();
            let last = found[..k].last().map_or(0, |&it| Neighbor(it).shell());
            return found.into_iter().map(Neighbor).take_while(|it| it.shell() <= last).collect();
        }
        reach += reach / 2 + 1;
    }
}

#[cfg(test)]
mod tests;
