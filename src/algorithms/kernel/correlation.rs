//! A map that maximizes the correlation between the activities of lattice neighbors, after
//! Sum et al. (1997). The objective and its update are ours:
//!
//! ```text
//! J = Σ_v ln Σ_edges K_i(v) K_j(v)        P_i(v) ∝ K_i(v) Σ_{j next to i} K_j(v)        w_i = Σ_v P_i v / Σ_v P_i
//! ```

use crate::algorithms::batch::{Batch, Epoch, Epochs, Map, Shrinking};
use crate::algorithms::{Algorithm, Capabilities};
use crate::error::{Error, Result};
use crate::lattice::LatticeParams;
use crate::lattice::start::StartParams;
use crate::learner::boxed;
use crate::model::Measure;
use crate::numeric::matrix::{Matrix, add_scaled, squared_distance};
use crate::numeric::rounded;
use crate::numeric::soft::{Soft, Sums};
use crate::params::Initial::{Auto, Word};

pub const ALGORITHM: Algorithm = Algorithm {
    id: "correlation-map",
    name: "Correlation map",
    summary: "Moves its kernels so that neighbors on the lattice are active together. It is based on the work of Sum and colleagues.",
    essentials: &["radius", "final_radius"],
    step_name: "epoch",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Epochs::TABLE, Shrinking::TABLE],
    defaults: &[
        ("start", Word("pca")),
        // Narrower kernels would chase single points and fold the lattice.
        (
            "final_radius",
            Auto("0.15 of the data's spread", |facts, _| rounded(0.15 * facts.spread, 2).into()),
        ),
    ],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Batch::start(setup, Correlation::start)),
};

#[derive(Clone)]
struct Correlation;

impl Correlation {
    async fn start(map: &mut Map) -> Result<Self> {
        if map.lattice.units() < 2 {
            let message = "The lattice has only one unit (rows × cols), but a correlation needs two.";
            return Err(Error::at("rows", message).with_fix("Use 10 × 10", "rows=10&cols=10"));
        }
        map.shrink();
        Ok(Self)
    }
}

impl Epoch for Correlation {
    async fn learn(&mut self, map: &mut Map, points: &Matrix) -> Option<Measure> {
        let radius = map.shrink();
        let edges = map.lattice.edges();
        let centers = &mut map.centers;
        // The product K_i K_j is a Gaussian at the edge's midpoint. A longer edge gives it a lower peak.
        let sharpness = 1.0 / (radius * radius);
        let midpoint =
            |edge: usize, axis: usize| 0.5 * (centers[edges[edge][0]][axis] + centers[edges[edge][1]][axis]);
        let offset = |&[a, b]: &[usize; 2]| -0.25 * sharpness * squared_distance(&centers[a], &centers[b]);
        let mut pairs = Soft::new(
            &Matrix::from_fn(edges.len(), centers.cols(), midpoint),
            &vec![sharpness; edges.len()],
            &edges.iter().map(offset).collect::<Vec<_>>(),
        );
        let (by_edge, value) = pairs.share_out(points).await;
        let mut sums = Sums::zeros(centers.rows(), centers.cols());
        for (edge, shared) in edges.iter().zip(by_edge.0.iter()) {
            edge.iter().for_each(|&unit| add_scaled(&mut sums.0[unit], 1.0, shared));
        }
        sums.move_to_means(centers);
        Some(Measure::new("log_correlation", "Log correlation of neighbors", value))
    }
}
