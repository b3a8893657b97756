//! Connects a graph's components by their shortest links, using Borůvka's algorithm.

use super::{Edge, Graph};
use crate::numeric::matrix::Matrix;
use crate::numeric::search::tree::Tree;
use crate::numeric::task::{report, work};

/// Adds the shortest links that connect the graph, and counts them as bridges. On a graph without edges, this
/// builds the minimum spanning tree.
pub async fn join(graph: &mut Graph, points: &Matrix, tree: &Tree) {
    loop {
        let pieces = graph.pieces().await;
        if pieces.len() < 2 {
            return;
        }
        let mut piece_of = vec![0; graph.nodes];
        for (piece, members) in pieces.iter().enumerate() {
            members.iter().for_each(|&node| piece_of[node] = piece);
        }
        let summary = tree.summarize(&piece_of);
        // A union-find forest of the components that were joined in this round. Without it, links of equal
        // length could form a cycle.
        let mut joined: Vec<usize> = (0..pieces.len()).collect();
        for (piece, members) in pieces.iter().enumerate() {
            let mut ends = [members[0]; 2];
            let mut reach = f64::INFINITY;
            for &node in members {
                if let Some(found) = tree.stranger(&points[node], piece, &piece_of, &summary, reach) {
                    ends = [node, found.index];
                    reach = found.squared_distance;
                }
                work(2 * tree.spent() + 100).await;
            }
            report("Joining the pieces", piece, pieces.len());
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
                graph.edges.push(Edge::between(points, ends[0], ends[1]));
                graph.bridges += 1;
            }
        }
    }
}
