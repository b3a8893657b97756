//! An undirected graph with edge lengths.

mod bridges;
pub mod connection;
pub mod paths;
pub mod rules;
#[cfg(test)]
mod tests;

use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::sparse::Sparse;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub length: f64,
}

impl Edge {
    pub fn between(points: &Matrix, a: usize, b: usize) -> Self {
        Self { from: a.min(b), to: a.max(b), length: squared_distance(&points[a], &points[b]).sqrt() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: usize,
    /// Each edge once, with `from < to`.
    pub edges: Vec<Edge>,
    /// The last this many edges were added only to join separate pieces.
    pub bridges: usize,
}

impl Graph {
    /// Each edge's length, in the rows of both its ends.
    pub fn adjacency(&self) -> Sparse {
        Sparse::gather(self.nodes, |put| {
            for edge in &self.edges {
                put(edge.from, edge.to, edge.length);
                put(edge.to, edge.from, edge.length);
            }
        })
    }

    /// The nodes of each connected piece.
    pub async fn pieces(&self) -> Vec<Vec<usize>> {
        self.adjacency().flood(&(0..self.nodes).collect::<Vec<_>>()).await
    }
}

/// The weight that each node of a graph gives its neighbors.
pub struct Weights {
    /// Among the distinct nodes.
    pub matrix: Sparse,
    pub distinct: Rc<Distinct>,
}

impl Weights {
    /// A copy of a node has the weights of the first.
    pub fn of(&self, node: usize) -> Vec<(usize, f64)> {
        let row = self.matrix.row(self.distinct.places[node]);
        row.map(|(neighbor, weight)| (self.distinct.firsts[neighbor], weight)).collect()
    }
}
