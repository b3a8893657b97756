//! Points in single precision, packed so that the approximate squared distances from four points to eight
//! others are computed at once.

use crate::numeric::matrix::Matrix;
use crate::numeric::simd::LANES;
use crate::numeric::task::work;
use wide::f32x4;

/// The number of points in a block.
pub const BLOCK: usize = 2 * LANES;

pub struct Singles {
    count: usize,
    dims: usize,
    /// The points are centered on this origin, and scaled so that no coordinate exceeds 1 in magnitude.
    origin: Vec<f64>,
    scale: f64,
    /// The coordinates, indexed by block and then by axis.
    blocks: Vec<[f32x4; 2]>,
    /// Unused lanes have an infinite norm, so they never match.
    squared_norms: Vec<[f32x4; 2]>,
}

/// Four query points, with each coordinate repeated in all lanes.
#[derive(Default)]
pub struct Four {
    coordinates: Vec<[f32x4; LANES]>,
    pub squared_norms: [f32; LANES],
}

impl Singles {
    /// Packs the rows of `points` in the given `order`.
    pub async fn new(points: &Matrix, order: &[usize]) -> Self {
        let dims = points.cols();
        let origin = points.column_means();
        let mut extent = 1e-300;
        for point in points.iter() {
            for offset in point.iter().zip(&origin).map(|(x, origin)| (x - origin).abs()) {
                extent = if offset > extent { offset } else { extent };
            }
            work(4 * dims).await;
        }
        let scale = 1.0 / extent;
        let mut singles =
            Self { count: order.len(), dims, origin, scale, blocks: Vec::new(), squared_norms: Vec::new() };
        for rows in order.chunks(BLOCK) {
            let mut block = vec![[0.0; BLOCK]; dims];
            let mut squared_norms = [f32::INFINITY; BLOCK];
            for (lane, &row) in rows.iter().enumerate() {
                block.iter_mut().zip(singles.shrunk(&points[row])).for_each(|(lanes, x)| lanes[lane] = x);
                squared_norms[lane] = block.iter().map(|lanes| lanes[lane] * lanes[lane]).sum();
            }
            singles.blocks.extend(block.iter().map(halves));
            singles.squared_norms.push(halves(&squared_norms));
            work(10 * BLOCK * dims).await;
        }
        singles
    }

    #[inline(always)]
    fn shrunk(&self, point: &[f64]) -> impl Iterator<Item = f32> {
        point.iter().zip(&self.origin).map(|(x, origin)| ((x - origin) * self.scale) as f32)
    }

    /// Loads four query `points` into `four`, centered and scaled like the packed points.
    pub fn load(&self, four: &mut Four, points: [&[f64]; LANES]) {
        four.coordinates.resize(self.dims, [f32x4::ZERO; LANES]);
        for (lane, point) in points.into_iter().enumerate() {
            let mut squared_norm = 0.0;
            for (coordinates, x) in four.coordinates.iter_mut().zip(self.shrunk(point)) {
                coordinates[lane] = f32x4::splat(x);
                squared_norm += x * x;
            }
            four.squared_norms[lane] = squared_norm;
        }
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

    /// Computes the squared distances from each of the `four` to the points of a block. The eight sums stay
    /// in registers.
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

    /// Adds a margin for rounding to the approximate squared distance `square`. Any point that is truly
    /// nearer has an approximate squared distance no larger than the result.
    ///
    /// Each of the two distances has a rounding error of at most ε (|a|² + |b|²), and
    /// |b|² ≤ 2 |a|² + 2 |a - b|².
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
