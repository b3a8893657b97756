//! A mixture of round Gaussians, each of unit volume.

use crate::numeric::matrix::Matrix;
use crate::numeric::mean;
use crate::numeric::soft::Soft;
use crate::numeric::task::{report, work};
use std::f64::consts::TAU;

#[derive(Clone)]
pub struct Mixture {
    pub centers: Matrix,
    pub radii: Vec<f64>,
    /// They sum to 1.
    pub weights: Vec<f64>,
}

impl Mixture {
    /// With equal weights, as in the paper.
    pub fn even(centers: Matrix, radii: Vec<f64>) -> Self {
        Self { weights: vec![1.0 / radii.len() as f64; radii.len()], centers, radii }
    }

    /// In logarithms, because σ^-d overflows in many dimensions.
    fn soft(&self) -> Soft {
        let dims = self.centers.cols() as f64;
        let sharpness: Vec<_> = self.radii.iter().map(|radius| 0.5 / (radius * radius)).collect();
        let log_peak = |(radius, &weight)| libm::log(weight) - 0.5 * dims * libm::log(TAU * radius * radius);
        let offsets: Vec<_> = self.radii.iter().zip(&self.weights).map(log_peak).collect();
        Soft::new(&self.centers, &sharpness, &offsets)
    }

    pub async fn log_densities(&self, points: &Matrix) -> Vec<f64> {
        let mut soft = self.soft();
        let mut logs = Vec::with_capacity(points.rows());
        for point in points.iter() {
            logs.push(soft.log_total(point));
            report("Estimating the density", logs.len(), points.rows());
            work(soft.cost()).await;
        }
        logs
    }

    /// Per point.
    pub async fn log_likelihood(&self, points: &Matrix) -> f64 {
        mean(&self.log_densities(points).await)
    }

    /// One round of expectation-maximization. With a `radius_floor`, it fits the radii too.
    pub async fn refit(&mut self, points: &Matrix, radius_floor: Option<f64>) {
        let (sums, _) = self.soft().share_out(points).await;
        for (unit, center) in self.centers.iter().enumerate() {
            // A weight of exactly 0 would have no logarithm.
            self.weights[unit] = sums.mass(unit).max(1e-12) / points.rows() as f64;
            if let Some(floor) = radius_floor.filter(|_| !sums.starved(unit)) {
                let variance = sums.scatter(unit, center) / (center.len() as f64 * sums.mass(unit));
                self.radii[unit] = variance.sqrt().max(floor);
            }
        }
    }
}
