//! Distances along a graph, by Dijkstra's method.

use crate::numeric::simd::LANES;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The length of the shortest path from `source` to each node. It is summed in double precision and
/// kept in single, filled up with infinities to a multiple of four.
pub async fn distances_from(adjacency: &Sparse, source: usize) -> Vec<f32> {
    let mut distances = vec![f64::INFINITY; adjacency.rows().next_multiple_of(LANES)];
    // One integer orders the queue. Should rounding take a node too early, it is only queued again.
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

/// A row for each node.
pub async fn all_distances(adjacency: &Sparse) -> Vec<Vec<f32>> {
    let mut table = Vec::new();
    for source in 0..adjacency.rows() {
        report(PHASE, source, adjacency.rows());
        table.push(distances_from(adjacency, source).await);
    }
    table
}
