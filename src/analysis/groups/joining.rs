//! Agglomerative clustering: joins the cheapest pair of groups until a single group is left.

use super::apart::{are_apart, is_apart_from_both};
use super::group::Group;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::task::{report, work};

/// Returns the joins in order, and the number of groups that were left when every remaining pair had tested
/// as separate.
pub async fn join_all(points: &Matrix, groups: Vec<Group>, links: Matrix) -> (Vec<[usize; 2]>, usize) {
    let count = groups.len();
    let mut forest = Forest::new(groups, links).await;
    while let Some([a, b]) = forest.cheapest(Pairs::Untested).await {
        if forest.are_apart(points, a, b).await {
            forest.apart[a][b] = true;
        } else {
            forest.join(a, b).await;
        }
        report("Joining groups", forest.joins.len(), count);
    }
    let found = forest.left.len();
    while let Some([a, b]) = forest.cheapest(Pairs::All).await {
        forest.join(a, b).await;
    }
    (forest.joins, found)
}

#[derive(Clone, Copy, PartialEq)]
enum Pairs {
    Untested,
    All,
}

/// The state of the clustering. `costs` and `apart` are indexed by the lower group number and then the
/// higher.
struct Forest {
    groups: Vec<Group>,
    /// The groups that have not been absorbed by another group, in ascending order.
    left: Vec<usize>,
    links: Matrix,
    costs: Matrix,
    apart: Vec<Vec<bool>>,
    /// For each group, the two groups that it was most recently joined from.
    parts: Vec<Option<[Group; 2]>>,
    joins: Vec<[usize; 2]>,
}

impl Forest {
    async fn new(groups: Vec<Group>, links: Matrix) -> Self {
        let count = groups.len();
        let mut forest = Self {
            groups,
            left: (0..count).collect(),
            links,
            costs: Matrix::zeros(count, count),
            apart: vec![vec![false; count]; count],
            parts: vec![None; count],
            joins: Vec::new(),
        };
        for group in 0..count {
            forest.renew_pairs_of(group).await;
        }
        forest
    }

    /// Ward's cost, divided so that groups with many links join sooner:
    /// nA nB / (nA + nB) × |meanA − meanB|² / (1 + links).
    fn cost(&self, a: usize, b: usize) -> f64 {
        let first = &self.groups[a];
        let second = &self.groups[b];
        let weight = first.size() * second.size() / (first.size() + second.size());
        weight * squared_distance(&first.mean, &second.mean) / (1.0 + self.links[a][b])
    }

    async fn are_apart(&self, points: &Matrix, a: usize, b: usize) -> bool {
        if are_apart(points, &self.groups[a], &self.groups[b], self.links[a][b]).await {
            return true;
        }
        for (whole, joined) in [(a, b), (b, a)] {
            if let Some(parts) = &self.parts[joined]
                && is_apart_from_both(points, &self.groups[whole], parts).await
            {
                return true;
            }
        }
        false
    }

    async fn renew_pairs_of(&mut self, group: usize) {
        for &other in &self.left {
            let low = group.min(other);
            let high = group.max(other);
            self.costs[low][high] = self.cost(low, high);
            self.apart[low][high] = false;
        }
        work(self.left.len() * (2 * self.groups[group].mean.len() + 10)).await;
    }

    async fn cheapest(&self, among: Pairs) -> Option<[usize; 2]> {
        let mut cheapest = None;
        let mut least = f64::INFINITY;
        for (at, &a) in self.left.iter().enumerate() {
            let costs = &self.costs[a];
            for &b in &self.left[at + 1..] {
                if costs[b] < least && (among == Pairs::All || !self.apart[a][b]) {
                    least = costs[b];
                    cheapest = Some([a, b]);
                }
            }
        }
        work(self.left.len() * self.left.len()).await;
        cheapest
    }

    async fn join(&mut self, a: usize, b: usize) {
        let second = std::mem::take(&mut self.groups[b]);
        self.parts[a] = Some([self.groups[a].clone(), second.clone()]);
        self.parts[b] = None;
        self.groups[a].join(second, self.links[a][b]);
        self.left.retain(|&group| group != b);
        for &other in &self.left {
            let links = self.links[a][other] + self.links[b][other];
            self.links[a][other] = links;
            self.links[other][a] = links;
        }
        self.renew_pairs_of(a).await;
        self.joins.push([a, b]);
    }
}
