//! Points in single precision, one after another, for the approximate squared distances between any two sets of them.

use super::shrinking::Shrinking;
use crate::numeric::matrix::Matrix;
use crate::numeric::simd::{LANES, lane_sum32};
use crate::numeric::task::work;
use wide::f32x4;

pub struct Rows {
    /// The number of SIMD blocks in a row. The last block is padded with zeros.
    width: usize,
    blocks: Vec<f32x4>,
    pub squared_norms: Vec<f32>,
}

impl Rows {
    /// Converts the `chosen` rows of `points`.
    pub async fn new(points: &Matrix, chosen: &[usize], shrinking: &Shrinking) -> Self {
        let width = points.cols().div_ceil(LANES);
        let mut blocks = vec![f32x4::ZERO; chosen.len() * width];
        let mut squared_norms = Vec::with_capacity(chosen.len());
        for (row, &point) in blocks.chunks_exact_mut(width).zip(chosen) {
            let coordinates: &mut [f32] = wide::bytemuck::cast_slice_mut(row);
            coordinates.iter_mut().zip(shrinking.apply(&points[point])).for_each(|(to, x)| *to = x);
            squared_norms.push(lane_sum32(row.iter().fold(f32x4::ZERO, |sum, &x| sum + x * x)));
            work(8 * points.cols() + 20).await;
        }
        Self { width, blocks, squared_norms }
    }

    pub fn count(&self) -> usize {
        self.squared_norms.len()
    }

    /// The number of operations that one distance takes.
    pub fn cost(&self) -> usize {
        self.width + 2
    }

    /// Prepares up to `N` of the rows for [`squared_distances`]. The last row fills any spare places, with a norm
    /// that makes its distances there NaN.
    #[inline(always)]
    pub fn some<const N: usize>(&self, rows: &[usize]) -> Selected<'_, N> {
        let mut selected = Selected { rows: [&[]; N], squared_norms: [f32::NAN; N] };
        for at in 0..N {
            let row = rows[at.min(rows.len() - 1)];
            selected.rows[at] = &self.blocks[row * self.width..][..self.width];
            if at < rows.len() {
                selected.squared_norms[at] = self.squared_norms[row];
            }
        }
        selected
    }

    /// For each of the rows `from`, the squared distances to all rows of `other`.
    pub async fn squared_distances_to(&self, from: &[usize], other: &Self) -> Vec<Vec<f32>> {
        let mut squares = vec![Vec::with_capacity(other.count() + LANES); from.len().next_multiple_of(2)];
        let pairs: Vec<Selected<2>> = from.chunks(2).map(|two| self.some(two)).collect();
        let all: Vec<usize> = (0..other.count()).collect();
        for four in all.chunks(LANES).map(|four| other.some(four)) {
            for (two, squares) in pairs.iter().zip(squares.as_chunks_mut::<2>().0) {
                let [first, second] = squared_distances(two, &four);
                squares[0].extend(first.to_array());
                squares[1].extend(second.to_array());
            }
            work(LANES * from.len() * self.cost()).await;
        }
        squares.truncate(from.len());
        squares.iter_mut().for_each(|row| row.truncate(other.count()));
        squares
    }
}

pub struct Selected<'a, const N: usize> {
    rows: [&'a [f32x4]; N],
    squared_norms: [f32; N],
}

/// Computes |a|² + |b|² - 2 a·b from each of `two` points to each of `four`. The eight sums stay in registers.
#[inline(always)]
pub fn squared_distances(two: &Selected<2>, four: &Selected<LANES>) -> [f32x4; 2] {
    let width = two.rows[0].len();
    let [a, b] = [two.rows[0], &two.rows[1][..width]];
    let others =
        [&four.rows[0][..width], &four.rows[1][..width], &four.rows[2][..width], &four.rows[3][..width]];
    let mut dots = [[f32x4::ZERO; LANES]; 2];
    for block in 0..width {
        for (lane, other) in others.iter().enumerate() {
            dots[0][lane] += a[block] * other[block];
            dots[1][lane] += b[block] * other[block];
        }
    }
    let squares = |at: usize| {
        let [p, q, r, s] = f32x4::transpose(dots[at]);
        f32x4::from(four.squared_norms) + two.squared_norms[at] - ((p + q) + (r + s)) * 2.0
    };
    [squares(0), squares(1)]
}
