//! Soft topographic vector quantization and the Soft-SOM (Graepel et al. 1997), after eqs. 10 and 11
//! of Van Hulle (2002). With h_jk = Λ_jk / Σ_l Λ_jl:
//!
//! ```text
//! STVQ       E_j = ½ Σ_k h_jk |v - w_k|²        P_j ∝ exp(-β E_j)
//! Soft-SOM   E_j = ½ |v - w_j|²                 w_i = Σ_v Σ_j P_j h_ji v / Σ_v Σ_j P_j h_ji
//! ```

use crate::algorithms::batch::{Batch, Cooling, Epoch, Epochs, Map};
use crate::algorithms::{Algorithm, Capabilities};
use crate::lattice::LatticeParams;
use crate::lattice::smoothing::smooth;
use crate::lattice::start::StartParams;
use crate::learner::boxed;
use crate::model::Measure;
use crate::numeric::matrix::Matrix;
use crate::numeric::soft::{Soft, Sums};
use crate::numeric::{geometric, rounded};
use crate::params::params;

pub const STVQ: Algorithm = Algorithm {
    id: "stvq",
    name: "Soft topographic vector quantization (STVQ)",
    summary: "Each point is shared among whole lattice neighborhoods, and the assignments harden as the temperature falls.",
    essentials: &["width", "beta"],
    step_name: "epoch",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Epochs::TABLE, Cooling::TABLE, Temperature::TABLE],
    defaults: &[],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Batch::start(setup, async |_| Ok(Energy::Neighborhood))),
};

pub const SOFT_SOM: Algorithm = Algorithm {
    id: "ssom",
    name: "Soft-SOM",
    summary: "A Batch Map in which each point is shared among the nearby centers.",
    essentials: &["width", "beta"],
    start: |setup| boxed(Batch::start(setup, async |_| Ok(Energy::Own))),
    ..STVQ
};

params! {
    pub struct Temperature {
        /// The inverse temperature. A higher value makes the assignments harder. For a table, it is divided
        /// by the square of the data's spread.
        beta: f64 = Auto("200 / the data's spread²", |facts, _| rounded(200.0 / (facts.spread * facts.spread), 2).into()) => {
            label: "Inverse temperature", symbol: "β", limits: (0.001, 1e12), slider: Some((1.0, 10_000.0)), live: true, main: true
        }
        /// Whether β starts at 2 / λ and rises to its set value, where λ is the data's largest variance.
        /// Below 1 / λ, all centers merge into one.
        anneal: bool = Word("yes") => { label: "Annealing", live: true, main: true }
    }
}

/// Whether a unit's energy uses the distances of its whole neighborhood (STVQ), or only its own (Soft-SOM).
#[derive(Clone, Copy, PartialEq)]
pub enum Energy {
    Neighborhood,
    Own,
}

/// The current β, for points whose largest variance is `variance`.
pub fn beta(map: &Map, variance: f64) -> f64 {
    let Temperature { beta, anneal } = Temperature::read(&map.values);
    let last = beta / (map.data.unit_length() * map.data.unit_length());
    if anneal { geometric(last.min(2.0 / variance), last, map.progress) } else { last }
}

/// Returns the sums of the points weighted by Σ_j P_j h_ji, and the free energy per point. The points may
/// have more coordinates than the centers. The extra coordinates are summed too, but do not enter any
/// distance.
pub async fn assign(map: &Map, centers: &Matrix, points: &Matrix, energy: Energy, beta: f64) -> (Sums, f64) {
    let units = centers.rows();
    let dims = centers.cols();
    let mut own = Sums::zeros(units, dims);
    centers.iter().enumerate().for_each(|(unit, center)| own.add(unit, center));
    let around = Sums(smooth(map.lattice, map.width(), &own.0).await);
    // Σ_k h_jk |v - w_k|² = |v - m_j|² + Σ_k h_jk |w_k - m_j|², where m_j is the neighborhood's mean.
    let mut means = centers.clone();
    let mut offsets = vec![0.0; units];
    if energy == Energy::Neighborhood {
        around.move_to_means(&mut means);
        offsets = (0..units).map(|j| -0.5 * beta * around.scatter(j, &means[j]) / around.mass(j)).collect();
    }
    let (mut shared, log_total) =
        Soft::new(&means, &vec![0.5 * beta; units], &offsets).share_out(points).await;
    for (j, sums) in shared.0.iter_mut().enumerate() {
        sums.iter_mut().for_each(|sum| *sum /= around.mass(j));
    }
    (Sums(smooth(map.lattice, map.width(), &shared.0).await), -log_total / beta)
}

pub fn free_energy(map: &Map, value: f64) -> Measure {
    Measure::new("free_energy", "Free energy", value * map.data.scaling.zoom * map.data.scaling.zoom)
}

impl Epoch for Energy {
    async fn learn(&mut self, map: &mut Map, points: &Matrix) -> Option<Measure> {
        let beta = beta(map, map.data.principal.variances[0]);
        let (sums, value) = assign(map, &map.centers, points, *self, beta).await;
        sums.move_to_means(&mut map.centers);
        // The Soft-SOM has no energy function that it minimizes.
        (*self == Energy::Neighborhood).then(|| free_energy(map, value))
    }
}
