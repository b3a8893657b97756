//! A k-d tree for exact neighbor search. Its leaves hold points in SIMD blocks of four. In many dimensions,
//! where little can be pruned, a search therefore costs about as much as a SIMD scan.

use crate::numeric::matrix::Matrix;
use crate::numeric::order::largest;
use crate::numeric::packed::Match;
use crate::numeric::simd::LANES;
use crate::numeric::task::work;
use std::ops::Range;
use wide::f64x4;

const LEAF: usize = 24;
/// Marks a tree node whose points belong to more than one component.
const MIXED: usize = usize::MAX;

enum Node {
    /// Points whose coordinate is less than `at` are in the node with index `below`. The others are in the
    /// node `below + 1`.
    Split {
        axis: usize,
        at: f64,
        below: usize,
    },
    Leaf {
        blocks: Range<usize>,
    },
}

pub struct Tree {
    dims: usize,
    nodes: Vec<Node>,
    /// The coordinates, indexed by block and then by axis. Unused lanes hold NaN, so they never match.
    blocks: Vec<f64x4>,
    indices: Vec<[usize; LANES]>,
}

/// Receives each point that a search finds within reach, and may shrink the reach as it goes.
trait Visitor {
    /// The squared radius of the search.
    fn reach(&self) -> f64;
    fn visit(&mut self, found: Match);
    fn skips(&self, _node: usize) -> bool {
        false
    }
}

impl Tree {
    pub async fn new(points: &Matrix) -> Self {
        let dims = points.cols();
        let mut tree = Self { dims, nodes: Vec::new(), blocks: Vec::new(), indices: Vec::new() };
        let mut order: Vec<usize> = (0..points.rows()).collect();
        let mut spans = vec![(0, order.len())];
        while let Some(&(start, end)) = spans.get(tree.nodes.len()) {
            let members = &mut order[start..end];
            let node = match split(points, members) {
                Some((axis, at, count)) => {
                    spans.extend([(start, start + count), (start + count, end)]);
                    Node::Split { axis, at, below: spans.len() - 2 }
                }
                None => tree.leaf(points, members),
            };
            tree.nodes.push(node);
            work(20 * members.len() + 100 * dims).await;
        }
        tree
    }

    fn leaf(&mut self, points: &Matrix, members: &[usize]) -> Node {
        let first = self.indices.len();
        for four in members.chunks(LANES) {
            self.indices.push(std::array::from_fn(|lane| four[lane.min(four.len() - 1)]));
            for axis in 0..self.dims {
                let value = |lane| four.get(lane).map_or(f64::NAN, |&row: &usize| points[row][axis]);
                self.blocks.push(f64x4::from(std::array::from_fn(value)));
            }
        }
        Node::Leaf { blocks: first..self.indices.len() }
    }

    /// Puts the `count` nearest points in `found`, nearest first. The lowest index wins a tie. Returns the number of
    /// operations that the search took.
    pub fn nearest(&self, point: &[f64], count: usize, found: &mut Vec<Match>) -> usize {
        found.clear();
        self.search(0, point, &mut Nearest { count, found, reach: f64::INFINITY }) + count * (100 + count)
    }

    /// Puts all points within the squared distance `reach` in `found`, in no particular order. Returns the number of
    /// operations that the search took.
    pub fn within(&self, point: &[f64], reach: f64, found: &mut Vec<Match>) -> usize {
        found.clear();
        self.search(0, point, &mut Nearest { count: usize::MAX, found, reach })
    }

    /// Takes the component of each point, and returns for each tree node the component that all its points
    /// share, or `MIXED`.
    pub fn summarize(&self, components: &[usize]) -> Vec<usize> {
        let mut summary = vec![MIXED; self.nodes.len()];
        let common = |a, b| if a == b { a } else { MIXED };
        for (at, node) in self.nodes.iter().enumerate().rev() {
            summary[at] = match node {
                Node::Split { below, .. } => common(summary[*below], summary[below + 1]),
                Node::Leaf { blocks } => {
                    let members = self.indices[blocks.clone()].as_flattened().iter();
                    members.map(|&index| components[index]).reduce(common).unwrap_or(MIXED)
                }
            };
        }
        summary
    }

    /// Returns the nearest point outside the component `own`, if there is one within the squared distance
    /// `reach`.
    pub async fn stranger(
        &self,
        point: &[f64],
        own: usize,
        components: &[usize],
        summary: &[usize],
        reach: f64,
    ) -> Option<Match> {
        let best = Match { index: usize::MAX, squared_distance: reach };
        let mut visitor = Stranger { own, components, summary, best };
        work(2 * self.search(0, point, &mut visitor) + 100).await;
        (visitor.best != best).then_some(visitor.best)
    }

    /// Returns the number of operations that the search took.
    fn search(&self, node: usize, point: &[f64], visitor: &mut impl Visitor) -> usize {
        match self.nodes[node] {
            _ if visitor.skips(node) => 0,
            Node::Split { axis, at, below } => {
                let gap = point[axis] - at;
                let side = usize::from(gap >= 0.0);
                let mut operations = self.search(below + side, point, visitor);
                if gap * gap <= visitor.reach() {
                    operations += self.search(below + 1 - side, point, visitor);
                }
                operations
            }
            Node::Leaf { ref blocks } => {
                for block in blocks.clone() {
                    let mut sums = f64x4::ZERO;
                    for (&lanes, &value) in self.blocks[block * self.dims..][..self.dims].iter().zip(point) {
                        sums += (lanes - value) * (lanes - value);
                    }
                    let mut close = sums.simd_le(f64x4::splat(visitor.reach())).to_bitmask();
                    while close != 0 {
                        let lane = close.trailing_zeros() as usize % LANES;
                        visitor.visit(Match {
                            index: self.indices[block][lane],
                            squared_distance: sums.as_array()[lane],
                        });
                        close &= close - 1;
                    }
                }
                40 + blocks.len() * LANES * (self.dims + 2)
            }
        }
    }
}

/// Partitions `members` at the mean of their widest axis. The axis and the mean are estimated from a sample.
/// Returns the axis, the mean, and the number of members below the mean.
fn split(points: &Matrix, members: &mut [usize]) -> Option<(usize, f64, usize)> {
    if members.len() <= LEAF {
        return None;
    }
    let sample: Vec<usize> = members.iter().copied().step_by(members.len().div_ceil(32)).collect();
    let mean = |axis: usize| sample.iter().map(|&row| points[row][axis]).sum::<f64>() / sample.len() as f64;
    let scatter = |axis: usize, mean: f64| sample.iter().map(|&row| (points[row][axis] - mean).abs()).sum();
    let axis = largest((0..points.cols()).map(|axis| (axis, scatter(axis, mean(axis)))))?;
    let at = mean(axis);
    let mut count = 0;
    for place in 0..members.len() {
        let below = points[members[place]][axis] < at;
        members.swap(place, count);
        count += usize::from(below);
    }
    (count > 0 && count < members.len()).then_some((axis, at, count))
}

fn precedes(a: Match, b: Match) -> bool {
    a.squared_distance < b.squared_distance || (a.squared_distance == b.squared_distance && a.index < b.index)
}

/// Collects the `count` nearest points. A `count` of `usize::MAX` collects all points within reach, unsorted.
struct Nearest<'a> {
    count: usize,
    found: &'a mut Vec<Match>,
    reach: f64,
}

impl Visitor for Nearest<'_> {
    fn reach(&self) -> f64 {
        self.reach
    }

    #[inline(always)]
    fn visit(&mut self, new: Match) {
        let mut place = self.found.len();
        self.found.push(new);
        if self.count == usize::MAX {
            return;
        }
        while place > 0 && precedes(new, self.found[place - 1]) {
            self.found[place] = self.found[place - 1];
            place -= 1;
        }
        self.found[place] = new;
        if self.found.len() >= self.count {
            self.found.truncate(self.count);
            self.reach = self.found[self.count - 1].squared_distance;
        }
    }
}

struct Stranger<'a> {
    own: usize,
    components: &'a [usize],
    summary: &'a [usize],
    best: Match,
}

impl Visitor for Stranger<'_> {
    fn reach(&self) -> f64 {
        self.best.squared_distance
    }

    fn visit(&mut self, found: Match) {
        if self.components[found.index] != self.own && precedes(found, self.best) {
            self.best = found;
        }
    }

    fn skips(&self, node: usize) -> bool {
        self.summary[node] == self.own
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::squared_distance;
    use crate::numeric::order::ascending;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;

    #[test]
    fn every_search_equals_a_plain_scan_ties_included() {
        let mut random = Stream::new(1, Purpose::Data);
        for (count, dims, levels) in [(1, 1, 2), (90, 1, 2), (300, 2, 9), (300, 3, 1000), (150, 12, 3)] {
            let points = Matrix::from_fn(count, dims, |_, _| random.below(levels) as f64 / levels as f64);
            let components: Vec<usize> = points.iter().map(|point| (3.0 * point[0]) as usize).collect();
            let tree = finish(Tree::new(&points));
            let mut found = Vec::new();
            let summary = tree.summarize(&components);
            for (point, &own) in points.iter().zip(&components) {
                let distances: Vec<f64> = points.iter().map(|other| squared_distance(point, other)).collect();
                let to_match = |index: usize| Match { index, squared_distance: distances[index] };
                let plain: Vec<Match> = ascending(&distances).into_iter().map(to_match).collect();
                tree.nearest(point, 7, &mut found);
                assert_eq!(found, plain[..count.min(7)]);
                let reach = plain[count / 9].squared_distance;
                tree.within(point, reach, &mut found);
                assert_eq!(found.len(), distances.iter().filter(|&&distance| distance <= reach).count());
                let stranger = plain.iter().copied().find(|it| components[it.index] != own);
                assert_eq!(finish(tree.stranger(point, own, &components, &summary, f64::INFINITY)), stranger);
            }
        }
    }
}
