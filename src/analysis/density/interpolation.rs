//! Approximates a mixture of many kernels in the plane at its own centers, with a bound on the error.
//!
//! Summing every kernel at every center takes quadratic time. But a sum of Gaussians is smooth on the scale of its
//! smallest radius, so it can be evaluated on a grid and interpolated from there. Kernels are sorted into bands of
//! similar radius, and each band gets a grid of its own.

use super::grid::Grid;
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::mixture::Mixture;
use crate::numeric::order::ascending;
use crate::numeric::simd::long_dot;
use crate::numeric::task::{report, work};
use std::f64::consts::TAU;

/// The polynomial that interpolates along each axis goes through this many grid points.
const NODES: usize = 28;
const CELLS_PER_RADIUS: f64 = 4.0;
/// A kernel is evaluated out to this many radii, where it has fallen to 7e-13 of its peak.
const REACH: f64 = 7.5;
/// The most that one kernel adds to the error, as a share of its peak. By Cramér's inequality, the nth derivative of a
/// Gaussian is at most 1.09 √n! / σⁿ times its peak. Lagrange's remainder is then below 5e-12 along one axis, and three
/// times that in the plane. The rest allows for the reach and for rounding.
const ERROR_PER_PEAK: f64 = 5e-11;
/// A band that would need a larger grid, or has fewer kernels, is summed directly.
const LONGEST_SIDE: f64 = 1500.0;
const FEWEST_KERNELS: usize = 200;

pub struct Interpolated {
    pub densities: Vec<f64>,
    /// The most that interpolation has changed any of the densities.
    pub error: f64,
}

/// The mixture must have two dimensions.
pub async fn at_centers(mixture: &Mixture) -> Interpolated {
    let [(left, right), (bottom, top)] = [0, 1].map(|axis| mixture.centers.column_range(axis));
    let extent = (right - left).max(top - bottom);
    // The grids start at the origin, so that their positions are not rounded to the size of a far offset.
    let mut shifted = mixture.clone();
    shifted.centers.iter_mut().for_each(|center| add_scaled(center, -1.0, &[left, bottom]));

    let mut total = Interpolated { densities: vec![0.0; mixture.radii.len()], error: 0.0 };
    let by_radius = ascending(&mixture.radii);
    let mut rest = &by_radius[..];
    while let Some(&narrowest) = rest.first() {
        let radius = mixture.radii[narrowest];
        let count = rest.partition_point(|&kernel| mixture.radii[kernel] < 2.0 * radius).max(1);
        let band = &rest[..count];
        let cell = radius / CELLS_PER_RADIUS;
        let side = (extent / cell).ceil() + (NODES + 2) as f64;
        if side <= LONGEST_SIDE && count >= FEWEST_KERNELS {
            let margin = cell * (NODES / 2 + 1) as f64;
            let grid = Grid { bounds: [[-margin, side * cell - margin]; 2], side: side as usize };
            total.add_from_grid(&shifted.select(band), &grid, &shifted.centers).await;
        } else {
            let logs = mixture.select(band).log_densities(&mixture.centers).await;
            total.densities.iter_mut().zip(logs).for_each(|(density, log)| *density += libm::exp(log));
        }
        rest = &rest[count..];
    }
    total
}

impl Interpolated {
    async fn add_from_grid(&mut self, band: &Mixture, grid: &Grid, points: &Matrix) {
        let values = band.on_grid_out_to(grid, REACH).await;
        for (done, (density, point)) in self.densities.iter_mut().zip(points.iter()).enumerate() {
            let (left, across) = lagrange_weights(grid, 0, point[0]);
            let (bottom, up) = lagrange_weights(grid, 1, point[1]);
            for (row, weight) in (bottom..).zip(up) {
                *density += weight * long_dot(&values[row * grid.side + left..][..NODES], &across);
            }
            report("Estimating the density", done, points.rows());
            work(3 * NODES * NODES).await;
        }
        for (radius, weight) in band.radii.iter().zip(&band.weights) {
            self.error += ERROR_PER_PEAK * weight / (TAU * radius * radius);
        }
    }
}

/// Returns the first of the grid points around `x`, and the weight of each in the polynomial's value at `x`. This is
/// the barycentric formula, in which evenly spaced points have the coefficients (-1)ⁱ C(n - 1, i).
fn lagrange_weights(grid: &Grid, axis: usize, x: f64) -> (usize, [f64; NODES]) {
    let place = (x - grid.bounds[axis][0]) / grid.cell(axis) - 0.5;
    let first = (place as usize + 1).saturating_sub(NODES / 2);
    let mut weights = [0.0; NODES];
    let mut coefficient = 1.0;
    for (node, weight) in weights.iter_mut().enumerate() {
        let gap = place - (first + node) as f64;
        // If `x` is a grid point, that point gets all the weight.
        *weight = coefficient / if gap == 0.0 { 1e-100 } else { gap };
        coefficient *= -((NODES - 1 - node) as f64) / (node + 1) as f64;
    }
    let sum: f64 = weights.iter().sum();
    (first, weights.map(|weight| weight / sum))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::geometric;
    use crate::numeric::matrix::squared_distance;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;

    #[test]
    fn the_densities_are_within_their_bound_of_a_plain_sum() {
        let mut random = Stream::new(1, Purpose::Data);
        // With a spread of 0, all kernels err in the same direction.
        for (spread, narrowest, widest) in
            [(1.0, 0.02, 0.1), (1.0, 0.5, 0.5), (0.0, 0.1, 0.1), (1e-4, 1e-5, 1e-5)]
        {
            let centers = Matrix::from_fn(700, 2, |_, _| 30.0 + spread * random.uniform());
            let radii = (0..700).map(|_| geometric(narrowest, widest, random.uniform())).collect();
            let mixture = Mixture::even(centers, radii);
            let Interpolated { densities, error } = finish(at_centers(&mixture));
            for (point, density) in mixture.centers.iter().zip(densities).step_by(7) {
                let term = |(center, radius): (&[f64], &f64)| {
                    let variance = radius * radius;
                    libm::exp(-0.5 * squared_distance(point, center) / variance) / (700.0 * TAU * variance)
                };
                let plain: f64 = mixture.centers.iter().zip(&mixture.radii).map(term).sum();
                assert!((density - plain).abs() < error && error < 1e-7 * plain, "{density} against {plain}");
            }
        }
    }
}
