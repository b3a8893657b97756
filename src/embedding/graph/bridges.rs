//! Connects a graph's components by their shortest links, using Borůvka's algorithm.

use super::{Edge, Graph};
use crate::embedding::nodes::Nodes;

/// Adds the shortest links that connect the graph, and counts them as bridges. On a graph without edges, this
/// builds the minimum spanning tree.
pub async fn join(graph: &mut Graph, nodes: &Nodes) {
    loop {
        let pieces = graph.pieces().await;
        if pieces.len() < 2 {
            return;
        }
        let mut piece_of = vec![0; graph.nodes];
        for (piece, members) in pieces.iter().enumerate() {
            members.iter().for_each(|&node| piece_of[node] = piece);
        }

        // A union-find forest of the components that were joined in this round. Without it, links of equal
        // length could form a cycle.
        let mut joined: Vec<usize> = (0..pieces.len()).collect();
        for ends in nodes.shortest_links(&pieces, &piece_of).await {
            let [own, other] = ends.map(|node| {
                let mut root = piece_of[node];
                while joined[root] != root {
                    joined[root] = joined[joined[root]];
                    root = joined[root];
                }
                root
            });
            if own != other {
                joined[own] = other;
                let from = ends[0].min(ends[1]);
                let to = ends[0].max(ends[1]);
                graph.edges.push(Edge { from, to, length: nodes.distance(from, to) });
                graph.bridges += 1;
            }
        }
    }
}
