//! The online self-organizing map (Kohonen 1995):
//!
//! ```text
//! i* = argmin |v - w_i|        w_i += η Λ(i, i*) (v - w_i)
//! ```

use super::profile::{Params, Profile};
use crate::algorithms::online::{LatticeRule, Online, Sample, Schedule, cooling_to_half};
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::Dataset;
use crate::error::Result;
use crate::lattice::LatticeParams;
use crate::lattice::codebook::Codebook;
use crate::lattice::start::StartParams;
use crate::learner::{Setup, boxed};
use crate::model::Update;
use crate::numeric::matrix::squared_distance;
use crate::numeric::random::Stream;
use crate::params::Initial::{Auto, Number};
use crate::params::Values;
use wide::f32x4;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "som",
    name: "Self-organizing map (SOM)",
    summary: "The nearest unit and its lattice neighbors move toward each sample.",
    essentials: &["width", "rate"],
    step_name: "sample",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Schedule::TABLE, Params::TABLE],
    defaults: &[
        ("cooling", Auto("so that the width ends at 0.5", cooling_to_half)),
        ("rate", Number(0.1)),
        ("rate_decay", Number(1.5)),
    ],
    capabilities: Capabilities::LATTICE.magnifying(2.0 / 3.0, "Ritter and Schulten"),
    start: |setup| boxed(Online::<Som>::start(setup)),
};

#[derive(Clone)]
struct Som {
    profile: Profile,
}

impl LatticeRule for Som {
    const LOCAL: bool = true;

    fn start(setup: &Setup, _: &mut Codebook, _: &mut Stream) -> Result<Self> {
        Ok(Self { profile: Profile::new(&setup.values, &setup.data) })
    }

    #[inline(always)]
    fn learn(&mut self, map: &mut Codebook, Sample { point, neighborhood, rate, .. }: Sample) -> usize {
        let winner = map.nearest(point);
        // The common cases get their own loops, which contain no branches or bounds checks.
        if let (true, &[x, y]) = (self.profile.is_gaussian(), point) {
            neighborhood.rows_around(
                winner,
                #[inline(always)]
                |row| {
                    for ([xs, ys], closeness) in
                        map.plane_blocks(row.first_block).iter_mut().zip(row.closeness())
                    {
                        let gain = rate * closeness;
                        *xs += gain * (x - *xs);
                        *ys += gain * (y - *ys);
                    }
                },
            );
        } else if self.profile.is_gaussian() {
            neighborhood.around(winner, |block, closeness| {
                map.block(block, point.len()).move_toward(point, rate * closeness)
            });
        } else {
            neighborhood.around(winner, |block, gaussian| {
                let mut block = map.block(block, point.len());
                let closeness = self.profile.closeness(gaussian, block.squared_distance(point));
                block.move_toward(point, rate * closeness)
            });
        }
        winner
    }

    fn explain(&self, update: &mut Update, _: impl Fn(usize) -> Vec<f64>) {
        for (weight, center) in update.neighborhood.iter_mut().zip(update.centers_before.iter()) {
            let [gaussian, distance] =
                [*weight, squared_distance(center, &update.sample)].map(|it| f32x4::splat(it as f32));
            *weight = self.profile.closeness(gaussian, distance).to_array()[0].into();
        }
    }

    fn tune(&mut self, values: &Values, data: &Dataset) {
        self.profile = Profile::new(values, data);
    }
}
