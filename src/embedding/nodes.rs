//! The neighbors and distances of the nodes that an embedding maps.
//!
//! Most of an embedding needs nothing else from its data. [`Nodes`] answers those questions by node index,
//! and hides the search structure that it uses. The few steps that need coordinates ask for them by name.

use super::given;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::packed::{Match, Packed};
use crate::numeric::search::neighbors;
use crate::numeric::search::tree::Tree;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use wide::f64x4;

/// A set of distinct points, indexed for neighbor searches. All distances are in the working space.
pub struct Nodes {
    points: Matrix,
    tree: Tree,
    /// The distances between the nodes, if the user gave them. The `points` then only approximate those distances.
    given: Option<Matrix>,
    /// The distance that a length of 1 in a preset stands for, as in `epsilon=1`.
    pub unit_length: f64,
}

impl Nodes {
    pub async fn from_points(points: Matrix, unit_length: f64) -> Self {
        Self { tree: Tree::new(&points).await, points, given: None, unit_length }
    }

    pub async fn from_distances(distances: Matrix, coordinates: Matrix, unit_length: f64) -> Self {
        Self { given: Some(distances), ..Self::from_points(coordinates, unit_length).await }
    }

    pub fn count(&self) -> usize {
        self.points.rows()
    }

    pub fn distance(&self, a: usize, b: usize) -> f64 {
        match &self.given {
            Some(distances) => distances[a][b],
            None => squared_distance(&self.points[a], &self.points[b]).sqrt(),
        }
    }

    /// The number of operations that one distance takes.
    pub fn distance_cost(&self) -> usize {
        self.points.cols()
    }

    /// Yields a row for each node, with its distances to the first `length(node)` nodes.
    pub fn distance_rows(&self, length: impl Fn(usize) -> usize) -> impl Iterator<Item = Vec<f64>> {
        let packed = Packed::new(&self.points);
        self.points.iter().enumerate().map(move |(node, point)| {
            if let Some(distances) = &self.given {
                return distances[node][..length(node)].to_vec();
            }
            let distances = packed.squared_distances(point).map(f64x4::sqrt).flat_map(f64x4::to_array);
            distances.take(length(node)).collect()
        })
    }

    /// Each node's distances to its `count` nearest other nodes, nearest first.
    pub async fn nearest(&self, count: usize) -> Sparse {
        match &self.given {
            Some(distances) => given::nearest(distances, count).await,
            None => neighbors::nearest(&self.points, &self.tree, count).await,
        }
    }

    /// Like [`Self::nearest`], but may miss a few neighbors to save time.
    pub async fn approximately_nearest(&self, count: usize) -> Sparse {
        match &self.given {
            Some(_) => self.nearest(count).await,
            None => neighbors::approximately_nearest(&self.points, &self.tree, count).await,
        }
    }

    /// Returns the nodes within `reach` of `node` with their distances, in no particular order. The list
    /// includes `node` itself.
    pub async fn in_reach(&self, node: usize, reach: f64) -> Vec<(usize, f64)> {
        if let Some(distances) = &self.given {
            work(4 * self.count()).await;
            return distances[node]
                .iter()
                .copied()
                .enumerate()
                .filter(|&(_, distance)| distance <= reach)
                .collect();
        }
        let mut found = Vec::new();
        // The margin keeps the rounding of the square from losing a node at exactly this distance.
        let operations = self.tree.within(&self.points[node], reach * reach * (1.0 + 1e-12), &mut found);
        work(operations + 30 * found.len()).await;
        let distances = found.iter().map(|other| (other.index, other.squared_distance.sqrt()));
        distances.filter(|&(_, distance)| distance <= reach).collect()
    }

    /// For each of the `pieces`, returns the ends of its shortest link to another piece, its own end first.
    /// `piece_of` holds the piece of each node.
    pub async fn shortest_links(&self, pieces: &[Vec<usize>], piece_of: &[usize]) -> Vec<[usize; 2]> {
        let mut links = Vec::with_capacity(pieces.len());
        if let Some(distances) = &self.given {
            for members in pieces {
                links.push(given::shortest_link(distances, members, piece_of).await);
            }
            return links;
        }
        let summary = self.tree.summarize(piece_of);
        for (piece, members) in pieces.iter().enumerate() {
            let mut ends = [members[0]; 2];
            let mut reach = f64::INFINITY;
            for &node in members {
                let stranger = self.tree.stranger(&self.points[node], piece, piece_of, &summary, reach);
                if let Some(found) = stranger.await {
                    ends = [node, found.index];
                    reach = found.squared_distance;
                }
            }
            links.push(ends);
            report("Joining the pieces", piece, pieces.len());
        }
        links
    }

    /// The coordinates of the nodes. Only LLE's weights, a PCA start, and new points need them.
    pub fn coordinates(&self) -> &Matrix {
        &self.points
    }

    /// Puts the `count` nodes nearest to a new `point` in `found`, nearest first.
    pub async fn nearest_to(&self, point: &[f64], count: usize, found: &mut Vec<Match>) {
        work(self.tree.nearest(point, count, found) + 100).await;
    }
}
