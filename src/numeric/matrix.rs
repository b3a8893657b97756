//! A dense row-major matrix, mostly used as a list of points.

use super::random::{Purpose, Stream};
use super::task::work;
use std::ops::{Index, IndexMut};
use wide::f64x4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    cols: usize,
    values: Vec<f64>,
}

impl Matrix {
    pub fn zeros(rows: usize, cols: usize) -> Self {
        Self { rows, cols, values: vec![0.0; rows * cols] }
    }

    pub fn from_values(cols: usize, values: Vec<f64>) -> Self {
        Self { rows: values.len() / cols.max(1), cols, values }
    }

    pub fn from_fn(rows: usize, cols: usize, mut entry: impl FnMut(usize, usize) -> f64) -> Self {
        Self { rows, cols, values: (0..rows * cols).map(|at| entry(at / cols, at % cols)).collect() }
    }

    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Self {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        Self::from_fn(rows.len(), cols, |row, col| rows[row].as_ref()[col])
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    /// Iterates over the rows.
    #[inline]
    pub fn iter(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.cols.max(1))
    }

    #[inline]
    pub fn iter_mut(&mut self) -> std::slice::ChunksExactMut<'_, f64> {
        self.values.chunks_exact_mut(self.cols.max(1))
    }

    /// Copies the given rows into a new matrix, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut values = Vec::with_capacity(rows.len() * self.cols);
        rows.iter().for_each(|&row| values.extend_from_slice(&self[row]));
        Self { rows: rows.len(), cols: self.cols, values }
    }

    /// Copies the given rows of a square matrix, and the same columns.
    pub fn select_square(&self, kept: &[usize]) -> Self {
        Self::from_fn(kept.len(), kept.len(), |row, col| self[kept[row]][kept[col]])
    }

    /// Returns a sample of at most `most` rows, spread evenly over the matrix.
    pub fn thinned(&self, most: usize) -> Self {
        self.select(&spread_over(self.rows, most))
    }

    /// Returns the minimum and the maximum of a column.
    pub fn column_range(&self, col: usize) -> (f64, f64) {
        let widen = |(low, high): (f64, f64), row: &[f64]| (low.min(row[col]), high.max(row[col]));
        self.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
    }

    /// The values of a column in ascending order, without the missing ones.
    pub async fn sorted_column(&self, col: usize) -> Vec<f64> {
        let mut sorted: Vec<_> = self.iter().map(|row| row[col]).filter(|value| !value.is_nan()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        work(100 * sorted.len()).await;
        sorted
    }

    pub fn column_means(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.cols];
        self.iter().for_each(|row| add_scaled(&mut sums, 1.0, row));
        sums.iter().map(|sum| sum / self.rows as f64).collect()
    }
}

impl Index<usize> for Matrix {
    type Output = [f64];

    #[inline]
    fn index(&self, row: usize) -> &[f64] {
        &self.values[row * self.cols..][..self.cols]
    }
}

impl IndexMut<usize> for Matrix {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.cols..][..self.cols]
    }
}

/// Takes a stratified sample of at most `most` indices below `count`: one index from each of that many equal
/// intervals. The position within an interval is random, because a fixed stride can match a cycle in the
/// data. If a table cycles through five sites, every tenth row comes from the same site.
pub fn spread_over(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most) as u64;
    let start = |at: u64| at * count as u64 / taken;
    let mut places = Stream::new(0, Purpose::Measurement);
    (0..taken).map(|at| start(at) as usize + places.below((start(at + 1) - start(at)) as usize)).collect()
}

#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline]
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// `target += factor * source`.
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    let length = target.len().min(source.len());
    let (target_fours, target_rest) = target[..length].as_chunks_mut::<4>();
    let (source_fours, source_rest) = source[..length].as_chunks::<4>();
    for (target, &source) in target_fours.iter_mut().zip(source_fours) {
        *target = (f64x4::from(*target) + f64x4::from(source) * factor).to_array();
    }
    target_rest.iter_mut().zip(source_rest).for_each(|(target, source)| *target += factor * source);
}

#[cfg(test)]
mod tests {
    use super::spread_over;

    #[test]
    fn a_sample_of_rows_sees_every_phase_of_a_cycle() {
        let rows = spread_over(100_000, 10_000);
        assert!(rows.iter().enumerate().all(|(at, row)| row / 10 == at));
        for phase in 0..5 {
            let share = rows.iter().filter(|&row| row % 5 == phase).count() as f64 / 1e4;
            assert!((share - 0.2).abs() < 0.02, "{share}");
        }
        assert_eq!(spread_over(4, 9), [0, 1, 2, 3]);
    }
}
