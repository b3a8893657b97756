//! Measures how the density of units on a line depends on the true density p. Theory predicts a density
//! proportional to p^α, where α is the magnification exponent.

use crate::map::TrainedMap;
use crate::model::Measure;
use crate::numeric::mean;

const FEWEST_GAPS: usize = 3;

/// The vectors hold one value for each gap between two units, from left to right.
pub struct Magnification {
    pub places: Vec<f64>,
    pub unit_densities: Vec<f64>,
    pub true_densities: Vec<f64>,
    /// The fitted unit density is `factor` × p^`exponent`.
    pub exponent: f64,
    pub factor: f64,
}

pub fn magnification(TrainedMap { data, model, .. }: &TrainedMap) -> Option<Magnification> {
    let distribution = data.distribution().filter(|_| data.dims() == 1)?;
    let mut centers = model.centers.as_ref()?.values().to_vec();
    centers.sort_unstable_by(f64::total_cmp);
    centers.dedup();
    let gaps = centers.len().checked_sub(1).filter(|&gaps| gaps >= FEWEST_GAPS)?;
    let places: Vec<f64> = centers.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect();
    let unit_densities: Vec<f64> =
        centers.windows(2).map(|pair| 1.0 / (centers.len() as f64 * (pair[1] - pair[0]))).collect();
    let true_densities: Vec<f64> =
        places.iter().map(|&x| distribution.line_density(x)).collect::<Option<_>>()?;
    // The ends of a chain are pulled inward, so the fit uses only the middle two thirds.
    let logs = |values: &[f64]| {
        values[gaps / 6..gaps - gaps / 6].iter().map(|&it| libm::log(it)).collect::<Vec<_>>()
    };
    let (exponent, intercept) = least_squares(&logs(&true_densities), &logs(&unit_densities));
    let factor = libm::exp(intercept);
    exponent.is_finite().then_some(Magnification { places, unit_densities, true_densities, exponent, factor })
}

/// Fits a line, and returns its slope and intercept.
fn least_squares(xs: &[f64], ys: &[f64]) -> (f64, f64) {
    let [mean_x, mean_y] = [xs, ys].map(mean);
    let covariance: f64 = xs.iter().zip(ys).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum();
    let variance: f64 = xs.iter().map(|x| (x - mean_x) * (x - mean_x)).sum();
    let slope = covariance / variance;
    (slope, mean_y - slope * mean_x)
}

pub fn measure(map: &TrainedMap) -> Option<Measure> {
    Some(Measure::new("magnification", "Exponent α", magnification(map)?.exponent))
}
