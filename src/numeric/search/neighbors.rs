//! Finds the exact nearest neighbors of every point among the other points.
//!
//! A k-d tree is used where it prunes well. In many dimensions it does not, so all pairs are scanned instead.
//! The scan computes |a|² + |b|² - 2 a·b in single precision, with a margin for rounding errors. The
//! candidates that pass are measured again in double precision, so both searches give the same bits.

use super::single::{BLOCK, Four, Singles};
use super::tree::Tree;
use crate::numeric::matrix::{Matrix, spread_over, squared_distance};
use crate::numeric::order::{ascending, places};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::LANES;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use wide::f32x4;

pub const PHASE: &str = "Finding neighbors";
/// The number of trial searches that decide whether the tree is worth using.
const PROBES: usize = 32;

/// Each point's distances to the `count` nearest others, nearest first. The lowest index wins a tie.
pub async fn nearest(points: &Matrix, tree: &Tree, count: usize) -> Sparse {
    if tree_helps(points, tree, count).await {
        by_tree(points, tree, count).await
    } else {
        by_scan(points, tree, count).await
    }
}

async fn tree_helps(points: &Matrix, tree: &Tree, count: usize) -> bool {
    let probes = spread_over(points.rows(), PROBES);
    let mut found = Vec::new();
    let mut spent = 0;
    tree.spent();
    for &probe in &probes {
        tree.nearest(&points[probe], count + 1, &mut found);
        let operations = tree.spent();
        spent += operations / probes.len();
        work(operations).await;
    }
    spent <= points.rows() * (points.cols() + 10) / 10 + 150 * count
}

async fn by_tree(points: &Matrix, tree: &Tree, count: usize) -> Sparse {
    let mut lists = Sparse::default();
    for point in 0..points.rows() {
        add_from_tree(&mut lists, points, tree, point, count);
        report(PHASE, point, points.rows());
        work(tree.spent()).await;
    }
    lists
}

fn add_from_tree(lists: &mut Sparse, points: &Matrix, tree: &Tree, point: usize, count: usize) {
    let mut found = Vec::with_capacity(count + 2);
    tree.nearest(&points[point], count + 1, &mut found);
    for other in found.iter().filter(|other| other.index != point).take(count) {
        lists.push(other.index, other.squared_distance.sqrt());
    }
    lists.end_row();
}

async fn by_scan(points: &Matrix, tree: &Tree, count: usize) -> Sparse {
    // The scan goes in random order. In a sorted table, each point would keep meeting nearer points, and
    // would have to record every one of them.
    let order = Stream::new(0, Purpose::Measurement).permutation(points.rows());
    let singles = Singles::new(points, &order).await;
    let candidates = scan(points, &order, &singles, count).await;
    let mut lists = Sparse::default();
    for (point, place) in places(&order).into_iter().enumerate() {
        match candidates.of(place) {
            Some(found) => {
                let mut others: Vec<usize> = found.map(|place| order[place]).collect();
                others.sort_unstable();
                let square = |&other: &usize| squared_distance(&points[other], &points[point]);
                let squares: Vec<f64> = others.iter().map(square).collect();
                for at in ascending(&squares).into_iter().take(count) {
                    lists.push(others[at], squares[at].sqrt());
                }
                lists.end_row();
            }
            None => add_from_tree(&mut lists, points, tree, point, count),
        }
        work(tree.spent() + count * (2 * points.cols() + 100)).await;
    }
    lists
}

/// Visits each pair of points once, and offers each point as a candidate to the other.
async fn scan<'a>(points: &Matrix, order: &[usize], singles: &'a Singles, count: usize) -> Candidates<'a> {
    let mut candidates = Candidates::new(singles, count);
    let size = singles.count();
    let mut rows = Four::default();
    for first in (0..size).step_by(LANES) {
        singles.load(&mut rows, std::array::from_fn(|lane| &points[order[(first + lane).min(size - 1)]]));
        for block in 0..=first / BLOCK {
            let squares = singles.squared_distances(&rows, block);
            let start = block * BLOCK;
            let reaches = [0, 1].map(|half| candidates.reaches_from(start + half * LANES));
            for (row, halves) in (first..).zip(squares) {
                let reach = f32x4::splat(candidates.reaches[row]);
                let close = |half: usize| halves[half].simd_le(reach.fast_max(reaches[half])).to_bitmask();
                let mut lanes = close(0) | close(1) << LANES;
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize % BLOCK;
                    let square = halves[lane / LANES].as_array()[lane % LANES];
                    if start + lane < row && row < size {
                        candidates.offer(row, start + lane, square);
                        candidates.offer(start + lane, row, square);
                    }
                    lanes &= lanes - 1;
                }
            }
        }
        report(PHASE, first * (first / 256), size * (size / 256));
        work(first * (singles.dims() + 10) + 400 * count).await;
    }
    for point in 0..size {
        candidates.narrow(point);
        work(20 * count).await;
    }
    candidates
}

/// For each point, the other points that may be among its nearest neighbors.
struct Candidates<'a> {
    singles: &'a Singles,
    count: usize,
    capacity: usize,
    /// Each entry holds a squared distance in its high bits and a point's index in its low bits, so the
    /// entries sort by distance.
    entries: Vec<u64>,
    lengths: Vec<usize>,
    /// For each point, the squared distance beyond which no neighbor can lie. It is negative if too many
    /// candidates are at about the same distance.
    reaches: Vec<f32>,
}

impl<'a> Candidates<'a> {
    fn new(singles: &'a Singles, count: usize) -> Self {
        let size = singles.count();
        let capacity = count + count / 2 + 16;
        let mut reaches = vec![f32::INFINITY; size];
        reaches.resize(size.next_multiple_of(BLOCK), -1.0);
        Self { singles, count, capacity, entries: vec![0; size * capacity], lengths: vec![0; size], reaches }
    }

    #[inline(always)]
    fn reaches_from(&self, first: usize) -> f32x4 {
        f32x4::from(self.reaches[first..first + LANES].as_chunks::<LANES>().0[0])
    }

    #[inline(always)]
    fn offer(&mut self, point: usize, other: usize, square: f32) {
        let square = if square > 0.0 { square } else { 0.0 };
        if square > self.reaches[point] {
            return;
        }
        let entry = u64::from(square.to_bits()) << 32 | other as u64;
        self.entries[point * self.capacity + self.lengths[point]] = entry;
        self.lengths[point] += 1;
        if self.lengths[point] == self.capacity {
            self.narrow(point);
        }
    }

    /// Drops the candidates that are certainly farther away than `count` other candidates.
    fn narrow(&mut self, point: usize) {
        let entries = &mut self.entries[point * self.capacity..][..self.lengths[point]];
        if entries.len() <= self.count {
            return;
        }
        let square_of = |entry: u64| f32::from_bits((entry >> 32) as u32);
        let farthest = square_of(*entries.select_nth_unstable(self.count - 1).1);
        let reach = self.singles.with_margin(self.singles.squared_norm(point), farthest);
        let mut kept = self.count;
        for at in self.count..entries.len() {
            entries[kept] = entries[at];
            kept += usize::from(square_of(entries[at]) <= reach);
        }
        let is_crowded = kept + LANES > self.capacity;
        self.lengths[point] = if is_crowded { 0 } else { kept };
        self.reaches[point] = if is_crowded { -1.0 } else { reach };
    }

    /// Returns the candidates of `point`, or `None` if single precision could not tell their distances apart.
    fn of(&self, point: usize) -> Option<impl Iterator<Item = usize>> {
        let entries = &self.entries[point * self.capacity..][..self.lengths[point]];
        (self.reaches[point] >= 0.0).then(|| entries.iter().map(|&entry| entry as u32 as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::finish;

    fn lists(sparse: &Sparse) -> Vec<Vec<(usize, f64)>> {
        (0..sparse.rows()).map(|row| sparse.row(row).collect()).collect()
    }

    #[test]
    fn the_scan_equals_the_tree_through_ties_outliers_and_extreme_scales() {
        let mut random = Stream::new(1, Purpose::Data);
        for (rows, dims, count) in [(2, 1, 1), (13, 3, 12), (203, 50, 10), (150, 7, 90), (301, 12, 1)] {
            let smooth = Matrix::from_fn(rows, dims, |_, _| random.normal());
            let ties = Matrix::from_fn(rows, dims, |_, _| random.below(2) as f64);
            let apart = Matrix::from_fn(rows, dims, |row, col| smooth[row][col] + 1e5 * (row % 2) as f64);
            let tiny = Matrix::from_fn(rows, dims, |row, col| 1e-100 * smooth[row][col]);
            let outlier =
                Matrix::from_fn(rows, dims, |row, col| if row == 0 { 1e40 } else { smooth[row][col] });
            for points in [&smooth, &ties, &apart, &tiny, &outlier] {
                let tree = finish(Tree::new(points));
                let scanned = finish(by_scan(points, &tree, count));
                assert_eq!(lists(&scanned), lists(&finish(by_tree(points, &tree, count))));
            }
        }
    }

    #[test]
    fn the_tree_is_used_on_a_sheet_and_not_in_fifty_dimensions() {
        let mut random = Stream::new(1, Purpose::Data);
        for (dims, helps) in [(2, true), (50, false)] {
            let points = Matrix::from_fn(3000, dims, |_, _| random.normal());
            assert_eq!(finish(tree_helps(&points, &finish(Tree::new(&points)), 10)), helps);
        }
    }
}
