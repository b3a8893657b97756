//! The online self-organizing map (Kohonen 1995):
//!
//! ```text
//! i* = argmin |v - w_i|        w_i += η Λ(i, i*) (v - w_i)
//! ```

use crate::algorithms::online::{LatticeRule, Online, Sample, Schedule, cooling_to_half};
use crate::algorithms::{Algorithm, Capabilities};
use crate::error::Result;
use crate::learner::{Setup, boxed};
use crate::numeric::random::Stream;
use crate::params::Initial::{Auto, Number};
use crate::parts::codebook::Codebook;
use crate::parts::lattice::LatticeParams;
use crate::parts::start::StartParams;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "som",
    name: "Self-organizing map (SOM)",
    summary: "The nearest neuron and its lattice neighbors move toward each sample.",
    step_name: "sample",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Schedule::TABLE],
    defaults: &[
        ("cooling", Auto("so that the width ends at 0.5", cooling_to_half)),
        ("rate", Number(0.1)),
        ("rate_decay", Number(1.5)),
    ],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Online::<Som>::start(setup)),
};

#[derive(Clone)]
struct Som;

impl LatticeRule for Som {
    const LOCAL: bool = true;

    fn start(_: &Setup, _: &mut Codebook, _: &mut Stream) -> Result<Self> {
        Ok(Self)
    }

    #[inline(always)]
    fn learn(&mut self, map: &mut Codebook, Sample { point, neighborhood, rate, .. }: Sample) -> usize {
        let winner = map.nearest(point);
        neighborhood.around(winner, |block, closeness| {
            map.block(block, point.len()).move_toward(point, rate * closeness)
        });
        winner
    }
}
