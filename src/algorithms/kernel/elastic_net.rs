//! The elastic net (Durbin and Willshaw 1987). Each step solves a linear system exactly, instead of following
//! the gradient:
//!
//! ```text
//! E = -σ Σ_v ln Σ_i K_i(v) + (κ / 2) Σ_edges |w_i - w_j|²
//! P_i(v) = K_i(v) / Σ_j K_j(v)        (diag(Σ_v P) + κσ L) W = Pᵀ V
//! ```
//!
//! L is the lattice's Laplacian. κ is the tension times M / (N √λ), for M points, N units and the data's
//! largest variance λ. This makes the tension independent of the data's size and scale.

use crate::algorithms::batch::{Batch, Epoch, Epochs, Map, Shrinking};
use crate::algorithms::{Algorithm, Capabilities};
use crate::lattice::LatticeParams;
use crate::lattice::start::StartParams;
use crate::learner::boxed;
use crate::model::{Measure, Model};
use crate::numeric::matrix::{Matrix, add_scaled, dot, squared_distance};
use crate::numeric::soft::Soft;
use crate::numeric::task::work;
use crate::params::params;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "elastic-net",
    name: "Elastic net",
    summary: "Data points pull on kernels that shrink over time, while springs between lattice neighbors pull back.",
    essentials: &["tension", "final_radius"],
    step_name: "epoch",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Epochs::TABLE, Shrinking::TABLE, Params::TABLE],
    defaults: &[],
    capabilities: Capabilities::LATTICE,
    start: |setup| {
        boxed(Batch::start(setup, async |map| {
            map.shrink();
            Ok(ElasticNet)
        }))
    },
};

params! {
    struct Params {
        /// How hard the springs between lattice neighbors pull.
        tension: f64 = Number(1.5) => { label: "Tension", symbol: "κ", limits: (0.001, 10_000.0), slider: Some((0.1, 100.0)), live: true, main: true }
    }
}

#[derive(Clone)]
struct ElasticNet;

impl Epoch for ElasticNet {
    async fn learn(&mut self, map: &mut Map, points: &Matrix) -> Option<Measure> {
        let radius = map.shrink();
        let edges = map.lattice.edges();
        let units = map.lattice.units();
        let per_point =
            Params::read(&map.values).tension / (units as f64 * map.data.principal.variances[0].sqrt());
        let (sums, log_total) = Soft::equal(&map.centers, radius).share_out(points).await;
        let stretch: f64 =
            edges.iter().map(|&[a, b]| squared_distance(&map.centers[a], &map.centers[b])).sum();
        let springs = Springs {
            masses: (0..units).map(|unit| sums.mass(unit)).collect(),
            stiffness: per_point * points.rows() as f64 * radius,
            edges,
        };
        for axis in 0..points.cols() {
            let mut positions: Vec<_> = map.centers.iter().map(|center| center[axis]).collect();
            springs.settle(&mut positions, (0..units).map(|unit| sums.moment(unit)[axis]).collect()).await;
            map.centers.iter_mut().zip(positions).for_each(|(center, position)| center[axis] = position);
        }
        let value = (0.5 * per_point * stretch - radius * log_total) * map.data.scaling.zoom;
        Some(Measure::new("energy", "Energy", value))
    }

    fn describe(&self, map: &Map, model: &mut Model) {
        if map.lattice.side() == map.lattice.units() {
            let length = |&[a, b]: &[usize; 2]| squared_distance(&map.centers[a], &map.centers[b]).sqrt();
            let value = map.lattice.edges().iter().map(length).sum::<f64>() * map.data.scaling.zoom;
            model.measures.push(Measure::new("net_length", "Length of the net", value));
        }
    }
}

/// The matrix diag(masses) + stiffness × L.
struct Springs {
    masses: Vec<f64>,
    stiffness: f64,
    edges: Vec<[usize; 2]>,
}

impl Springs {
    fn times(&self, positions: &[f64]) -> Vec<f64> {
        let mut forces: Vec<_> =
            positions.iter().zip(&self.masses).map(|(position, mass)| mass * position).collect();
        for &[a, b] in &self.edges {
            let force = self.stiffness * (positions[a] - positions[b]);
            forces[a] += force;
            forces[b] -= force;
        }
        forces
    }

    /// Solves the linear system with the right-hand side `pulls`, by conjugate gradients with a diagonal
    /// preconditioner. Every iteration lowers the energy, so stopping early still gives an improvement.
    async fn settle(&self, positions: &mut [f64], pulls: Vec<f64>) {
        let scaled = |forces: &[f64]| -> Vec<f64> {
            forces
                .iter()
                .zip(&self.masses)
                .map(|(force, mass)| force / (mass + 4.0 * self.stiffness))
                .collect()
        };
        let enough = 1e-20 * dot(&pulls, &scaled(&pulls));
        let mut residual = pulls;
        add_scaled(&mut residual, -1.0, &self.times(positions));
        let mut direction = scaled(&residual);
        let mut error = dot(&residual, &direction);
        for _ in 0..500 {
            let image = self.times(&direction);
            let curvature = dot(&direction, &image);
            if error <= enough || curvature < 1e-200 {
                break;
            }
            add_scaled(positions, error / curvature, &direction);
            add_scaled(&mut residual, -error / curvature, &image);
            let mut next = scaled(&residual);
            let next_error = dot(&residual, &next);
            add_scaled(&mut next, next_error / error, &direction);
            direction = next;
            error = next_error;
            work(40 * positions.len() + 200).await;
        }
    }
}
