//! Chooses the rows on which groups are judged, and finds their nearest neighbors.

use super::discrete::{copies_are_repeats, spread_discrete_values};
use crate::data::scaling::Scaling;
use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::Matrix;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::search::neighbors::nearest;
use crate::numeric::search::tree::Tree;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;
use std::collections::BTreeMap;

/// Each row is linked to this many nearest rows.
const NEIGHBORS: usize = 10;
/// These further neighbors replace the ones that a resample leaves out.
const SPARE_NEIGHBORS: usize = 5;
/// The search for neighbors takes about rows² × columns operations, so a large table is sampled.
const MOST_OPERATIONS: usize = 1_000_000_000;
const SAMPLE_SIZES: (usize, usize) = (2000, 10_000);

pub struct Sample {
    pub points: Matrix,
    /// The starting group of each point.
    pub leaves: Vec<usize>,
    /// For each point, the logarithm of the distance to its tenth neighbor. It is large where rows are sparse.
    pub log_radii: Vec<f64>,
    neighbors: Sparse,
}

/// The links between the rows of two groups.
#[derive(Clone, Copy, Default)]
pub struct Border {
    pub links: f64,
    /// The sum over the links of the mean log radius of their two rows.
    pub log_radii: f64,
}

impl std::ops::AddAssign for Border {
    fn add_assign(&mut self, other: Self) {
        self.links += other.links;
        self.log_radii += other.log_radii;
    }
}

/// A group's borders, by the number of the group on the other side.
pub type Borders = BTreeMap<usize, Border>;

impl Sample {
    /// `leaves` holds the starting group of each of the `points`.
    pub async fn of(points: &Matrix, leaves: &[usize], scaling: &Scaling) -> Self {
        let distinct = Distinct::of(points).await;
        let has_repeats = distinct.copies() > 0 && copies_are_repeats(points).await;
        let rows = if has_repeats { distinct.firsts } else { (0..points.rows()).collect() };
        let size = (MOST_OPERATIONS / points.cols()).isqrt().clamp(SAMPLE_SIZES.0, SAMPLE_SIZES.1);
        let rows = draw(rows, leaves, size).await;

        let mut points = points.select(&rows);
        spread_discrete_values(&mut points, scaling).await;
        let count = (NEIGHBORS + SPARE_NEIGHBORS).min(rows.len() - 1);
        let neighbors = nearest(&points, &Tree::new(&points).await, count).await;
        let log_radius = |row: usize| {
            let distances = neighbors.row(row).take(NEIGHBORS).map(|(_, distance)| distance);
            libm::log(distances.fold(f64::EPSILON, f64::max))
        };
        let log_radii = (0..rows.len()).map(log_radius).collect();
        Self { points, leaves: rows.iter().map(|&row| leaves[row]).collect(), log_radii, neighbors }
    }

    /// Links each kept row to its nearest kept rows, and returns the borders of the `count` starting groups.
    pub async fn borders(&self, is_kept: &[bool], count: usize) -> Vec<Borders> {
        let mut borders = vec![Borders::new(); count];
        for row in (0..is_kept.len()).filter(|&row| is_kept[row]) {
            let own = self.leaves[row];
            let linked = self.neighbors.row(row).filter(|&(other, _)| is_kept[other]).take(NEIGHBORS);
            for (other, _) in linked.filter(|&(other, _)| self.leaves[other] != own) {
                let log_radii = (self.log_radii[row] + self.log_radii[other]) / 2.0;
                let link = Border { links: 1.0, log_radii };
                *borders[own].entry(self.leaves[other]).or_default() += link;
                *borders[self.leaves[other]].entry(own).or_default() += link;
            }
            work(40 * NEIGHBORS).await;
        }
        borders
    }
}

/// Draws `size` of the `rows` at random. It then adds rows of each starting group that has too few to fill a
/// neighborhood, so that a small group in a large table is not missed.
async fn draw(mut rows: Vec<usize>, leaves: &[usize], size: usize) -> Vec<usize> {
    if rows.len() <= size {
        return rows;
    }
    Stream::new(1, Purpose::Measurement).shuffle(&mut rows);
    let mut counts = vec![0; leaves.iter().max().map_or(0, |last| last + 1)];
    let least = NEIGHBORS.min(size / counts.len());
    let mut drawn = Vec::new();
    for (at, row) in rows.into_iter().enumerate() {
        if at < size || counts[leaves[row]] < least {
            counts[leaves[row]] += 1;
            drawn.push(row);
        }
        work(20).await;
    }
    drawn
}
