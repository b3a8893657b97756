//! The fixed-point form of LDE (Van Hulle 2002, eqs. 5 and 9). With H_i(v) = Λ(i, i*(v)) K_i(v):
//!
//! ```text
//! w_i = Σ_v H_i v / Σ_v H_i        σ_i² = Σ_v H_i |v - w_i|² / (ρd Σ_v H_i)
//! ```

use super::lde::{Kernels, Winner};
use crate::algorithms::batch::{Batch, Cooling, Epoch, Epochs, Map};
use crate::algorithms::{Algorithm, Capabilities};
use crate::lattice::LatticeParams;
use crate::lattice::start::StartParams;
use crate::learner::boxed;
use crate::model::{Measure, Model};
use crate::numeric::matrix::Matrix;
use crate::numeric::soft::{Soft, Tally};
use crate::numeric::task::{report, work};
use crate::params::Initial::{Number, Word};

pub const ALGORITHM: Algorithm = Algorithm {
    id: "lde-batch",
    name: "Batch LDE",
    summary: "Each kernel jumps to the mean and spread of the data around it, so there is no learning rate.",
    essentials: &["width", "rho"],
    step_name: "epoch",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Epochs::TABLE, Cooling::TABLE, Kernels::TABLE],
    defaults: &[("start", Word("pca")), ("steps", Number(25.0))],
    capabilities: Capabilities::LATTICE,
    start: |setup| {
        boxed(Batch::start(setup, async |map| {
            map.set_radii(Kernels::read(&map.values).radius * map.data.unit_length());
            Ok(BatchLde)
        }))
    },
};

#[derive(Clone)]
struct BatchLde;

impl Epoch for BatchLde {
    async fn learn(&mut self, map: &mut Map, points: &Matrix) -> Option<Measure> {
        let Kernels { rho, winner, .. } = Kernels::read(&map.values);
        let units = map.lattice.units();
        let width = map.width();
        let radii = map.radii.as_mut()?;
        let sharpness: Vec<_> = radii.iter().map(|radius| 0.5 / (radius * radius)).collect();
        let mut kernels = Soft::new(&map.centers, &sharpness, &vec![0.0; units]);
        let nearest = Soft::equal(&map.centers, 1.0);
        let judge = if winner == Winner::Activity { &kernels } else { &nearest };
        let winners = judge.for_each_point("Finding the winners", points, Soft::best).await;
        let mut won = vec![Vec::new(); units];
        for (point, winner) in points.iter().zip(winners) {
            won[winner].push(point);
        }
        let mut tally = Tally::new(units, points.cols());
        for (winner, points) in won.iter().enumerate().filter(|(_, points)| !points.is_empty()) {
            // With ln Λ as the offset, a kernel's score equals ln H.
            let log_closeness = |unit| -map.lattice.squared_distance(unit, winner) / (2.0 * width * width);
            kernels.set_offsets(&(0..units).map(log_closeness).collect::<Vec<_>>());
            report("Weighting the points", winner, units);
            work(20 * units).await;
            kernels.add_unshared(points, &mut tally).await;
        }
        let sums = tally.sums();
        sums.move_to_means(&mut map.centers);
        for (unit, radius) in radii.iter_mut().enumerate().filter(|(unit, _)| !sums.starved(*unit)) {
            let variance =
                sums.scatter(unit, &map.centers[unit]) / (rho * points.cols() as f64 * sums.mass(unit));
            *radius = variance.sqrt().max(0.01 * map.data.spread);
        }
        None
    }

    fn describe(&self, map: &Map, model: &mut Model) {
        Kernels::read(&map.values).describe_density(model, map.width());
    }
}
