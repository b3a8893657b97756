//! The centers and radii of an online lattice, stored in f32. A block holds four units, one in each SIMD
//! lane.
//!
//! Each lattice row is padded to whole blocks. The unused lanes lie far from the data, so they never win, and
//! [`super::neighborhood::Neighborhood`] gives them no weight.

mod chunks;
mod sieve;
mod tiles;

use super::Lattice;
use super::neighborhood::Window;
use crate::numeric::matrix::Matrix;
use crate::numeric::simd::LANES;
use chunks::{CHUNK, FAR, Units, chunk_distances, first_equal, least, lowest_lane};
use sieve::Sieve;
use tiles::Tiles;
use wide::f32x4;

#[derive(Clone)]
pub struct Codebook {
    pub lattice: Lattice,
    dims: usize,
    /// The centers, indexed by block and then by axis.
    centers: Vec<f32x4>,
    radii: Vec<f32x4>,
    /// The precision 1 / σ² of each unit.
    precisions: Vec<f32x4>,
    /// The lowest scores of each chunk of 16 units in the last search.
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
    /// The squared distances |v - w|² from the sample to the four centers.
    #[inline(always)]
    pub fn squared_distance(&self, sample: &[f32x4]) -> f32x4 {
        squared_distance(self.centers, sample)
    }

    /// Moves the centers toward the sample: w += gain · (v - w).
    #[inline(always)]
    pub fn move_toward(&mut self, sample: &[f32x4], gain: f32x4) {
        // Each iteration handles four coordinates. Otherwise the loop overhead would outweigh the arithmetic.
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

    /// The precision 1 / σ² of each unit.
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
        let blocks = (lattice.rows * lattice.cols.div_ceil(LANES)).next_multiple_of(CHUNK);
        let mut codebook = Self {
            lattice,
            dims,
            centers: (0..blocks * dims)
                .map(|at| f32x4::splat(if at % dims == 0 { FAR } else { 0.0 }))
                .collect(),
            radii: vec![f32x4::ONE; blocks],
            precisions: vec![f32x4::ONE; blocks],
            minima: vec![f32x4::ZERO; blocks / CHUNK],
            tiles: Tiles::new(lattice),
            sieve: Sieve::new(dims, blocks / CHUNK),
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

    /// The unit in a block and lane. The lane must not be padding.
    #[inline(always)]
    pub fn unit(&self, block: usize, lane: usize) -> usize {
        let per_row = self.lattice.cols.div_ceil(LANES);
        block / per_row * self.lattice.cols + block % per_row * LANES + lane
    }

    /// `dims` is an argument so that the compiler can unroll the loops over coordinates when it is a
    /// constant.
    #[inline(always)]
    pub fn block(&mut self, block: usize, dims: usize) -> Block<'_> {
        let centers = &mut self.centers[block * dims..][..dims];
        Block { centers, radius: &mut self.radii[block], precision: &mut self.precisions[block] }
    }

    /// The x and y coordinates of the blocks from `first` on. The codebook must be two-dimensional.
    #[inline(always)]
    pub fn plane_blocks(&mut self, first: usize) -> &mut [[f32x4; 2]] {
        &mut self.centers.as_chunks_mut().0[first..]
    }

    /// Returns the unit nearest to the sample: argmin |v - w|².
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

    /// Finds the nearest unit with the [`Sieve`], or returns `None` if the codebook is too small to have one.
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

    /// Turns on the search by [`Tiles`] if it would save time over `steps` steps that each change about one
    /// `window` of the lattice. Returns whether it is on. If so, the caller must [`Self::refit`] every window
    /// that it changes, until it calls [`Self::close_tiles`].
    pub fn open_tiles(&mut self, window: &Window, steps: usize) -> bool {
        let Lattice { rows, cols, .. } = self.lattice;
        let pays = self.tiles.would_pay(window, steps, self.minima.len());
        self.tiles.current = pays && self.dims == 2 && rows >= CHUNK;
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

    /// Returns the unit with the most active kernel K. It takes argmin |v - w|² / σ², which equals argmax K
    /// but cannot underflow.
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
        let (precisions, _) = self.precisions.as_chunks::<CHUNK>();
        let mut best = f32x4::splat(f32::INFINITY);
        let chunks = self.centers.chunks_exact(CHUNK * dims).zip(precisions);
        for (chunk, ((centers, precisions), minimum)) in chunks.zip(&mut self.minima).enumerate() {
            let distances = chunk_distances(centers, sample);
            let scored = |at: usize| score(chunk * CHUNK + at, distances[at], precisions[at]);
            *minimum = least([scored(0), scored(1), scored(2), scored(3)]);
            best = best.fast_min(*minimum);
        }
        let best = lowest_lane(best);
        // Scoring the best chunk again is cheaper than tracking indices in the loop above.
        let chunk = self.minima.iter().position(|minimum| minimum.simd_eq(best).any()).unwrap_or(0);
        let distances = chunk_distances(&self.centers[chunk * CHUNK * dims..][..CHUNK * dims], sample);
        let scored = |at: usize| score(chunk * CHUNK + at, distances[at], precisions[chunk][at]);
        let first = first_equal([scored(0), scored(1), scored(2), scored(3)], best);
        self.unit(chunk * CHUNK + first / LANES, first % LANES).min(self.lattice.units() - 1)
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

    /// Turns values that are packed in blocks into one value per unit, without the padding.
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

    /// Draws coordinates from a few multiples of 0.1. This gives many ties, and sums whose rounding depends
    /// on their order.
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

    /// Advancing 15 steps at a time keeps the tiles off, because they need at least 16.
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
