//! Local density estimation (Van Hulle 2002, eqs. 3 and 7). With q = |v - w|² / σ² and a = Λ exp(-q / 2):
//!
//! ```text
//! as printed    w += η a (v - w) / σ²     σ += η_σ a (q - ρd) / σ
//! scale-free    w += η a (v - w)          σ *= 1 + η_σ a (q / ρd - 1)
//! ```
//!
//! The scale-free form is our own. It has the same equilibria, and its step never exceeds η. The printed step
//! grows as the radii shrink, until the centers overshoot the samples and the lattice scrambles.

use crate::algorithms::online::{LatticeRule, Online, Sample, Schedule, Scheduled, cooling_to};
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::Dataset;
use crate::error::Result;
use crate::lattice::LatticeParams;
use crate::lattice::codebook::{Block, Codebook};
use crate::lattice::start::StartParams;
use crate::learner::{Setup, boxed};
use crate::model::Model;
use crate::numeric::random::Stream;
use crate::numeric::rounded;
use crate::numeric::simd::exp32;
use crate::params::Initial::Auto;
use crate::params::{Facts, Value, Values, choices, params};
use wide::f32x4;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "lde",
    name: "Local density estimation (LDE)",
    summary: "Each unit is a Gaussian whose center and radius follow the density around it.",
    essentials: &["width", "rho"],
    step_name: "sample",
    params: &[LatticeParams::TABLE, StartParams::TABLE, Schedule::TABLE, Kernels::TABLE, Params::TABLE],
    defaults: &[
        ("start", Auto("random for data in the plane that does not move, otherwise pca", default_start)),
        (
            "cooling",
            Auto("so that the width ends at 0.25 for data in the plane, otherwise at 0.5", default_cooling),
        ),
        ("rate", Auto("0.3 for data in the plane, 0.1 if that data moves, otherwise 0.05", default_rate)),
        (
            "rate_decay",
            Auto("2.6 for data in the plane, 1.5 if that data moves, otherwise 0", default_rate_decay),
        ),
        ("rho", Auto("0.2 for data in the plane that does not move, otherwise 0.2 / d", default_rho)),
    ],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Online::<Lde>::start(setup)),
};

/// Moving data gets a PCA start. It fills little of the plane, and kernels that start far from it arrive
/// tangled.
fn default_start(facts: &Facts, _: &Values) -> Value {
    if facts.planar && !facts.moves { "random" } else { "pca" }.into()
}

/// Large early steps shake out the twists of a random start.
fn default_rate(facts: &Facts, _: &Values) -> Value {
    match (facts.planar, facts.moves) {
        (true, false) => 0.3,
        (true, true) => 0.1,
        (false, _) => 0.05,
    }
    .into()
}

/// In the plane, the rate ends at 0.022.
fn default_rate_decay(facts: &Facts, _: &Values) -> Value {
    match (facts.planar, facts.moves) {
        (true, false) => 2.6,
        (true, true) => 1.5,
        (false, _) => 0.0,
    }
    .into()
}

/// Narrower kernels fit a density better, but they lose sight of data that moves.
fn default_rho(facts: &Facts, _: &Values) -> Value {
    if facts.planar && !facts.moves { 0.2 } else { rounded(0.2 / facts.dims as f64, 4) }.into()
}

fn default_cooling(facts: &Facts, values: &Values) -> Value {
    cooling_to(if facts.planar { 0.25 } else { 0.5 }, values)
}

choices! {
    pub enum Winner {
        Activity = "activity", "Most active kernel (the paper's)";
        Euclidean = "euclidean", "Nearest center";
    }
}

choices! {
    enum Form {
        ScaleFree = "scale-free", "Scale-free (ours)";
        Printed = "printed", "As printed";
    }
}

choices! {
    enum Radii {
        Adaptive = "adaptive", "Adaptive";
        Fixed = "fixed", "Fixed";
    }
}

choices! {
    enum RadiusStart {
        Equal = "equal", "All equal";
        Random = "random", "Random, up to the starting radius";
    }
}

params! {
    /// The parameters that online LDE and batch LDE share.
    pub struct Kernels {
        /// Sets the size that the radii settle at. A smaller value gives larger radii, and the lattice
        /// becomes ordered sooner.
        rho: f64 = Auto("0.2 / d", |facts, _| rounded(0.2 / facts.dims as f64, 4).into()) => {
            label: "Radius scale", symbol: "ρ", limits: (0.0001, 0.99), slider: Some((0.01, 0.95)), live: true, main: true
        }
        /// How the winner is chosen. The paper uses the most active kernel, which untangles a random start a
        /// little more reliably, but leaves the tails of uneven data uncovered.
        winner: Winner = Word("euclidean") => { label: "Winner", symbol: "i*", live: true }
        /// The starting radius of the kernels. For a table, it is in multiples of the data's spread.
        radius: f64 = Auto("the data's spread", |facts, _| rounded(facts.spread, 2).into()) => {
            label: "Starting radius", symbol: "σ_0", limits: (0.001, 1000.0), slider: Some((0.01, 2.0)), carry: Carry::Length
        }
        /// The factor by which the density estimate multiplies the radii. It is needed because a radius spans
        /// all d dimensions at once, and because a small ρ makes the radii wide. With 0, the factor is the one
        /// that makes held-out points most likely.
        density_scale: f64 = Number(0.0) => {
            label: "Radius factor for density", zero: Zero::Automatic("the factor that makes held-out points most likely"), limits: (0.0, 100.0), slider: Some((0.0, 3.0)), live: true
        }
    }
}

impl Kernels {
    /// Gives the model the radii of its density estimate, or what it takes to choose them from the data.
    pub fn describe_density(&self, model: &mut Model, neighborhood_width: f64) {
        const LEAST_SCALE: f64 = 0.01;
        if self.density_scale == 0.0 {
            model.neighborhood_width = Some(neighborhood_width);
        } else {
            model.scale_density_radii(self.density_scale.max(LEAST_SCALE));
        }
    }
}

params! {
    struct Params {
        /// The form of the update. The rule as printed in the paper scrambles the lattice as the radii
        /// shrink. The scale-free rule has the same equilibria, and is stable.
        rule: Form = Word("scale-free") => { label: "Rule", live: true }
        /// Whether each kernel adapts its radius, or keeps its starting radius.
        radii: Radii = Word("adaptive") => { label: "Radii", live: true }
        /// How fast the radii adapt.
        radius_rate: f64 = Number(0.005) => {
            label: "Radius rate", label_suffices: true, symbol: "η_σ", limits: (0.0, 0.5), slider: Some((0.0001, 0.1)), live: true, when: Some(("radii", &["adaptive"]))
        }
        /// Whether the radii start equal, or at random as in the paper. With random radii, the tiny kernels
        /// stay behind as spikes.
        radius_start: RadiusStart = Word("equal") => { label: "Starting radii" }
    }
}

/// The printed rule has no minimum radius. This floor only keeps 1 / σ² finite.
const PRINTED_FLOOR: f32 = 1e-6;

#[derive(Clone)]
struct Lde {
    kernels: Kernels,
    params: Params,
    step: Step,
    /// The width of the neighborhood in the latest step.
    width: f64,
}

/// The constants of an update. A local copy can stay in registers while the loop writes to the codebook.
#[derive(Clone, Copy)]
struct Step {
    form: Form,
    radii: Radii,
    radius_rate: f32,
    /// The value ρd that q settles at.
    target: f32,
    /// The ratio η_σ / ρd.
    growth_rate: f32,
    floor: f32,
}

impl Lde {
    fn read(values: &Values, data: &Dataset) -> Self {
        let kernels = Kernels::read(values);
        let params = Params::read(values);
        let radius_rate = params.radius_rate as f32;
        let target = (kernels.rho * data.dims() as f64) as f32;
        let growth_rate = radius_rate / target;
        let floor = (0.01 * data.spread) as f32;
        let step = Step { form: params.rule, radii: params.radii, radius_rate, target, growth_rate, floor };
        Self { kernels, params, step, width: Schedule::read(values).width }
    }
}

impl Step {
    #[inline(always)]
    fn update(self, mut block: Block, sample: &[f32x4], closeness: f32x4, rate: f32) {
        let q = block.squared_distance(sample) * block.precision();
        let activity = closeness * exp32(-0.5 * q);
        let radius = block.radius();
        let radius_rate = self.radius_rate;
        let (gain, radius) = match self.form {
            Form::ScaleFree => {
                let growth = 1.0 + activity * q * self.growth_rate - activity * radius_rate;
                (rate * activity, (radius * growth).fast_max(f32x4::splat(self.floor)))
            }
            Form::Printed => {
                // The rule is an odd function of σ, so a radius that overshoots zero can continue as its
                // absolute value.
                let radius = (radius + radius_rate * activity * (q - self.target) / radius).abs();
                (rate * activity * block.precision(), radius.fast_max(f32x4::splat(PRINTED_FLOOR)))
            }
        };
        block.move_toward(sample, gain);
        if self.radii == Radii::Adaptive {
            block.set_radius(radius);
        }
    }
}

impl LatticeRule for Lde {
    const LOCAL: bool = true;

    fn start(setup: &Setup, map: &mut Codebook, random: &mut Stream) -> Result<Self> {
        let rule = Self::read(&setup.values, &setup.data);
        for unit in 0..map.lattice.units() {
            let share = if rule.params.radius_start == RadiusStart::Random { random.uniform() } else { 1.0 };
            map.set_radius(
                unit,
                (share * rule.kernels.radius * setup.data.unit_length()).max(PRINTED_FLOOR.into()),
            );
        }
        Ok(rule)
    }

    #[inline(always)]
    fn learn(&mut self, map: &mut Codebook, Sample { point, neighborhood, rate, .. }: Sample) -> usize {
        let winner = match self.kernels.winner {
            Winner::Activity => map.most_active(point),
            Winner::Euclidean => map.nearest(point),
        };
        let step = self.step;
        neighborhood.around(
            winner,
            #[inline(always)]
            |block, closeness| step.update(map.block(block, point.len()), point, closeness, rate),
        );
        winner
    }

    fn tune(&mut self, values: &Values, data: &Dataset) {
        *self = Self { width: self.width, ..Self::read(values, data) };
    }

    fn follow(&mut self, schedule: Scheduled) {
        self.width = schedule.width;
    }

    fn describe(&self, map: &Codebook, model: &mut Model) {
        model.radii = Some(map.radii());
        self.kernels.describe_density(model, self.width);
    }

    /// Widens a dragged kernel. A narrow kernel would not respond to the samples where it belongs, and would
    /// never return.
    fn dragged(&mut self, map: &mut Codebook, unit: usize, distance: f64) {
        if self.params.radii == Radii::Adaptive {
            map.set_radius(unit, map.radius(unit).max(distance / 2.0));
        }
    }
}

#[cfg(test)]
mod tests;
