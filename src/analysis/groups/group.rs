//! A group of rows, with the statistics that are needed to join it with other groups.

use super::sample::{Border, Sample};
use crate::numeric::matrix::add_scaled;
use crate::numeric::task::work;

#[derive(Clone, Default)]
pub struct Group {
    pub rows: Vec<usize>,
    pub mean: Vec<f64>,
    /// For each column, the sum of squared deviations from the mean.
    pub scatter: Vec<f64>,
    /// The largest number of links across any border that was joined to form this group.
    pub inner_links: f64,
    /// The sum of the rows' log radii.
    log_radii: f64,
}

impl Group {
    pub async fn of(sample: &Sample, rows: Vec<usize>) -> Self {
        let points = &sample.points;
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
        let log_radii = rows.iter().map(|&row| sample.log_radii[row]).sum();
        Self { rows, mean, scatter, inner_links: 0.0, log_radii }
    }

    pub fn size(&self) -> f64 {
        self.rows.len() as f64
    }

    /// Absorbs `other`. `links` is the number of links between the two groups.
    pub fn join(&mut self, other: &Self, links: f64) {
        let share = other.size() / (self.size() + other.size());
        for column in 0..self.mean.len() {
            let gap = other.mean[column] - self.mean[column];
            self.scatter[column] += other.scatter[column] + self.size() * share * gap * gap;
            self.mean[column] += share * gap;
        }
        self.inner_links = self.inner_links.max(other.inner_links).max(links);
        self.log_radii += other.log_radii;
        self.rows.extend(&other.rows);
    }
}

/// How two groups meet, compared with how they are inside.
#[derive(Clone, Copy)]
pub struct Contact {
    pub links: f64,
    /// The links across the busiest border inside each group, whichever is fewer.
    pub inner_links: f64,
    /// How much farther apart the rows lie on the border than in the sparser group, as the logarithm of a
    /// ratio of distances. It is infinite if there are no links.
    pub thinning: f64,
}

impl Contact {
    pub fn between(a: &Group, b: &Group, border: Border) -> Self {
        let inside = (a.log_radii / a.size()).max(b.log_radii / b.size());
        let on_border = if border.links > 0.0 { border.log_radii / border.links } else { f64::INFINITY };
        Self {
            links: border.links,
            inner_links: a.inner_links.min(b.inner_links),
            thinning: on_border - inside,
        }
    }
}
