//! Evaluates densities on a grid in the plane, and measures the error of an estimate on that grid.

use crate::data::Dataset;
use crate::numeric::matrix::add_scaled;
use crate::numeric::mixture::Mixture;
use crate::numeric::simd::{LANES, exp64};
use crate::numeric::task::work;
use std::f64::consts::TAU;
use wide::f64x4;

/// The side of the grid that errors are measured on. The error of a peaked density grows with the grid's
/// resolution. At this size, our errors match three rows of Table 1 in Van Hulle (2002).
const ERROR_SIDE: usize = 80;
/// A kernel is evaluated out to this many radii along each axis, where it has fallen to 4e-6 of its peak.
const REACH: f64 = 5.0;

/// A grid of `side` × `side` cells. Values are taken at their midpoints, row by row from the bottom.
pub struct Grid {
    pub bounds: [[f64; 2]; 2],
    pub side: usize,
}

impl Grid {
    pub fn cell(&self, axis: usize) -> f64 {
        (self.bounds[axis][1] - self.bounds[axis][0]) / self.side as f64
    }

    fn midpoint(&self, axis: usize, at: usize) -> f64 {
        self.bounds[axis][0] + (at as f64 + 0.5) * self.cell(axis)
    }

    /// Fills `values` with a Gaussian along one axis, and returns the index of the first cell that it covers.
    fn profile(&self, axis: usize, center: f64, radius: f64, reach: f64, values: &mut Vec<f64>) -> usize {
        let cell_at = |x: f64| (((x - self.bounds[axis][0]) / self.cell(axis) + 0.5) as usize).min(self.side);
        let first = cell_at(center - reach * radius);
        let end = cell_at(center + reach * radius);
        let offsets = f64x4::from([0.0, 1.0, 2.0, 3.0]) * self.cell(axis);
        let sharpness = 0.5 / (radius * radius);
        values.clear();
        for at in (first..end).step_by(LANES) {
            let distance = offsets + (self.midpoint(axis, at) - center);
            values.extend(exp64(-sharpness * distance * distance).to_array());
        }
        values.truncate(end - first);
        first
    }
}

impl Mixture {
    /// Evaluates a two-dimensional mixture on the grid. Each isotropic Gaussian is computed as the product of
    /// one Gaussian along each axis.
    pub async fn on_grid(&self, grid: &Grid) -> Vec<f64> {
        self.on_grid_out_to(grid, REACH).await
    }

    /// Like [`Self::on_grid`], with each kernel evaluated out to `reach` radii along each axis.
    pub async fn on_grid_out_to(&self, grid: &Grid, reach: f64) -> Vec<f64> {
        let mut values = vec![0.0; grid.side * grid.side];
        let mut across = Vec::new();
        let mut up = Vec::new();
        for ((center, &radius), weight) in self.centers.iter().zip(&self.radii).zip(&self.weights) {
            let left = grid.profile(0, center[0], radius, reach, &mut across);
            let bottom = grid.profile(1, center.get(1).copied().unwrap_or(0.0), radius, reach, &mut up);
            let peak = weight / (TAU * radius * radius);
            for (row, height) in values.chunks_exact_mut(grid.side).skip(bottom).zip(&up) {
                add_scaled(&mut row[left..], peak * height, &across);
            }
            work((across.len() + 12) * (up.len() + 12)).await;
        }
        values
    }
}

/// The true density on the grid, or `None` if it is not known.
pub async fn truth(data: &Dataset, grid: &Grid) -> Option<Vec<f64>> {
    let distribution = data.distribution()?;
    let mut values = Vec::with_capacity(grid.side * grid.side);
    for row in 0..grid.side {
        for col in 0..grid.side {
            values.push(distribution.density(grid.midpoint(0, col), grid.midpoint(1, row))?);
        }
        work(400 * grid.side).await;
    }
    Some(values)
}

/// The true density on the grid that errors are measured on. The grid covers the distribution's bounding box.
pub struct Benchmark {
    pub grid: Grid,
    pub truth: Vec<f64>,
}

impl Benchmark {
    pub async fn of(data: &Dataset) -> Option<Self> {
        let grid = Grid { bounds: data.distribution()?.bounds().try_into().ok()?, side: ERROR_SIDE };
        if data.gridded_truth.get().is_none() {
            let truth = truth(data, &grid).await?;
            data.gridded_truth.get_or_init(|| truth);
        }
        Some(Self { truth: data.gridded_truth.get()?.clone(), grid })
    }

    /// The mean squared error of `mixture` against the true density.
    pub async fn error(&self, mixture: &Mixture) -> f64 {
        let estimate = mixture.on_grid(&self.grid).await;
        crate::numeric::matrix::squared_distance(&estimate, &self.truth) / self.truth.len() as f64
    }
}
