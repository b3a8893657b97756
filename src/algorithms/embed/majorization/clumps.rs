//! Lets near-duplicates move together in Sammon mapping.
//!
//! Two points at a tiny distance D are joined by the huge weight 1 / D, which damps both of their steps to
//! almost nothing. That weight resists only their moving apart, so a clump of such points also takes a common
//! step t. Split each point's damping into c = a + b, where b comes from the pairs within its clump. With m
//! as the point's own step, it moves by
//!
//! ```text
//! m_i + (b_i / c_i) t,    where t = Σ b m / Σ (a b / c) over the clump
//! ```
//!
//! These moves minimize a tighter upper bound on the same stress, so the stress still never rises.

use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::simd::{LANES, lane_sum};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;
use wide::f64x4;

/// Nodes that are linked by a chain of very short distances.
pub struct Clump(Vec<Member>);

struct Member {
    node: usize,
    /// The damping a, from pairs with nodes outside the clump.
    outer: f64,
    /// The damping b, from pairs within the clump.
    inner: f64,
}

/// Finds the clumps. `rows` holds the distances from each node to the nodes before it.
///
/// Two of n nodes are linked if they are closer than the mean distance over n. The weight of that one pair
/// then rivals the sum of all their other weights.
pub async fn find(rows: &[Vec<f64x4>]) -> Vec<Clump> {
    let count = rows.len();
    let distance = |a: usize, b: usize| rows[a.max(b)][a.min(b) / LANES].as_array()[a.min(b) % LANES];
    let mut total = 0.0;
    for row in rows {
        total += row.iter().copied().map(lane_sum).sum::<f64>();
        work(8 * row.len()).await;
    }
    let reach = total / (count * (count - 1) / 2) as f64 / count as f64;
    let mut links = Sparse::default();
    for node in 0..count {
        let near = (0..count).filter(|&other| other != node && distance(node, other) < reach);
        near.for_each(|other| links.push(other, 1.0));
        links.end_row();
        work(10 * count).await;
    }
    let pieces = links.flood(&(0..count).collect::<Vec<_>>()).await;
    let mut clumps = Vec::new();
    for piece in pieces.iter().filter(|piece| piece.len() > 1) {
        let mut is_inside = vec![false; count];
        piece.iter().for_each(|&node| is_inside[node] = true);
        let mut members = Vec::new();
        for &node in piece {
            let damping = |inside: bool| -> f64 {
                let others = (0..count).filter(|&other| other != node && is_inside[other] == inside);
                others.map(|other| 2.0 / distance(node, other).max(1e-150)).sum()
            };
            members.push(Member { node, outer: damping(false), inner: damping(true) });
            work(20 * count).await;
        }
        clumps.push(Clump(members));
    }
    clumps
}

impl Clump {
    /// Adds the clump's common step to the `moves` of its members.
    pub fn move_together(&self, moves: &mut Matrix) {
        let share = |member: &Member| member.inner / (member.inner + member.outer);
        let damping: f64 = self.0.iter().map(|member| member.outer * share(member)).sum();
        let mut common = [0.0; 2];
        for member in &self.0 {
            add_scaled(&mut common, member.inner / damping, &moves[member.node]);
        }
        for member in &self.0 {
            add_scaled(&mut moves[member.node], share(member), &common);
        }
    }
}
