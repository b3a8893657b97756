//! Brings points into the range of single precision, and bounds the rounding errors of their distances there.

use crate::numeric::matrix::Matrix;
use crate::numeric::order::higher;
use crate::numeric::task::work;

/// Centers points on their mean, and scales them so that no coordinate exceeds 1 in magnitude.
pub struct Shrinking {
    origin: Vec<f64>,
    scale: f64,
}

impl Shrinking {
    pub async fn of(points: &Matrix) -> Self {
        let origin = points.column_means();
        let mut extent = 1e-300;
        for point in points.iter() {
            extent = point.iter().zip(&origin).map(|(x, origin)| (x - origin).abs()).fold(extent, higher);
            work(4 * point.len()).await;
        }
        Self { origin, scale: 1.0 / extent }
    }

    #[inline(always)]
    pub fn apply(&self, point: &[f64]) -> impl Iterator<Item = f32> {
        point.iter().zip(&self.origin).map(|(x, origin)| ((x - origin) * self.scale) as f32)
    }
}

/// Adds a margin for rounding to a `square`, which is |a|² + |b|² - 2 a·b in single precision. Any point that is
/// truly nearer to a than b is has an approximate squared distance no larger than the result.
///
/// Each of the two distances has a rounding error of at most ε (|a|² + |b|²), and |b|² ≤ 2 |a|² + 2 |a - b|².
#[inline]
pub fn with_margin(square: f32, squared_norm: f32, dims: usize) -> f32 {
    let epsilon = (dims + 8) as f32 * f32::EPSILON;
    square + 3.0 * epsilon * (3.0 * squared_norm + 2.0 * square.max(0.0)) + 1e-30
}
