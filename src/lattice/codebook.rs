//! The centers and radii of an online lattice, in f32, with the four lanes running across units.
//!
//! Each lattice row is padded to whole blocks of four. The spare lanes sit far away, so that they
//! never win, and [`super::neighborhood::Neighborhood`] gives them no weight.

mod groups;
mod sieve;
mod tiles;

use super::Lattice;
use super::neighborhood::Window;
use crate::numeric::matrix::Matrix;
use crate::numeric::simd::LANES;
use groups::{FAR, GROUP, Units, first_equal, group_distances, least, lowest_lane};
use sieve::Sieve;
use tiles::Tiles;
use wide::f32x4;

#[derive(Clone)]
pub struct Codebook {
    pub lattice: Lattice,
    dims: usize,
    /// Indexed by block, then coordinate.
    centers: Vec<f32x4>,
    radii: Vec<f32x4>,
    /// 1 / σ².
    precisions: Vec<f32x4>,
    /// The lowest scores of each group in the last search.
    minima: Vec<f32x4>,
    tiles: Tiles,
    sieve: Option<Sieve>,
}

/// Four units, as an update rule sees them.
pub struct Block<'a> {
    pub centers: &'a mut [f32x4],
    radius: &'a mut f32x4,
    precision: &'a mut f32x4,
}

impl Block<'_> {
    /// |v - w|².
    #[inline(always)]
    pub fn squared_distance(&self, sample: &[f32x4]) -> f32x4 {
        squared_distance(self.centers, sample)
    }

    /// w += gain · (v - w).
    #[inline(always)]
    pub fn move_toward(&mut self, sample: &[f32x4], gain: f32x4) {
        // Four coordinates a turn: the loop's own instructions would outnumber the arithmetic.
        let (fours, rest) = self.centers.as_chunks_mut();
        let (values, last) = sample.as_chunks();
        let step = |center: &mut f32x4, value: f32x4| *center += gain * (value - *center);
        for ([a, b, c, d], &[p, q, r, s]) in fours.iter_mut().zip(values) {
            step(a, p);
            step(b, q);
            step(c, r);
            step(d, s);
        }
        rest.iter_mut().zip(last).for_each(|(center, &value)| step(center, value));
    }

    #[inline(always)]
    pub fn radius(&self) -> f32x4 {
        *self.radius
    }

    /// 1 / σ².
    #[inline(always)]
    pub fn precision(&self) -> f32x4 {
        *self.precision
    }

    #[inline(always)]
    pub fn set_radius(&mut self, radius: f32x4) {
        *self.radius = radius;
        *self.precision = 1.0 / (radius * radius);
    }
}

#[inline(always)]
fn squared_distance(centers: &[f32x4], sample: &[f32x4]) -> f32x4 {
    let square = |axis: usize| (sample[axis] - centers[axis]) * (sample[axis] - centers[axis]);
    (1..sample.len()).fold(square(0), |sum, axis| sum + square(axis))
}

impl Codebook {
    /// All radii start at 1.
    pub fn new(lattice: Lattice, centers: &Matrix) -> Self {
        let dims = centers.cols();
        let blocks = (lattice.rows * lattice.cols.div_ceil(LANES)).next_multiple_of(GROUP);
        let mut codebook = Self {
            lattice,
            dims,
            centers: (0..blocks * dims)
                .map(|at| f32x4::splat(if at % dims == 0 { FAR } else { 0.0 }))
                .collect(),
            radii: vec![f32x4::ONE; blocks],
            precisions: vec![f32x4::ONE; blocks],
            minima: vec![f32x4::ZERO; blocks / GROUP],
            tiles: Tiles::new(lattice),
            sieve: Sieve::new(dims, blocks / GROUP),
        };
        centers.iter().enumerate().for_each(|(unit, center)| codebook.set_center(unit, center));
        codebook
    }

    pub fn blocks(&self) -> usize {
        self.radii.len()
    }

    /// The block and lane that hold `unit`.
    pub fn slot(&self, unit: usize) -> (usize, usize) {
        let row = unit / self.lattice.cols;
        let col = unit % self.lattice.cols;
        (row * self.lattice.cols.div_ceil(LANES) + col / LANES, col % LANES)
    }

    /// The unit in an occupied lane.
    #[inline(always)]
    pub fn unit(&self, block: usize, lane: usize) -> usize {
        let per_row = self.lattice.cols.div_ceil(LANES);
        block / per_row * self.lattice.cols + block % per_row * LANES + lane
    }

    /// `dims` is an argument so that a constant one unrolls the loops over coordinates.
    #[inline(always)]
    pub fn block(&mut self, block: usize, dims: usize) -> Block<'_> {
        let centers = &mut self.centers[block * dims..][..dims];
        Block { centers, radius: &mut self.radii[block], precision: &mut self.precisions[block] }
    }

    /// The x and y of the blocks from `first` on, for a codebook in the plane.
    #[inline(always)]
    pub fn plane_blocks(&mut self, first: usize) -> &mut [[f32x4; 2]] {
        &mut self.centers.as_chunks_mut().0[first..]
    }

    /// argmin |v - w|².
    #[inline(always)]
    pub fn nearest(&mut self, sample: &[f32x4]) -> usize {
        let shortcut = match *sample {
            [x, y] => self.tiles.current.then(|| self.search_tiles::<false>(x, y)),
            _ => self.sift(sample),
        };
        match shortcut {
            Some(winner) => winner,
            None => self.lowest(sample, |_, distance, _| distance),
        }
    }

    /// argmin |v - w|², if the codebook is large enough for a sieve.
    #[inline(always)]
    fn sift(&mut self, sample: &[f32x4]) -> Option<usize> {
        let slot = self.sieve.as_mut()?.search(&self.centers, sample);
        Some(self.unit(slot / LANES, slot % LANES).min(self.lattice.units() - 1))
    }

    #[inline(always)]
    fn search_tiles<const WEIGHED: bool>(&mut self, x: f32x4, y: f32x4) -> usize {
        let units = Units { lattice: self.lattice, centers: &self.centers, precisions: &self.precisions };
        self.tiles.search::<WEIGHED>(units, x, y)
    }

    /// Turns the tiles on, if that pays over `steps` that each change about a `window` of the lattice.
    /// The caller must then [`Self::refit`] what it changes, until [`Self::close_tiles`].
    pub fn open_tiles(&mut self, window: &Window, steps: usize) -> bool {
        let Lattice { rows, cols, .. } = self.lattice;
        let pays = self.tiles.would_pay(window, steps, self.minima.len());
        self.tiles.current = pays && self.dims == 2 && rows >= GROUP;
        if self.tiles.current {
            self.refit(Window { rows: 0..rows, blocks: 0..cols.div_ceil(LANES) });
        }
        self.tiles.current
    }

    pub fn close_tiles(&mut self) {
        self.tiles.current = false;
    }

    #[inline(always)]
    pub fn refit(&mut self, window: Window) {
        let units = Units { lattice: self.lattice, centers: &self.centers, precisions: &self.precisions };
        self.tiles.refit(units, window);
    }

    /// argmin |v - w|² / σ², which is argmax K without the underflow.
    #[inline(always)]
    pub fn most_active(&mut self, sample: &[f32x4]) -> usize {
        match *sample {
            [x, y] if self.tiles.current => self.search_tiles::<true>(x, y),
            _ => self.lowest(sample, |_, distance, precision| distance * precision),
        }
    }

    /// The unit with the lowest `score(block, |v - w|², 1 / σ²)`. The lowest index wins a tie.
    #[inline(always)]
    pub fn lowest(&mut self, sample: &[f32x4], score: impl Fn(usize, f32x4, f32x4) -> f32x4) -> usize {
        let dims = sample.len();
        let (precisions, _) = self.precisions.as_chunks::<GROUP>();
        let mut best = f32x4::splat(f32::INFINITY);
        let groups = self.centers.chunks_exact(GROUP * dims).zip(precisions);
        for (group, ((centers, precisions), minimum)) in groups.zip(&mut self.minima).enumerate() {
            let distances = group_distances(centers, sample);
            let scored = |at: usize| score(group * GROUP + at, distances[at], precisions[at]);
            *minimum = least([scored(0), scored(1), scored(2), scored(3)]);
            best = best.fast_min(*minimum);
        }
        let best = lowest_lane(best);
        // Carrying indices through the loop costs more than scoring the best group again.
        let group = self.minima.iter().position(|minimum| minimum.simd_eq(best).any()).unwrap_or(0);
        let distances = group_distances(&self.centers[group * GROUP * dims..][..GROUP * dims], sample);
        let scored = |at: usize| score(group * GROUP + at, distances[at], precisions[group][at]);
        let first = first_equal([scored(0), scored(1), scored(2), scored(3)], best);
        self.unit(group * GROUP + first / LANES, first % LANES).min(self.lattice.units() - 1)
    }

    pub fn center(&self, unit: usize) -> impl Iterator<Item = f64> {
        let (block, lane) = self.slot(unit);
        self.centers[block * self.dims..][..self.dims]
            .iter()
            .map(move |lanes| f64::from(lanes.as_array()[lane]))
    }

    pub fn centers(&self) -> Matrix {
        let mut centers = Matrix::zeros(self.lattice.units(), self.dims);
        for (unit, center) in centers.iter_mut().enumerate() {
            center.iter_mut().zip(self.center(unit)).for_each(|(target, value)| *target = value);
        }
        centers
    }

    pub fn set_center(&mut self, unit: usize, center: &[f64]) {
        let (block, lane) = self.slot(unit);
        for (lanes, &value) in self.centers[block * self.dims..].iter_mut().zip(center) {
            lanes.as_mut_array()[lane] = value as f32;
        }
    }

    pub fn radius(&self, unit: usize) -> f64 {
        let (block, lane) = self.slot(unit);
        self.radii[block].as_array()[lane].into()
    }

    pub fn radii(&self) -> Vec<f64> {
        (0..self.lattice.units()).map(|unit| self.radius(unit)).collect()
    }

    pub fn set_radii(&mut self, radii: &[f64]) {
        for (unit, &radius) in radii.iter().enumerate() {
            self.set_radius(unit, radius);
        }
    }

    pub fn set_radius(&mut self, unit: usize, radius: f64) {
        let (block, lane) = self.slot(unit);
        let mut radii = self.radii[block];
        radii.as_mut_array()[lane] = radius as f32;
        self.block(block, self.dims).set_radius(radii);
    }

    /// One value per unit, from one value per lane.
    pub fn unpack(&self, blocks: &[f32x4]) -> Vec<f64> {
        let slots = (0..self.lattice.units()).map(|unit| self.slot(unit));
        slots.map(|(block, lane)| blocks[block].as_array()[lane].into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::Shape;
    use crate::numeric::random::{Purpose, Stream};
    use crate::testing::open;

    /// Coordinates from a few tenths, which gives many ties, and sums that depend on their order.
    fn coarse(rows: usize, cols: usize, dims: usize, levels: usize) -> (Codebook, Vec<Vec<f32x4>>) {
        let mut random = Stream::new(1, Purpose::Data);
        let mut value = || (random.below(levels) as f64 - 1.0) / 10.0;
        let centers: Vec<Vec<f64>> = (0..rows * cols).map(|_| (0..dims).map(|_| value()).collect()).collect();
        let mut codebook = Codebook::new(
            Lattice { shape: Shape::Rectangular, rows, cols },
            &Matrix::from_fn(rows * cols, dims, |unit, axis| centers[unit][axis]),
        );
        (0..rows * cols).for_each(|unit| codebook.set_radius(unit, 0.2 + value()));
        (codebook, (0..500).map(|_| (0..dims).map(|_| f32x4::splat(value() as f32)).collect()).collect())
    }

    #[test]
    fn the_sieve_finds_the_winner_of_a_full_search_ties_included() {
        for (rows, cols, dims, levels) in [(12, 12, 32, 2), (9, 13, 37, 3), (1, 150, 100, 3)] {
            let (mut codebook, samples) = coarse(rows, cols, dims, levels);
            for sample in &samples {
                assert_eq!(codebook.sift(sample), Some(codebook.lowest(sample, |_, distance, _| distance)));
            }
        }
    }

    #[test]
    fn the_tiles_give_the_winner_of_a_full_search_ties_included() {
        for (rows, cols, levels) in [(24, 24, 5), (21, 23, 40), (41, 38, 1000), (5, 300, 60)] {
            let (mut codebook, samples) = coarse(rows, cols, 2, levels);
            let winners = |codebook: &mut Codebook| -> Vec<_> {
                samples
                    .iter()
                    .map(|sample| [codebook.nearest(sample), codebook.most_active(sample)])
                    .collect()
            };
            let full = winners(&mut codebook);
            assert!(codebook.open_tiles(&Window { rows: 0..1, blocks: 0..1 }, 500));
            assert_eq!(winners(&mut codebook), full);
        }
    }

    /// Runs of 15 steps are too short for tiles.
    #[test]
    fn training_with_tiles_equals_training_without() {
        for method in ["som", "lde", "lde&rule=printed", "lde&winner=euclidean", "kernel-kohonen"] {
            for lattice in ["rows=24&cols=24", "rows=35&cols=33&lattice=hexagonal"] {
                let preset =
                    format!("algorithm={method}&{lattice}&data=two-classes&steps=30000&width=2&cooling=3");
                let [mut tiled, mut plain] = [open(&preset), open(&preset)];
                (0..30_000).step_by(15).for_each(|step| _ = plain.go_to(step));
                let [tiled, plain] = [tiled.complete().model(), plain.complete().model()];
                assert!(tiled.centers == plain.centers && tiled.radii == plain.radii, "{preset}");
            }
        }
    }

    #[test]
    fn the_first_of_two_equally_near_units_wins_wherever_they_are_stored() {
        let lattice = Lattice { shape: Shape::Rectangular, rows: 5, cols: 7 };
        for (first, second) in [(0, 1), (3, 4), (6, 7), (2, 33), (20, 34)] {
            let mut codebook = Codebook::new(lattice, &Matrix::from_fn(35, 2, |_, _| 9.0));
            codebook.set_center(first, &[0.0, 0.0]);
            codebook.set_center(second, &[2.0, 0.0]);
            assert_eq!(codebook.nearest(&[f32x4::ONE, f32x4::ZERO]), first);
        }
    }
}
