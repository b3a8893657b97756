//! Points in single precision, packed for the rough squared distances of four points to eight at a time.

use super::matrix::Matrix;
use super::simd::LANES;
use super::task::work;
use wide::f32x4;

/// The points in a block.
pub const BLOCK: usize = 2 * LANES;

pub struct Singles {
    count: usize,
    dims: usize,
    /// Indexed by block, then coordinate.
    blocks: Vec<[f32x4; 2]>,
    /// Those of the spare lanes are infinite, which puts them out of reach.
    squared_norms: Vec<[f32x4; 2]>,
}

/// Four points, with each number repeated across the lanes.
pub struct Four {
    coordinates: Vec<[f32x4; LANES]>,
    pub squared_norms: [f32; LANES],
}

impl Singles {
    /// The rows of `points` in this `order`, seen from `origin` and scaled to fit a unit cube.
    pub async fn new(points: &Matrix, order: &[usize], origin: &[f64]) -> Self {
        let dims = points.cols();
        let mut extent = f64::MIN_POSITIVE;
        for point in points.iter() {
            extent = point.iter().zip(origin).fold(extent, |most, (x, origin)| most.max((x - origin).abs()));
            work(4 * dims).await;
        }
        let mut singles = Self { count: order.len(), dims, blocks: Vec::new(), squared_norms: Vec::new() };
        for rows in order.chunks(BLOCK) {
            let mut block = vec![[0.0; BLOCK]; dims];
            let mut squared_norms = [f32::INFINITY; BLOCK];
            for (lane, &row) in rows.iter().enumerate() {
                for ((lanes, x), origin) in block.iter_mut().zip(&points[row]).zip(origin) {
                    lanes[lane] = ((x - origin) / extent) as f32;
                }
                squared_norms[lane] = block.iter().map(|lanes| lanes[lane] * lanes[lane]).sum();
            }
            singles.blocks.extend(block.iter().map(halves));
            singles.squared_norms.push(halves(&squared_norms));
            work(10 * BLOCK * dims).await;
        }
        singles
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn dims(&self) -> usize {
        self.dims
    }

    #[inline]
    pub fn squared_norm(&self, point: usize) -> f32 {
        self.squared_norms[point / BLOCK][point / LANES % 2].as_array()[point % LANES]
    }

    /// The points from `first` on, which is a multiple of four.
    pub fn four(&self, first: usize) -> Four {
        let half = first / LANES % 2;
        let block = &self.blocks[first / BLOCK * self.dims..][..self.dims];
        Four {
            coordinates: block.iter().map(|lanes| lanes[half].to_array().map(f32x4::splat)).collect(),
            squared_norms: self.squared_norms[first / BLOCK][half].to_array(),
        }
    }

    /// From each of the `four` to the points of a block. The eight sums stay in registers.
    #[inline(always)]
    pub fn squared_distances(&self, four: &Four, block: usize) -> [[f32x4; 2]; LANES] {
        let mut dots = [[f32x4::ZERO; 2]; LANES];
        let others = &self.blocks[block * self.dims..][..self.dims];
        for (&[low, high], coordinates) in others.iter().zip(&four.coordinates) {
            for (dot, &x) in dots.iter_mut().zip(coordinates) {
                dot[0] += x * low;
                dot[1] += x * high;
            }
        }
        let [low, high] = self.squared_norms[block];
        for (dot, squared_norm) in dots.iter_mut().zip(four.squared_norms) {
            *dot = [low + squared_norm - dot[0] * 2.0, high + squared_norm - dot[1] * 2.0];
        }
        dots
    }

    /// A point that is truly nearer than one at the rough `square` seems no farther than this. The rounding is
    /// at most ε (|a|² + |b|²) for each of the two, and |b|² ≤ 2 |a|² + 2 |a - b|².
    #[inline]
    pub fn with_margin(&self, squared_norm: f32, square: f32) -> f32 {
        let epsilon = (self.dims + 8) as f32 * f32::EPSILON;
        square + 3.0 * epsilon * (3.0 * squared_norm + 2.0 * square.max(0.0)) + 1e-30
    }
}

fn halves(lanes: &[f32; BLOCK]) -> [f32x4; 2] {
    let (fours, _) = lanes.as_chunks::<LANES>();
    [fours[0].into(), fours[1].into()]
}
