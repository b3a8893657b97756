//! A kernel-Kohonen map, after András (2001). The centers follow the gradient of the kernel distance 2 - 2K,
//! in scale-free form. Each unit votes for the most common class among the samples nearest to it, and a point
//! gets the class of its most active unit.
//!
//! The radius rule is our own. Let q = |v - w|² / σ², and let + and - be the most active units of the right
//! class and of a wrong class. The margin m = (q₊ - q₋) / (q₊ + q₋) is negative if v is classified correctly.
//! Gradient descent in ln σ on a smooth count of errors, ∫ exp(-m² / 2b²) dm, gives:
//!
//! ```text
//! w_i += η Λ K_i (v - w_i)        σ₊ *= 1 + g,  σ₋ /= 1 + g,  g = η_σ (1 - m²) exp(-m² / 2b²)
//! ```

use crate::algorithms::online::{LatticeRule, Online, Sample, Schedule, cooling_to_half};
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::Dataset;
use crate::error::{Error, Result, with_commas};
use crate::lattice::codebook::Codebook;
use crate::lattice::start::StartParams;
use crate::lattice::{LatticeParams, MOST_WEIGHTS};
use crate::learner::{Setup, boxed};
use crate::model::Model;
use crate::numeric::random::Stream;
use crate::numeric::rounded;
use crate::numeric::simd::exp32;
use crate::params::Initial::{Auto, Number, Word};
use crate::params::{Values, params};
use wide::f32x4;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "kernel-kohonen",
    name: "Kernel-Kohonen map",
    summary: "Tunes the radii of its kernels on labeled data, so that the map classifies better. It is based on the work of András.",
    essentials: &["width", "radius_rate"],
    step_name: "sample",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Schedule::TABLE, Params::TABLE],
    defaults: &[
        ("start", Word("pca")),
        (
            "steps",
            Auto("100,000, or two passes over the rows if that is more", |facts, _| {
                ((2 * facts.rows).max(100_000) as f64).into()
            }),
        ),
        ("cooling", Auto("so that the width ends at 0.5", cooling_to_half)),
        ("rate", Number(0.1)),
        ("rate_decay", Number(1.5)),
    ],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Online::<KernelKohonen>::start(setup)),
};

params! {
    struct Params {
        /// The starting radius of all kernels. For a table, it is in multiples of the data's spread.
        radius: f64 = Auto("the data's spread", |facts, _| rounded(facts.spread, 2).into()) => {
            label: "Starting radius", symbol: "σ_0", limits: (0.001, 1000.0), slider: Some((0.01, 2.0)), carry: Carry::Length
        }
        /// How fast labeled samples tune the radii. This rate decays along with the learning rate. At 0, all
        /// radii stay equal.
        radius_rate: f64 = Number(0.005) => {
            label: "Radius rate", symbol: "η_σ", limits: (0.0, 0.5), slider: Some((0.0, 0.05)), live: true, main: true
        }
    }
}

/// The width b of the border. Only samples with about this margin or less change the radii.
const BORDER: f64 = 0.2;
/// A unit's vote is based on about this many of its most recent samples.
const MEMORY: f32 = 100.0;
/// A radius stays within this factor of its starting value.
const RANGE: f64 = 4.0;

#[derive(Clone)]
struct KernelKohonen {
    /// The ratio η_σ / η of the radius rate to the learning rate.
    rate_ratio: f64,
    start_radius: f64,
    classes: usize,
    /// Decaying counts of samples, indexed by unit and then by class.
    counts: Vec<f32>,
    /// The class that each unit votes for, in blocks of four units.
    votes: Vec<f32x4>,
}

fn rate_ratio(values: &Values) -> f64 {
    Params::read(values).radius_rate / Schedule::read(values).rate
}

impl KernelKohonen {
    fn count(&mut self, map: &Codebook, unit: usize, class: usize) {
        let counts = &mut self.counts[unit * self.classes..][..self.classes];
        counts.iter_mut().for_each(|count| *count = (*count * (1.0 - 1.0 / MEMORY)).max(1e-9));
        counts[class] += 1.0;
        let (block, lane) = map.slot(unit);
        let vote = &mut self.votes[block].as_mut_array()[lane];
        if counts[class] > counts[*vote as usize] {
            *vote = class as f32;
        }
    }

    /// Finds the most active unit that votes for `class` if `agrees` is set, or for another class if not.
    /// Returns the unit and its q.
    fn most_active(
        &self,
        map: &mut Codebook,
        sample: &[f32x4],
        class: usize,
        agrees: bool,
    ) -> Option<(usize, f64)> {
        let class = f32x4::splat(class as f32);
        let never = f32x4::splat(f32::INFINITY);
        let eligible =
            |at: usize| if agrees { self.votes[at].simd_eq(class) } else { !self.votes[at].simd_eq(class) };
        let unit =
            map.lowest(sample, |at, distance, precision| eligible(at).select(distance * precision, never));
        let (at, lane) = map.slot(unit);
        let block = map.block(at, sample.len());
        let q = (block.squared_distance(sample) * block.precision()).as_array()[lane];
        (eligible(at).to_bitmask() >> lane & 1 == 1).then_some((unit, q.into()))
    }

    fn tune_radii(&self, map: &mut Codebook, sample: &[f32x4], class: usize, rate: f64) -> Option<()> {
        let (right, q_right) = self.most_active(map, sample, class, true)?;
        let (wrong, q_wrong) = self.most_active(map, sample, class, false)?;
        let margin = (q_right - q_wrong) / (q_right + q_wrong).max(1e-30);
        let nearness = libm::exp(-margin * margin / (2.0 * BORDER * BORDER));
        let growth = 1.0 + rate * (1.0 - margin * margin) * nearness;
        for (unit, factor) in [(right, growth), (wrong, 1.0 / growth)] {
            map.set_radius(
                unit,
                (map.radius(unit) * factor).clamp(self.start_radius / RANGE, self.start_radius * RANGE),
            );
        }
        Some(())
    }
}

impl LatticeRule for KernelKohonen {
    const LOCAL: bool = true;

    fn start(setup: &Setup, map: &mut Codebook, _: &mut Stream) -> Result<Self> {
        let radius = Params::read(&setup.values).radius;
        let units = map.lattice.units();
        let classes = setup.data.class_names.len();
        if classes > MOST_WEIGHTS / units {
            let classes = with_commas(classes);
            let most = with_commas(MOST_WEIGHTS / units);
            let message = format!(
                "The data has {classes} classes, but a lattice of this size allows only {most}. Use a smaller lattice."
            );
            return Err(Error::at("rows", message));
        }
        let start_radius = radius * setup.data.unit_length();
        (0..units).for_each(|unit| map.set_radius(unit, start_radius));
        let counts = vec![0.0; units * classes];
        let votes = vec![f32x4::ZERO; map.blocks()];
        Ok(Self { rate_ratio: rate_ratio(&setup.values), start_radius, classes, counts, votes })
    }

    #[inline(always)]
    fn learn(&mut self, map: &mut Codebook, Sample { point, class, neighborhood, rate }: Sample) -> usize {
        let winner = map.nearest(point);
        neighborhood.around(winner, |at, closeness| {
            let mut block = map.block(at, point.len());
            let activity = exp32(-0.5 * block.squared_distance(point) * block.precision());
            block.move_toward(point, rate * closeness * activity);
        });
        if let Some(class) = class.filter(|&class| class < self.classes) {
            self.count(map, winner, class);
            self.tune_radii(map, point, class, self.rate_ratio * f64::from(rate));
        }
        winner
    }

    fn restore(&mut self, map: &mut Codebook, earlier: &Model) {
        map.set_radii(earlier.radii.as_deref().unwrap_or_default());
        for (unit, &class) in earlier.classes.iter().flatten().enumerate() {
            let (block, lane) = map.slot(unit);
            self.votes[block].as_mut_array()[lane] = class as f32;
            // A model stores the votes but not the counts. Starting at half the memory keeps a few stray
            // samples from changing a vote.
            self.counts[unit * self.classes + class] = MEMORY / 2.0;
        }
    }

    fn tune(&mut self, values: &Values, _: &Dataset) {
        self.rate_ratio = rate_ratio(values);
    }

    fn describe(&self, map: &Codebook, model: &mut Model) {
        model.radii = Some(map.radii());
        if self.classes > 0 {
            model.classes = Some(map.unpack(&self.votes).iter().map(|&vote| vote as usize).collect());
        } else {
            model
                .notes
                .push("This data has no classes, so the radii stay equal. Try data with labels, such as the two classes.".into());
        }
    }
}
