//! Kernel-based soft topographic mapping (Graepel et al. 1998): STVQ in the feature space of a kernel.
//!
//! ```text
//! w_i = Σ_μ a_μi Ψ(v_μ)        a_μi ∝ Σ_j P_μj h_ji        ⟨Ψ(x), Ψ(y)⟩ = k(x, y)
//! ```
//!
//! A pivoted Cholesky factor of the Gram matrix gives each Ψ(v) explicit coordinates. An epoch is then an
//! epoch of STVQ, which costs M N rank instead of M² N for M points and N units. Unit i is drawn at Σ_μ a_μi
//! v_μ.

use super::stvq::{Energy, Temperature, assign, beta, free_energy};
use crate::algorithms::batch::{Batch, Cooling, Epoch, Epochs, Map};
use crate::algorithms::{Algorithm, Capabilities};
use crate::error::{Result, with_commas};
use crate::lattice::start::StartParams;
use crate::lattice::{Lattice, LatticeParams};
use crate::learner::boxed;
use crate::model::{Measure, Model};
use crate::numeric::eigen::Principal;
use crate::numeric::matrix::{Matrix, add_scaled, dot, squared_distance};
use crate::numeric::rounded;
use crate::numeric::task::{report, work};
use crate::params::{choices, params};
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "stmk",
    name: "Kernel-based soft topographic mapping (STMK)",
    summary: "Runs STVQ in the feature space of a kernel, where large distances level off.",
    essentials: &["width", "kernel_width"],
    step_name: "epoch",
    params: &[
        LatticeParams::TABLE,
        StartParams::TABLE,
        Epochs::TABLE,
        Cooling::TABLE,
        Temperature::TABLE,
        Params::TABLE,
    ],
    defaults: &[],
    capabilities: Capabilities {
        working_memory: |points| 24 * MOST_FEATURES * points.min(MOST_POINTS),
        ..Capabilities::LATTICE
    },
    start: |setup| boxed(Batch::start(setup, Stmk::start)),
};

choices! {
    enum Kernel {
        Gaussian = "gaussian", "Gaussian";
        Linear = "linear", "Linear";
    }
}

params! {
    struct Params {
        /// The inner product of the feature space. With the linear kernel, the method is the same as STVQ.
        kernel: Kernel = Word("gaussian") => { label: "Kernel", symbol: "k" }
        /// Points that are much farther apart than this all count as equally dissimilar. For a table, it is
        /// in multiples of the data's spread.
        kernel_width: f64 = Auto("the data's spread", |facts, _| rounded(facts.spread, 2).into()) => {
            label: "Kernel width", symbol: "s", limits: (0.001, 1000.0), slider: Some((0.05, 3.0)), main: true, when: Some(("kernel", &["gaussian"]))
        }
    }
}

const MOST_POINTS: usize = 5000;
const MOST_FEATURES: usize = 256;
/// The factor is complete once it matches every entry of the Gram matrix to within this share of the largest
/// entry.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone)]
struct Stmk {
    /// A row for each point, with its features followed by its coordinates in the data.
    points: Rc<Matrix>,
    /// The centers in feature space.
    centers: Matrix,
    /// The largest variance in feature space.
    variance: f64,
    notes: Vec<String>,
}

/// Computes explicit features by a pivoted Cholesky factorization. Only the first `count` points can be
/// pivots, and the others are projected.
///
/// Returns a row for each feature with a column for each point, and the share of the first `count` points'
/// squared length that the features miss.
async fn features(
    points: &Matrix,
    count: usize,
    kernel: &dyn Fn(&[f64], &[f64]) -> f64,
) -> (Vec<Vec<f64>>, f64) {
    let mut missing: Vec<f64> = points.iter().take(count).map(|point| kernel(point, point)).collect();
    let total = missing.iter().sum::<f64>();
    let largest = missing.iter().copied().fold(0.0, f64::max);
    let mut features: Vec<Vec<f64>> = Vec::new();
    while features.len() < MOST_FEATURES {
        let pivot = (0..count).fold(0, |best, at| if missing[at] > missing[best] { at } else { best });
        if missing[pivot] <= TOLERANCE * largest {
            break;
        }
        let mut feature: Vec<f64> = points.iter().map(|point| kernel(point, &points[pivot])).collect();
        features.iter().for_each(|earlier| add_scaled(&mut feature, -earlier[pivot], earlier));
        let length = missing[pivot].sqrt();
        feature.iter_mut().for_each(|value| *value /= length);
        missing.iter_mut().zip(&feature).for_each(|(missing, value)| *missing -= value * value);
        features.push(feature);
        report("Factoring the Gram matrix", features.len(), MOST_FEATURES);
        work(points.rows() * (features.len() + points.cols() + 30)).await;
    }
    (features, missing.iter().sum::<f64>() / total)
}

impl Stmk {
    async fn start(map: &mut Map) -> Result<Self> {
        Lattice::checked(&map.values, MOST_FEATURES)?;
        let Params { kernel, kernel_width } = Params::read(&map.values);
        let square = (kernel_width * map.data.unit_length()) * (kernel_width * map.data.unit_length());
        // The factor s² makes short distances the same in both spaces, so β keeps its meaning.
        let kernel = move |x: &[f64], y: &[f64]| match kernel {
            Kernel::Gaussian => square * libm::exp(-squared_distance(x, y) / (2.0 * square)),
            Kernel::Linear => dot(x, y),
        };
        let points = map.data.points_at(0, map.pointer, MOST_POINTS);
        let count = points.rows();
        let dims = points.cols();
        let both = Matrix::from_values(dims, [points.values(), map.centers.values()].concat());
        let (features, missed) = features(&both, count, &kernel).await;
        let rank = features.len();
        let mut notes = Vec::new();
        if count < map.data.points.rows() {
            notes.push(format!(
                "STMK learns from a sample of {} rows, which is its limit.",
                with_commas(count)
            ));
        }
        if missed > 0.005 {
            let percent = (100.0 * missed).round();
            notes.push(format!(
                "STMK keeps {rank} features, which miss {percent}% of the kernel. A wider kernel needs fewer features."
            ));
        }
        let mut rows = Vec::new();
        for (row, point) in points.iter().enumerate() {
            rows.extend(features.iter().map(|feature| feature[row]).chain(point.iter().copied()));
            work(10 * rank).await;
        }
        let points = Matrix::from_values(rank + dims, rows);
        Ok(Self {
            variance: Principal::of(&Matrix::from_fn(count, rank, |row, at| points[row][at])).await.variances
                [0],
            centers: Matrix::from_fn(map.centers.rows(), rank, |unit, at| features[at][count + unit]),
            points: Rc::new(points),
            notes,
        })
    }
}

impl Epoch for Stmk {
    async fn learn(&mut self, map: &mut Map, _: &Matrix) -> Option<Measure> {
        let beta = beta(map, self.variance);
        let (sums, value) = assign(map, &self.centers, &self.points, Energy::Neighborhood, beta).await;
        for unit in (0..self.centers.rows()).filter(|&unit| !sums.starved(unit)) {
            let coordinates = self.centers[unit].iter_mut().chain(&mut map.centers[unit]);
            coordinates.zip(sums.moment(unit)).for_each(|(value, sum)| *value = sum / sums.mass(unit));
        }
        Some(free_energy(map, value))
    }

    fn describe(&self, _: &Map, model: &mut Model) {
        model.notes.clone_from(&self.notes);
    }

    fn bytes(&self) -> usize {
        8 * self.centers.values().len()
    }
}
