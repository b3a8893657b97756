//! Shortest-path distances in a graph, by Dijkstra's algorithm.

use crate::numeric::simd::LANES;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Returns the length of the shortest path from `source` to each node. The lengths are summed in double
/// precision and returned in single precision, padded with infinities to a multiple of four.
pub async fn distances_from(adjacency: &Sparse, source: usize) -> Vec<f32> {
    let mut distances = vec![f64::INFINITY; adjacency.rows().next_multiple_of(LANES)];
    // A queue entry packs the rounded distance and the node into one integer. If rounding makes a node leave
    // the queue too early, the node is simply queued again.
    let entry =
        |distance: f64, node: usize| Reverse(u64::from((distance as f32).to_bits()) << 32 | node as u64);
    let mut queue = BinaryHeap::from([entry(0.0, source)]);
    distances[source] = 0.0;
    while !queue.is_empty() {
        let mut spent = 0;
        while spent < 50_000
            && let Some(next) = queue.pop()
        {
            let node = next.0 as u32 as usize;
            let so_far = distances[node];
            if next != entry(so_far, node) {
                continue;
            }
            for (neighbor, length) in adjacency.row(node) {
                if so_far + length < distances[neighbor] {
                    distances[neighbor] = so_far + length;
                    queue.push(entry(so_far + length, neighbor));
                }
            }
            spent += 200 + 8 * adjacency.row(node).len();
        }
        work(spent).await;
    }
    distances.iter().map(|&distance| distance as f32).collect()
}

pub const PHASE: &str = "Measuring distances along the graph";

/// Returns the shortest-path distances between all pairs, with a row for each node.
pub async fn all_distances(adjacency: &Sparse) -> Vec<Vec<f32>> {
    let mut table = Vec::new();
    for source in 0..adjacency.rows() {
        report(PHASE, source, adjacency.rows());
        table.push(distances_from(adjacency, source).await);
    }
    table
}
