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
    /// Each edge is listed once, with `from < to`.
    pub edges: Vec<Edge>,
    /// The number of edges at the end of the list that were added only to connect separate components.
    pub bridges: usize,
}

impl Graph {
    /// The symmetric adjacency matrix, whose entries are the edge lengths.
    pub fn adjacency(&self) -> Sparse {
        Sparse::gather(self.nodes, |put| {
            for edge in &self.edges {
                put(edge.from, edge.to, edge.length);
                put(edge.to, edge.from, edge.length);
            }
        })
    }

    /// Returns the nodes of each connected component. Messages call a component a piece.
    pub async fn pieces(&self) -> Vec<Vec<usize>> {
        self.adjacency().flood(&(0..self.nodes).collect::<Vec<_>>()).await
    }
}

/// The weight that each node of a graph gives its neighbors.
pub struct Weights {
    /// The weights between the distinct nodes.
    pub matrix: Sparse,
    pub distinct: Rc<Distinct>,
}

impl Weights {
    /// Returns the neighbors of `node` with their weights. A duplicate node has the weights of its first
    /// occurrence.
    pub fn of(&self, node: usize) -> Vec<(usize, f64)> {
        let row = self.matrix.row(self.distinct.places[node]);
        row.map(|(neighbor, weight)| (self.distinct.firsts[neighbor], weight)).collect()
    }
}
