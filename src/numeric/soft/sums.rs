//! The weighted sums that batch methods learn from.

use crate::numeric::matrix::{Matrix, add_scaled, dot};
use crate::numeric::packed::Match;
use crate::numeric::parallel;
use crate::numeric::task::work;
use std::ops::Range;

/// The sufficient statistics of each center. Its row holds ΣP, ΣP |v|² and ΣP v, summed over the points v
/// with their weights P.
pub struct Sums(pub Matrix);

impl Sums {
    pub fn zeros(count: usize, dims: usize) -> Self {
        Self(Matrix::zeros(count, dims + 2))
    }

    /// The sums of `count` units, when each of the `points` counts for its winner alone.
    pub async fn of_winners(count: usize, points: &Matrix, winners: &[Match]) -> Self {
        let mut sums = Self::zeros(count, points.cols());
        let width = sums.0.cols();
        let cost = 2 * points.cols() + 10;
        let add_points = async |units: Range<usize>, rows: &mut [f64]| {
            for (point, winner) in points.iter().zip(winners).filter(|(_, it)| units.contains(&it.index)) {
                add_point(&mut rows[(winner.index - units.start) * width..][..width], point);
                work(cost).await;
            }
        };
        parallel::update_rows(sums.0.values_mut(), width, points.rows() * cost, add_points).await;
        sums
    }

    pub fn add(&mut self, unit: usize, point: &[f64]) {
        add_point(&mut self.0[unit], point);
    }

    /// The total weight ΣP of a unit.
    pub fn mass(&self, unit: usize) -> f64 {
        self.0[unit][0]
    }

    /// The weighted sum ΣP v of a unit's points.
    pub fn moment(&self, unit: usize) -> &[f64] {
        &self.0[unit][2..]
    }

    /// The weighted sum of squares ΣP |v - center|².
    pub fn scatter(&self, unit: usize, center: &[f64]) -> f64 {
        let cross = dot(center, self.moment(unit));
        (self.0[unit][1] - 2.0 * cross + self.mass(unit) * dot(center, center)).max(0.0)
    }

    /// Whether a center has too little weight to learn from.
    pub fn starved(&self, unit: usize) -> bool {
        self.mass(unit) < 1e-12
    }

    /// Moves each center to the weighted mean of its points, unless the center is [`Self::starved`].
    pub fn move_to_means(&self, centers: &mut Matrix) {
        for (unit, center) in centers.iter_mut().enumerate().filter(|(unit, _)| !self.starved(*unit)) {
            center.iter_mut().zip(self.moment(unit)).for_each(|(value, sum)| *value = sum / self.mass(unit));
        }
    }
}

#[inline]
fn add_point(sums: &mut [f64], point: &[f64]) {
    sums[0] += 1.0;
    sums[1] += dot(point, point);
    add_scaled(&mut sums[2..], 1.0, point);
}
