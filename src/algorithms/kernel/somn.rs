//! The self-organizing mixture network (Yin and Allinson 2001), with round kernels and equal priors.
//! The winner is the unit most likely to have made the sample:
//!
//! ```text
//! i* = argmax σ_i^-d K_i(v)        w_i += η Λ (v - w_i)        σ_i² += η Λ (|v - w_i|² / d - σ_i²)
//! ```

use crate::algorithms::online::{LatticeRule, Online, Sample, Schedule, cooling_to_half};
use crate::algorithms::{Algorithm, Capabilities};
use crate::error::Result;
use crate::lattice::LatticeParams;
use crate::lattice::codebook::Codebook;
use crate::lattice::start::StartParams;
use crate::learner::{Setup, boxed};
use crate::model::Model;
use crate::numeric::random::Stream;
use crate::numeric::rounded;
use crate::numeric::simd::ln32;
use crate::params::Initial::{Auto, Number};
use crate::params::params;
use wide::f32x4;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "somn",
    name: "Self-organizing mixture network (SOMN)",
    summary: "In Yin and Allinson's map, the most likely Gaussian wins, and it and its neighbors learn their means and variances.",
    essentials: &["width", "rate"],
    step_name: "sample",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Schedule::TABLE, Params::TABLE],
    defaults: &[
        ("cooling", Auto("so that the width ends at 0.5", cooling_to_half)),
        ("rate", Number(0.05)),
        ("rate_decay", Number(1.5)),
    ],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Online::<Somn>::start(setup)),
};

params! {
    struct Params {
        /// The radii start at random values up to this one. For a table, it is in multiples of the data's
        /// spread.
        radius: f64 = Auto("the data's spread", |facts, _| rounded(facts.spread, 2).into()) => {
            label: "Starting radius", symbol: "σ_0", limits: (0.001, 1000.0), slider: Some((0.01, 2.0)), carry: Carry::Length
        }
    }
}

#[derive(Clone)]
struct Somn {
    /// The term d ln σ² of each unit, in blocks of four units.
    log_volumes: Vec<f32x4>,
    /// The smallest allowed variance σ².
    floor: f32,
    dims: usize,
}

fn log_volumes(map: &mut Codebook, dims: usize) -> Vec<f32x4> {
    (0..map.blocks()).map(|at| 2.0 * dims as f32 * ln32(map.block(at, dims).radius())).collect()
}

impl LatticeRule for Somn {
    fn start(setup: &Setup, map: &mut Codebook, random: &mut Stream) -> Result<Self> {
        let dims = setup.data.dims();
        let floor = 0.001 * setup.data.spread;
        let largest = Params::read(&setup.values).radius * setup.data.unit_length();
        (0..map.lattice.units())
            .for_each(|unit| map.set_radius(unit, (random.uniform() * largest).max(floor)));
        Ok(Self { log_volumes: log_volumes(map, dims), dims, floor: (floor * floor) as f32 })
    }

    fn restore(&mut self, map: &mut Codebook, earlier: &Model) {
        map.set_radii(earlier.radii.as_deref().unwrap_or_default());
        self.log_volumes = log_volumes(map, self.dims);
    }

    #[inline(always)]
    fn learn(&mut self, map: &mut Codebook, Sample { point, neighborhood, rate, .. }: Sample) -> usize {
        let dims = point.len() as f32;
        let winner = map.lowest(point, |at, distance, precision| distance * precision + self.log_volumes[at]);
        neighborhood.around(
            winner,
            #[inline(always)]
            |at, closeness| {
                let mut block = map.block(at, point.len());
                let gain = rate * closeness;
                let mut variance = block.radius() * block.radius();
                variance += gain * (block.squared_distance(point) * (1.0 / dims) - variance);
                variance = variance.fast_max(f32x4::splat(self.floor));
                block.move_toward(point, gain);
                block.set_radius(variance.sqrt());
                self.log_volumes[at] = dims * ln32(variance);
            },
        );
        winner
    }

    fn describe(&self, map: &Codebook, model: &mut Model) {
        model.radii = Some(map.radii());
    }
}
