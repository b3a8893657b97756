//! The repulsive force that all points of a t-SNE map exert on each point, by the Barnes-Hut approximation.
//!
//! A cell of points that looks small from a distance acts as a single mass. Nearby points share one traversal
//! of the tree, and the list of masses that it gives.

use crate::numeric::simd::{LANES, lane_sum32};
use crate::numeric::task::work;
use std::ops::Range;
use wide::f32x4;

pub const USUAL_ANGLE: f64 = 0.5;
const LEAF: usize = 24;
/// Up to this many points, the exact sum is about as fast as the approximation.
const MOST_EXACT: usize = 500;

/// The repulsion on one point. Here w = 1 / (1 + d²), and Δ is the vector from another point to this one.
#[derive(Clone, Copy, Default)]
pub struct Push {
    /// The sum Σ w, which is the point's contribution to the normalization Z.
    pub similarity: f32,
    /// The unnormalized force Σ w² Δ.
    pub force: [f32; 2],
}

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub low: [f32; 2],
    pub high: [f32; 2],
}

impl Rectangle {
    #[inline(always)]
    fn squared_distance(&self, point: [f32; 2]) -> f32 {
        let gap =
            |axis: usize| larger(larger(self.low[axis] - point[axis], point[axis] - self.high[axis]), 0.0);
        gap(0) * gap(0) + gap(1) * gap(1)
    }
}

/// Unlike `f32::max`, this compiles to one instruction, because it does not check for NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

struct Cell {
    members: Range<usize>,
    bounds: Rectangle,
    center: [f32; 2],
    squared_width: f32,
    /// The index of the first cell after this cell's descendants. Cells are stored in depth-first order.
    next: usize,
}

pub struct Cells {
    cells: Vec<Cell>,
    /// The position and index of each point, sorted by cell.
    points: Vec<([f32; 2], u32)>,
    squared_angle: f32,
    squared_softening: f32,
}

impl Cells {
    /// Builds the tree. A cell will act as a single mass where its width is less than `angle` times its
    /// distance.
    pub fn new(map: &[[f32; 2]], angle: f32) -> Self {
        let points = map.iter().copied().zip(0..).collect();
        let mut tree =
            Self { cells: Vec::new(), points, squared_angle: angle * angle, squared_softening: 0.0 };
        tree.add_cell(0..map.len());
        tree
    }

    /// Judges each cell as if it lay `softening` above the plane of the map. The kernel 1 / (1 + d²) is smooth around
    /// d = 0, so a cell that is much narrower than 1 can act as a single mass however near it is. That saves most of the
    /// work while exaggeration keeps the clusters tight.
    pub fn softened(self, softening: f32) -> Self {
        Self { squared_softening: softening * softening, ..self }
    }

    /// The angle to use for a map with this many points. Small maps get 0, which gives the exact sum.
    pub fn angle_for(points: usize, angle: f64) -> f32 {
        if points <= MOST_EXACT { 0.0 } else { angle as f32 }
    }

    fn add_cell(&mut self, members: Range<usize>) {
        let points = &mut self.points[members.clone()];
        // The four lanes track the minima of x, y, -x and -y.
        let mut least = f32x4::splat(f32::INFINITY);
        let mut sums = f32x4::ZERO;
        for &([x, y], _) in points.iter() {
            let signed = f32x4::from([x, y, x, y]) * f32x4::from([1.0, 1.0, -1.0, -1.0]);
            least = least.fast_min(signed);
            sums += signed;
        }
        let [left, bottom, minus_right, minus_top] = least.to_array();
        let bounds = Rectangle { low: [left, bottom], high: [-minus_right, -minus_top] };
        let sides = [0, 1].map(|axis| bounds.high[axis] - bounds.low[axis]);
        let axis = usize::from(sides[1] > sides[0]);
        let count = points.len();
        let below =
            if count > LEAF { partition(points, axis, bounds.low[axis] + sides[axis] / 2.0) } else { 0 };
        let cell = self.cells.len();
        self.cells.push(Cell {
            members: members.clone(),
            bounds,
            center: [0, 1].map(|axis| sums.as_array()[axis] / count as f32),
            squared_width: sides[axis] * sides[axis],
            next: 0,
        });
        if below > 0 && below < count {
            self.add_cell(members.start..members.start + below);
            self.add_cell(members.start + below..members.end);
        }
        self.cells[cell].next = self.cells.len();
    }

    /// Fills `masses` with an approximation of all points that is valid everywhere in `region`.
    pub fn masses_around(&self, region: Rectangle, masses: &mut Masses) {
        masses.clear(self.points.len());
        let mut at = 0;
        while let Some(cell) = self.cells.get(at) {
            let squared_distance = region.squared_distance(cell.center) + self.squared_softening;
            if cell.squared_width < self.squared_angle * squared_distance {
                masses.push(cell.center, cell.members.len() as f32);
                at = cell.next;
                continue;
            }
            at += 1;
            if cell.next == at {
                self.points[cell.members.clone()]
                    .iter()
                    .for_each(|&(position, _)| masses.push(position, 1.0));
            }
        }
        while !masses.count.is_multiple_of(LANES) {
            masses.push([0.0; 2], 0.0);
        }
    }

    /// Returns Σ w² Δ for each point, and the normalization Z, which is the sum of w over all ordered pairs.
    pub async fn repulsion(&self) -> (Vec<[f32; 2]>, f64) {
        let mut forces = vec![[0.0; 2]; self.points.len()];
        let mut total = 0.0;
        let mut masses = Masses::default();
        for (_, leaf) in self.cells.iter().enumerate().filter(|&(at, cell)| cell.next == at + 1) {
            self.masses_around(leaf.bounds, &mut masses);
            for &(position, point) in &self.points[leaf.members.clone()] {
                let push = masses.push_on(position);
                forces[point as usize] = push.force;
                // The point itself is among the masses with w = 1, so we subtract it.
                total += f64::from(push.similarity) - 1.0;
            }
            work(masses.count * (2 * leaf.members.len() + 10)).await;
        }
        (forces, total.max(1e-30))
    }
}

/// Moves the points below `middle` to the front, and returns their number.
fn partition(points: &mut [([f32; 2], u32)], axis: usize, middle: f32) -> usize {
    let mut count = 0;
    for at in 0..points.len() {
        let is_below = points[at].0[axis] < middle;
        points.swap(at, count);
        count += usize::from(is_below);
    }
    count
}

#[derive(Default)]
pub struct Masses {
    /// The x, the y and the mass, in blocks of four masses.
    fours: Vec<[[f32; LANES]; 3]>,
    pub count: usize,
}

impl Masses {
    fn clear(&mut self, most: usize) {
        self.fours.resize(most / LANES + 1, [[0.0; LANES]; 3]);
        self.count = 0;
    }

    #[inline(always)]
    fn push(&mut self, [x, y]: [f32; 2], mass: f32) {
        let four = &mut self.fours[self.count / LANES];
        let lane = self.count % LANES;
        four[0][lane] = x;
        four[1][lane] = y;
        four[2][lane] = mass;
        self.count += 1;
    }

    #[inline]
    pub fn push_on(&self, [x, y]: [f32; 2]) -> Push {
        let mut similarity = f32x4::ZERO;
        let mut force = [f32x4::ZERO; 2];
        for &[xs, ys, masses] in &self.fours[..self.count / LANES] {
            let dx = x - f32x4::from(xs);
            let dy = y - f32x4::from(ys);
            let w = f32x4::ONE / (dx * dx + dy * dy + 1.0);
            let weighted = f32x4::from(masses) * w;
            similarity += weighted;
            force[0] += weighted * w * dx;
            force[1] += weighted * w * dy;
        }
        Push { similarity: lane_sum32(similarity), force: [lane_sum32(force[0]), lane_sum32(force[1])] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;

    fn plain(map: &[[f32; 2]]) -> (Vec<[f64; 2]>, f64) {
        let mut forces = vec![[0.0; 2]; map.len()];
        let mut total = -(map.len() as f64);
        for (force, a) in forces.iter_mut().zip(map) {
            for b in map {
                let [dx, dy] = [f64::from(a[0] - b[0]), f64::from(a[1] - b[1])];
                let w = 1.0 / (1.0 + dx * dx + dy * dy);
                total += w;
                *force = [force[0] + w * w * dx, force[1] + w * w * dy];
            }
        }
        (forces, total)
    }

    #[test]
    fn the_tree_approaches_the_exact_sum_as_the_angle_closes() {
        for (seed, spread) in [(1, 0.01), (2, 1.0), (3, 30.0), (4, 0.1)] {
            let mut random = Stream::new(seed, Purpose::Data);
            let mut coordinate = |center: usize| (spread * (center as f64 + 0.2 * random.normal())) as f32;
            let map: Vec<_> = (0..1500).map(|point| [coordinate(point % 3), coordinate(point % 4)]).collect();
            let (exact, exact_total) = plain(&map);
            // The first term that the center-of-mass approximation drops is of the order of angle² / 4.
            for (angle, softening, tolerance) in
                [(0.0, 0.3, 1e-5), (0.2, 0.0, 0.01), (0.5, 0.0, 0.0625), (0.5, 0.3, 0.0625)]
            {
                let (forces, total) = finish(Cells::new(&map, angle).softened(softening).repulsion());
                let pairs = forces.as_flattened().iter().zip(exact.as_flattened());
                let error: f64 = pairs.map(|(&ours, exact)| (f64::from(ours) - exact).abs()).sum();
                let size: f64 = exact.as_flattened().iter().map(|it| it.abs()).sum();
                assert!(error < tolerance * size, "{} at {angle}", error / size);
                assert!((total / exact_total - 1.0).abs() < tolerance);
            }
        }
    }

    #[test]
    fn points_in_one_place_make_one_leaf() {
        let (forces, total) = finish(Cells::new(&[[2.0, 3.0]; 100], 0.5).repulsion());
        assert_eq!((forces, total), (vec![[0.0; 2]; 100], 9900.0));
    }
}
