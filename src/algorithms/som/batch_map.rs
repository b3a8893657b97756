//! Kohonen's Batch Map (Kohonen 1995):
//!
//! ```text
//! i*(v) = argmin |v - w_i|        w_i = Σ_v Λ(i, i*(v)) v / Σ_v Λ(i, i*(v))
//! ```

use crate::algorithms::batch::{Batch, Cooling, Epoch, Epochs, Map};
use crate::algorithms::{Algorithm, Capabilities};
use crate::lattice::LatticeParams;
use crate::lattice::smoothing::smooth;
use crate::lattice::start::StartParams;
use crate::learner::boxed;
use crate::model::Measure;
use crate::numeric::matrix::Matrix;
use crate::numeric::search::closest::closest;
use crate::numeric::soft::Sums;
use crate::params::Initial::Number;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "batch-map",
    name: "Batch Map",
    summary: "Each unit jumps to the mean of the points that it and its lattice neighbors win.",
    essentials: &["width", "start"],
    step_name: "epoch",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Epochs::TABLE, Cooling::TABLE],
    defaults: &[("steps", Number(50.0))],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Batch::start(setup, async |_| Ok(BatchMap))),
};

#[derive(Clone)]
struct BatchMap;

impl Epoch for BatchMap {
    async fn learn(&mut self, map: &mut Map, points: &Matrix) -> Option<Measure> {
        let winners = closest::<1>(&map.centers, points, "Finding the winners").await;
        let won = Sums::of_winners(map.centers.rows(), points, winners.as_flattened()).await;
        Sums(smooth(map.lattice, map.width(), &won.0).await).move_to_means(&mut map.centers);
        None
    }
}
