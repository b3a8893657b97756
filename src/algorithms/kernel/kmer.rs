//! The kernel-based maximum entropy learning rule (Van Hulle 1998). A unit is active if the sample lies
//! within its radius. Let A be the set of active units, or the nearest unit if none is active:
//!
//! ```text
//! w_i += η (Σ_{j ∈ A} Λ_ij / |A|) sign(v - w_i)        σ_i += η (-1 if active, else ρ_r / (N - ρ_r))
//! ```
//!
//! A radius is at equilibrium when its unit is active for a share ρ_r / N of the samples.

use crate::algorithms::online::{LatticeRule, Online, Sample, Schedule, cooling_to_half};
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::Dataset;
use crate::error::Result;
use crate::lattice::LatticeParams;
use crate::lattice::codebook::Codebook;
use crate::lattice::start::StartParams;
use crate::learner::{Setup, boxed};
use crate::model::{Model, Update};
use crate::numeric::matrix::add_scaled;
use crate::numeric::random::Stream;
use crate::numeric::rounded;
use crate::numeric::simd::LANES;
use crate::params::Initial::{Auto, Number};
use crate::params::{Values, params};
use wide::f32x4;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "kmer",
    name: "Kernel-based maximum entropy rule (kMER)",
    summary: "Each unit's radius adapts until all units are active equally often.",
    essentials: &["width", "overlap"],
    step_name: "sample",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Schedule::TABLE, Params::TABLE],
    defaults: &[
        ("cooling", Auto("so that the width ends at 0.5", cooling_to_half)),
        ("rate", Auto("0.02 of the data's spread", |facts, _| rounded(0.02 * facts.spread, 1).into())),
        ("rate_decay", Number(2.0)),
    ],
    capabilities: Capabilities::LATTICE.magnifying(1.0, "Van Hulle"),
    start: |setup| boxed(Online::<Kmer>::start(setup)),
};

params! {
    struct Params {
        /// The number of units that a sample should activate on average. It is capped at half the units.
        overlap: f64 = Number(1.0) => { label: "Overlap", symbol: "ρ_r", limits: (0.01, 1000.0), slider: Some((0.2, 20.0)), live: true, main: true }
        /// The radii start at random values up to this one. For a table, it is in multiples of the data's
        /// spread.
        radius: f64 = Auto("a quarter of the data's spread", |facts, _| rounded(0.25 * facts.spread, 1).into()) => {
            label: "Starting radius", symbol: "σ_0", limits: (0.001, 1000.0), slider: Some((0.01, 2.0)), carry: Carry::Length
        }
        /// The factor by which the density estimate multiplies the radii.
        density_scale: f64 = Auto("√(2 / d)", |facts, _| rounded((2.0 / facts.dims as f64).sqrt(), 4).into()) => {
            label: "Radius factor for density", label_suffices: true, symbol: "ρ_s", limits: (0.01, 100.0), slider: Some((0.1, 3.0)), live: true
        }
    }
}

#[derive(Clone)]
struct Kmer {
    params: Params,
    /// In kMER the learning rate is a length. This factor converts it to the working space.
    unit_length: f32,
    floor: f32,
    active: Vec<usize>,
    /// The sum of Λ over the active units, in blocks of four units. It is zero between steps.
    pulls: Vec<f32x4>,
}

impl LatticeRule for Kmer {
    fn start(setup: &Setup, map: &mut Codebook, random: &mut Stream) -> Result<Self> {
        let params = Params::read(&setup.values);
        let unit_length = setup.data.unit_length();
        let floor = 0.001 * setup.data.spread;
        for unit in 0..map.lattice.units() {
            map.set_radius(unit, (random.uniform() * params.radius * unit_length).max(floor));
        }
        let pulls = vec![f32x4::ZERO; map.blocks()];
        Ok(Self { params, unit_length: unit_length as f32, floor: floor as f32, active: Vec::new(), pulls })
    }

    #[inline(always)]
    fn learn(&mut self, map: &mut Codebook, Sample { point, neighborhood, rate, .. }: Sample) -> usize {
        let rate = rate * self.unit_length;
        let units = map.lattice.units() as f32;
        let overlap = (self.params.overlap as f32).min(units / 2.0);
        let shrink = f32x4::splat(-rate);
        let grow = f32x4::splat(rate * overlap / (units - overlap));
        self.active.clear();
        for at in 0..map.blocks() {
            let mut block = map.block(at, point.len());
            let inside = block.squared_distance(point).simd_lt(block.radius() * block.radius());
            block.set_radius(
                (block.radius() + inside.select(shrink, grow)).fast_max(f32x4::splat(self.floor)),
            );
            if inside.any() {
                let lanes = (0..LANES).filter(|lane| inside.to_bitmask() >> lane & 1 == 1);
                self.active.extend(lanes.map(|lane| map.unit(at, lane)));
            }
        }
        if self.active.is_empty() {
            self.active.push(map.nearest(point));
        }
        let share = rate / self.active.len() as f32;
        for &unit in &self.active {
            neighborhood.around(unit, |at, closeness| self.pulls[at] += share * closeness);
        }
        for &unit in &self.active {
            neighborhood.around(unit, |at, _| {
                let pull = std::mem::take(&mut self.pulls[at]);
                for (center, &value) in map.block(at, point.len()).centers.iter_mut().zip(point) {
                    *center += (pull & value.simd_gt(*center)) - (pull & value.simd_lt(*center));
                }
            });
        }
        self.active[0]
    }

    fn explain(&self, update: &mut Update, gaussian_around: impl Fn(usize) -> Vec<f64>) {
        let share = 1.0 / self.active.len() as f64;
        update.neighborhood.fill(0.0);
        for &unit in &self.active {
            add_scaled(&mut update.neighborhood, share, &gaussian_around(unit));
        }
        update.scheduled.push(("length", update.scheduled_value("rate") * f64::from(self.unit_length)));
        update.scheduled.push(("active", self.active.len() as f64));
    }

    fn tune(&mut self, values: &Values, _: &Dataset) {
        self.params = Params::read(values);
    }

    fn describe(&self, map: &Codebook, model: &mut Model) {
        model.radii = Some(map.radii());
        model.scale_density_radii(self.params.density_scale);
    }
}
