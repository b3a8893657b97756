//! A mixture of isotropic Gaussians, each of which integrates to 1.

use crate::numeric::matrix::Matrix;
use crate::numeric::mean;
use crate::numeric::soft::Soft;
use std::f64::consts::TAU;

#[derive(Clone)]
pub struct Mixture {
    pub centers: Matrix,
    pub radii: Vec<f64>,
    /// The mixing weights, which sum to 1.
    pub weights: Vec<f64>,
}

impl Mixture {
    /// A mixture with equal weights, as in Van Hulle (2002).
    pub fn even(centers: Matrix, radii: Vec<f64>) -> Self {
        Self { weights: vec![1.0 / radii.len() as f64; radii.len()], centers, radii }
    }

    /// The given components with their weights, which then sum to less than 1.
    pub fn select(&self, components: &[usize]) -> Self {
        let pick = |values: &[f64]| components.iter().map(|&at| values[at]).collect();
        Self {
            centers: self.centers.select(components),
            radii: pick(&self.radii),
            weights: pick(&self.weights),
        }
    }

    /// Scores the components by their log densities, because σ^-d overflows in many dimensions.
    fn soft(&self) -> Soft {
        let dims = self.centers.cols() as f64;
        let sharpness: Vec<_> = self.radii.iter().map(|radius| 0.5 / (radius * radius)).collect();
        let log_peak = |(radius, &weight)| libm::log(weight) - 0.5 * dims * libm::log(TAU * radius * radius);
        let offsets: Vec<_> = self.radii.iter().zip(&self.weights).map(log_peak).collect();
        Soft::new(&self.centers, &sharpness, &offsets)
    }

    pub async fn log_densities(&self, points: &Matrix) -> Vec<f64> {
        self.soft().for_each_point("Estimating the density", points, Soft::log_total).await
    }

    /// The mean log-likelihood per point.
    pub async fn log_likelihood(&self, points: &Matrix) -> f64 {
        mean(&self.log_densities(points).await)
    }

    /// Runs one round of expectation-maximization on the weights. If `radius_floor` is given, the radii are
    /// fitted too, and kept above that floor.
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
