//! An undirected graph with edge lengths.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub length: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: usize,
    /// Each edge once, with `from < to`.
    pub edges: Vec<Edge>,
    /// The last this many edges were added only to join separate pieces.
    pub bridges: usize,
}
