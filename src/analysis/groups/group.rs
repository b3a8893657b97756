//! Some rows, and the sums that joining them with others takes.

use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::task::work;

#[derive(Clone, Default)]
pub struct Group {
    pub rows: Vec<usize>,
    pub mean: Vec<f64>,
    /// For each column, the sum of squared deviations from the mean.
    pub scatter: Vec<f64>,
    /// The most links across any border that was joined within it.
    pub inner_links: f64,
}

impl Group {
    pub async fn of(points: &Matrix, rows: Vec<usize>) -> Self {
        let mut mean = vec![0.0; points.cols()];
        for &row in &rows {
            add_scaled(&mut mean, 1.0 / rows.len() as f64, &points[row]);
            work(2 * mean.len()).await;
        }
        let mut scatter = vec![0.0; points.cols()];
        for &row in &rows {
            for ((sum, value), mean) in scatter.iter_mut().zip(&points[row]).zip(&mean) {
                *sum += (value - mean) * (value - mean);
            }
            work(3 * mean.len()).await;
        }
        Self { rows, mean, scatter, inner_links: 0.0 }
    }

    pub fn size(&self) -> f64 {
        self.rows.len() as f64
    }

    /// Takes in `other`, with which it has that many `links`.
    pub fn join(&mut self, other: Self, links: f64) {
        let share = other.size() / (self.size() + other.size());
        for column in 0..self.mean.len() {
            let gap = other.mean[column] - self.mean[column];
            self.scatter[column] += other.scatter[column] + self.size() * share * gap * gap;
            self.mean[column] += share * gap;
        }
        self.inner_links = self.inner_links.max(other.inner_links).max(links);
        self.rows.extend(other.rows);
    }
}
