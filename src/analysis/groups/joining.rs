//! Agglomerative clustering: joins the cheapest pair of groups until a single group is left.

use super::apart::are_apart;
use super::count::count_groups;
use super::group::{Contact, Group};
use super::sample::{Border, Borders, Sample};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::largest;
use crate::numeric::task::work;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Joins the starting groups, judging by the kept rows of the sample. Returns the joins in order, and the
/// number of groups found. `means` holds the mean of each starting group over all its rows.
pub async fn join_all(sample: &Sample, is_kept: &[bool], means: &Matrix) -> (Vec<[usize; 2]>, usize) {
    let mut forest = Forest::new(sample, is_kept, means).await;
    // Only linked groups are queued at first, because groups without a link between them are apart.
    for node in forest.left() {
        forest.queue_pairs(node, forest.linked_to(node)).await;
    }
    while let Some([a, b]) = forest.cheapest().await {
        if !forest.are_apart(&sample.points, a, b).await {
            let joined = forest.join(a, b).await;
            forest.queue_pairs(joined, forest.linked_to(joined)).await;
        }
    }

    // The groups that are left join without a test, to complete the tree.
    for node in forest.left() {
        forest.queue_pairs(node, forest.left()).await;
    }
    let mut contacts = Vec::new();
    while let Some([a, b]) = forest.cheapest().await {
        contacts.push(forest.contact(a, b));
        let joined = forest.join(a, b).await;
        forest.queue_pairs(joined, forest.left()).await;
    }
    contacts.reverse();
    (forest.joins, count_groups(&contacts, sample.points.cols()))
}

/// A group in the merge tree. A join makes a new node, and keeps the two old ones as its parts.
struct Node {
    group: Group,
    /// The starting group by whose number the joins name this node.
    leaf: usize,
    parts: Option<[usize; 2]>,
    /// The borders with every node that was left at some time while this node was left.
    borders: Borders,
    /// The node that this node became a part of.
    parent: Option<usize>,
}

impl Node {
    fn is_left(&self) -> bool {
        self.parent.is_none() && !self.group.rows.is_empty()
    }
}

struct Forest {
    nodes: Vec<Node>,
    /// Pairs of nodes by their cost. Costs are not negative, so their bits are in the same order as they are.
    queue: BinaryHeap<Reverse<(u64, [usize; 2])>>,
    joins: Vec<[usize; 2]>,
}

impl Forest {
    async fn new(sample: &Sample, is_kept: &[bool], means: &Matrix) -> Self {
        let mut members = vec![Vec::new(); means.rows()];
        for row in (0..is_kept.len()).filter(|&row| is_kept[row]) {
            members[sample.leaves[row]].push(row);
        }
        let borders = sample.borders(is_kept, means.rows()).await;
        let mut nodes = Vec::new();
        for (leaf, (rows, borders)) in members.into_iter().zip(borders).enumerate() {
            nodes.push(Node {
                group: Group::of(sample, rows).await,
                leaf,
                parts: None,
                borders,
                parent: None,
            });
        }
        let mut forest = Self { nodes, queue: BinaryHeap::new(), joins: Vec::new() };

        // A starting group whose rows were all left out joins the nearest group that has rows.
        let left = forest.left();
        for empty in (0..means.rows()).filter(|&leaf| !forest.nodes[leaf].is_left()) {
            let nearness = left.iter().map(|&leaf| (leaf, -squared_distance(&means[leaf], &means[empty])));
            forest.joins.extend(largest(nearness).map(|nearest| [nearest, empty]));
            work(2 * means.values().len()).await;
        }
        forest
    }

    fn left(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].is_left()).collect()
    }

    fn linked_to(&self, node: usize) -> Vec<usize> {
        self.nodes[node].borders.keys().copied().filter(|&other| self.nodes[other].is_left()).collect()
    }

    fn border(&self, a: usize, b: usize) -> Border {
        self.nodes[a].borders.get(&b).copied().unwrap_or_default()
    }

    fn contact(&self, a: usize, b: usize) -> Contact {
        Contact::between(&self.nodes[a].group, &self.nodes[b].group, self.border(a, b))
    }

    /// Ward's cost with a distance that is not squared, divided so that groups with many links join sooner:
    /// nA nB / (nA + nB) × |meanA − meanB| / (links + 0.01).
    fn cost(&self, a: usize, b: usize) -> f64 {
        let first = &self.nodes[a].group;
        let second = &self.nodes[b].group;
        let weight = first.size() * second.size() / (first.size() + second.size());
        weight * squared_distance(&first.mean, &second.mean).sqrt() / (self.border(a, b).links + 0.01)
    }

    /// Queues the pairs of `node` with those of the `others` that are older.
    async fn queue_pairs(&mut self, node: usize, others: Vec<usize>) {
        for other in others.into_iter().filter(|&other| other < node) {
            self.queue.push(Reverse((self.cost(other, node).to_bits(), [other, node])));
            work(2 * self.nodes[node].group.mean.len() + 100).await;
        }
    }

    async fn cheapest(&mut self) -> Option<[usize; 2]> {
        while let Some(Reverse((_, pair))) = self.queue.pop() {
            if pair.iter().all(|&node| self.nodes[node].is_left()) {
                return Some(pair);
            }
            work(100).await;
        }
        None
    }

    async fn are_apart(&self, points: &Matrix, a: usize, b: usize) -> bool {
        let group = |node: usize| &self.nodes[node].group;
        let [small, large] = if group(a).size() < group(b).size() { [a, b] } else { [b, a] };
        let nearer_part = |&node: &usize| {
            let parts = self.nodes[node].parts?;
            largest(parts.into_iter().map(|part| (part, self.links_between(small, part))))
        };
        let near_parts: Vec<&Group> = std::iter::successors(nearer_part(&large), nearer_part)
            .map(group)
            .take_while(|part| 2.0 * part.size() >= group(small).size())
            .collect();
        work(1000 * near_parts.len()).await;
        are_apart(points, group(small), group(large), &near_parts, self.contact(a, b)).await
    }

    /// Counts the links between two nodes that need not have been left at the same time.
    fn links_between(&self, a: usize, b: usize) -> f64 {
        let (older, newer) = (a.min(b), a.max(b));
        match self.nodes[newer].parts {
            Some(parts) if self.nodes[older].parent.is_some_and(|parent| parent < newer) => {
                parts.iter().map(|&part| self.links_between(older, part)).sum()
            }
            _ => self.border(a, b).links,
        }
    }

    /// Returns the new node.
    async fn join(&mut self, a: usize, b: usize) -> usize {
        let joined = self.nodes.len();
        let mut group = self.nodes[a].group.clone();
        group.join(&self.nodes[b].group, self.border(a, b).links);
        self.nodes[a].parent = Some(joined);
        self.nodes[b].parent = Some(joined);
        let mut borders = Borders::new();
        for part in [a, b] {
            for other in self.linked_to(part) {
                *borders.entry(other).or_default() += self.border(part, other);
            }
        }
        for (&other, &border) in &borders {
            self.nodes[other].borders.insert(joined, border);
        }
        work(group.rows.len() + 8 * group.mean.len() + 200 * borders.len()).await;
        let leaf = self.nodes[a].leaf;
        self.joins.push([leaf, self.nodes[b].leaf]);
        self.nodes.push(Node { group, leaf, parts: Some([a, b]), borders, parent: None });
        joined
    }
}
