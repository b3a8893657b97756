//! A group of rows, with the statistics that are needed to join it with other groups.

use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::task::work;

#[derive(Clone, Default)]
pub struct Group {
    pub rows: Vec<usize>,
    pub mean: Vec<f64>,
    /// For each column, the sum of squared deviations from the mean.
    pub scatter: Vec<f64>,
    /// The largest number of links across any border that was joined to form this group.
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

    /// Absorbs `other`. `links` is the number of links between the two groups.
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
