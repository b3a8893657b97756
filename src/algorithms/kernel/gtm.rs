//! Generative topographic mapping (Bishop, Svensén and Williams 1998), by expectation-maximization.
//! The centers are a smooth function of lattice position, W = ΦB, about the data's mean:
//!
//! ```text
//! P_i(v) = K_i(v) / Σ_j K_j(v)        (Φᵀ diag(Σ_v P) Φ + ασ² I) B = Φᵀ Pᵀ V        σ² = Σ P |v - w|² / Md
//! ```

use crate::algorithms::batch::{Batch, Epoch, Epochs, Map};
use crate::algorithms::{Algorithm, Capabilities};
use crate::error::Result;
use crate::lattice::start::StartParams;
use crate::lattice::{Lattice, LatticeParams};
use crate::learner::boxed;
use crate::model::Measure;
use crate::numeric::eigen::jacobi;
use crate::numeric::matrix::{Matrix, add_scaled, dot};
use crate::numeric::soft::{Soft, Sums};
use crate::numeric::task::work;
use crate::params::Initial::{Number, Word};
use crate::params::params;
use std::f64::consts::TAU;
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "gtm",
    name: "Generative topographic mapping (GTM)",
    summary: "Fits a Gaussian mixture by maximum likelihood, while keeping its centers on a smooth sheet.",
    essentials: &["bases", "penalty"],
    step_name: "epoch",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Epochs::TABLE, Params::TABLE],
    defaults: &[("start", Word("pca")), ("steps", Number(50.0))],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Batch::start(setup, Gtm::start)),
};

params! {
    struct Params {
        /// The number of Gaussian basis functions along each side of the lattice. More of them let the sheet
        /// bend more sharply.
        bases: usize = Number(4.0) => { label: "Bases per side", limits: (2.0, 7.0), main: true }
        /// The penalty on large basis weights, divided by the data's largest variance. It keeps the sheet
        /// smooth.
        penalty: f64 = Number(0.1) => { label: "Penalty", symbol: "α", limits: (0.0, 1e6), slider: Some((0.001, 100.0)), live: true, main: true }
    }
}

#[derive(Clone)]
struct Gtm {
    /// The basis functions Φ, with a row for each unit.
    basis: Rc<Matrix>,
    /// The squared norm |B|² of the basis weights.
    roughness: f64,
}

/// Builds Φ. Its columns are Gaussians as wide as their spacing, then the lattice coordinates in [-1, 1], and
/// then a constant.
///
/// A one-dimensional lattice gets as many Gaussians as a sheet. A lattice that wraps gets no coordinate
/// columns, because they would tear it open.
fn basis(lattice: Lattice, per_side: usize) -> Matrix {
    let line = lattice.side() == lattice.units();
    let sizes = [lattice.cols, lattice.rows];
    let counts = sizes.map(|size| size.min(if line { per_side * per_side } else { per_side }));
    let gaussians = counts[0] * counts[1];
    let ends = usize::from(!lattice.wraps());
    Matrix::from_fn(lattice.units(), gaussians + 2 * ends + 1, |unit, at| {
        let place = [lattice.position(unit)[0], (unit / lattice.cols) as f64];
        let share = |axis: usize| place[axis] / (sizes[axis] - ends).max(1) as f64;
        let spacings_from = |axis: usize, peak: usize| {
            let spacings = (counts[axis] - ends) as f64;
            let apart = (share(axis) * spacings - peak as f64).abs();
            if lattice.wraps() { apart.min(spacings - apart) } else { apart }
        };
        match at.checked_sub(gaussians) {
            None => {
                let x = spacings_from(0, at % counts[0]);
                let y = spacings_from(1, at / counts[0]);
                libm::exp(-0.5 * (x * x + y * y))
            }
            Some(axis) if axis < 2 * ends => 2.0 * share(axis) - 1.0,
            Some(_) => 1.0,
        }
    })
}

impl Gtm {
    async fn start(map: &mut Map) -> Result<Self> {
        let mut gtm =
            Self { basis: Rc::new(basis(map.lattice, Params::read(&map.values).bases)), roughness: 0.0 };
        let mut targets = Sums::zeros(map.centers.rows(), map.centers.cols());
        map.centers.iter().enumerate().for_each(|(unit, center)| targets.add(unit, center));
        gtm.fit(map, &targets, 1e-6).await;
        // The starting radius is the spacing of a PCA start, or the data's distance from the principal plane
        // if that is larger.
        let variances = &map.data.principal.variances;
        let spacing = 2.0 * variances[0].sqrt() / (map.lattice.side() - 1).max(1) as f64;
        let off_plane = variances[if map.lattice.side() == map.lattice.units() { 1 } else { 2 }].sqrt();
        map.set_radii(spacing.max(off_plane));
        Ok(gtm)
    }

    /// Moves the centers to the sheet that fits the weighted points best, by ridge regression.
    async fn fit(&mut self, map: &mut Map, sums: &Sums, ridge: f64) {
        let size = self.basis.cols();
        let mean = &map.data.principal.mean;
        let mut normal = Matrix::zeros(size, size);
        let mut pulls = Matrix::zeros(size, mean.len());
        for (unit, values) in self.basis.iter().enumerate() {
            let mut centered = sums.moment(unit).to_vec();
            add_scaled(&mut centered, -sums.mass(unit), mean);
            for (at, &value) in values.iter().enumerate() {
                add_scaled(&mut normal[at], value * sums.mass(unit), values);
                add_scaled(&mut pulls[at], value, &centered);
            }
            work(size * (size + mean.len() + 20)).await;
        }
        // We solve through eigenvectors, because the system is singular when a small lattice has more basis
        // functions than units.
        let eigen = jacobi(Matrix::from_fn(size, size, |i, j| normal[i.max(j)][i.min(j)]));
        let mut weights = Matrix::zeros(size, mean.len());
        for (value, vector) in eigen.values.iter().zip(eigen.vectors.iter()) {
            if value + ridge > 1e-12 * eigen.values[0] {
                let mut along = vec![0.0; mean.len()];
                pulls
                    .iter()
                    .zip(vector)
                    .for_each(|(pull, &part)| add_scaled(&mut along, part / (value + ridge), pull));
                weights.iter_mut().zip(vector).for_each(|(weight, &part)| add_scaled(weight, part, &along));
            }
            work(size * (40 * size + 2 * mean.len())).await;
        }
        for (center, values) in map.centers.iter_mut().zip(self.basis.iter()) {
            center.copy_from_slice(mean);
            weights.iter().zip(values).for_each(|(weight, &value)| add_scaled(center, value, weight));
            work(size * (mean.len() + 10)).await;
        }
        self.roughness = dot(weights.values(), weights.values());
    }
}

impl Epoch for Gtm {
    async fn learn(&mut self, map: &mut Map, points: &Matrix) -> Option<Measure> {
        let radius = map.radii.as_ref()?[0];
        let units = map.lattice.units();
        let alpha = Params::read(&map.values).penalty / map.data.principal.variances[0];
        let (sums, log_total) = Soft::equal(&map.centers, radius).share_out(points).await;
        let log_volume =
            0.5 * points.cols() as f64 * libm::log(TAU * radius * radius) + map.data.scaling.log_volume();
        let value = log_total
            - libm::log(units as f64)
            - log_volume
            - 0.5 * alpha * self.roughness / points.rows() as f64;
        self.fit(map, &sums, alpha * radius * radius).await;
        let scatter: f64 = (0..units).map(|unit| sums.scatter(unit, &map.centers[unit])).sum();
        map.set_radii((scatter / points.values().len() as f64).sqrt().max(0.001 * map.data.spread));
        Some(Measure::new("penalized_log_likelihood", "Penalized log-likelihood", value))
    }
}
