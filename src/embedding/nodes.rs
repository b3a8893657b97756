//! The neighbors and distances of the nodes that an embedding maps.
//!
//! Most of an embedding needs nothing else from its data. [`Nodes`] answers those questions by node index,
//! and hides the search structure that it uses. The few steps that need coordinates ask for them by name.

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
    /// The distance that a length of 1 in a preset stands for, as in `epsilon=1`.
    pub unit_length: f64,
}

impl Nodes {
    pub async fn from_points(points: Matrix, unit_length: f64) -> Self {
        Self { tree: Tree::new(&points).await, points, unit_length }
    }

    pub fn count(&self) -> usize {
        self.points.rows()
    }

    pub fn distance(&self, a: usize, b: usize) -> f64 {
        squared_distance(&self.points[a], &self.points[b]).sqrt()
    }

    /// The number of operations that one distance takes.
    pub fn distance_cost(&self) -> usize {
        self.points.cols()
    }

    /// Yields a row for each node, with its distances to the first `length(node)` nodes.
    pub fn distance_rows(&self, length: impl Fn(usize) -> usize) -> impl Iterator<Item = Vec<f64>> {
        let packed = Packed::new(&self.points);
        self.points.iter().enumerate().map(move |(node, point)| {
            let distances = packed.squared_distances(point).map(f64x4::sqrt).flat_map(f64x4::to_array);
            distances.take(length(node)).collect()
        })
    }

    /// Each node's distances to its `count` nearest other nodes, nearest first.
    pub async fn nearest(&self, count: usize) -> Sparse {
        neighbors::nearest(&self.points, &self.tree, count).await
    }

    /// Returns the nodes within `reach` of `node` with their distances, in no particular order. The list
    /// includes `node` itself.
    pub async fn in_reach(&self, node: usize, reach: f64) -> Vec<(usize, f64)> {
        let mut found = Vec::new();
        // The margin keeps the rounding of the square from losing a node at exactly this distance.
        self.tree.within(&self.points[node], reach * reach * (1.0 + 1e-12), &mut found);
        work(self.tree.spent() + 30 * found.len()).await;
        let distances = found.iter().map(|other| (other.index, other.squared_distance.sqrt()));
        distances.filter(|&(_, distance)| distance <= reach).collect()
    }

    /// For each of the `pieces`, returns the ends of its shortest link to another piece, its own end first.
    /// `piece_of` holds the piece of each node.
    pub async fn shortest_links(&self, pieces: &[Vec<usize>], piece_of: &[usize]) -> Vec<[usize; 2]> {
        let summary = self.tree.summarize(piece_of);
        let mut links = Vec::with_capacity(pieces.len());
        for (piece, members) in pieces.iter().enumerate() {
            let mut ends = [members[0]; 2];
            let mut reach = f64::INFINITY;
            for &node in members {
                if let Some(found) = self.tree.stranger(&self.points[node], piece, piece_of, &summary, reach)
                {
                    ends = [node, found.index];
                    reach = found.squared_distance;
                }
                work(2 * self.tree.spent() + 100).await;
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
        self.tree.nearest(point, count, found);
        work(self.tree.spent() + 100).await;
    }
}
