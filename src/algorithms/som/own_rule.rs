//! An online lattice whose rule the user types, as three formulas for each unit:
//!
//! ```text
//! i* = argmin score        w_i += pull (v - w_i)        σ_i *= growth
//! ```

mod evaluator;
#[cfg(test)]
mod tests;

use super::kohonen;
use crate::algorithms::online::{LatticeRule, Online, Sample, Schedule, Scheduled};
use crate::algorithms::{Algorithm, Capabilities};
use crate::error::{Error, Result, with_commas};
use crate::formula::expression::Variable;
use crate::formula::parse::parse;
use crate::lattice::LatticeParams;
use crate::lattice::codebook::Codebook;
use crate::lattice::start::StartParams;
use crate::learner::{Setup, boxed};
use crate::model::{Model, Update};
use crate::numeric::random::Stream;
use crate::numeric::rounded;
use crate::params::{Kind, params};
use evaluator::{Evaluator, Formulas, Wins};
use std::cell::RefCell;
use std::rc::Rc;
use wide::f32x4;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "own-rule",
    name: "Your own rule",
    summary: "Type your own formulas for which unit wins each sample, and how far each unit moves toward it.",
    essentials: &["score", "pull"],
    params: &[Params::TABLE, LatticeParams::TABLE, StartParams::TABLE, Schedule::TABLE],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(Online::<OwnRule>::start(setup)),
    ..kohonen::ALGORITHM
};

fn check_formula(key: &str, text: &str) -> Result<()> {
    parse(key, text).map(|_| ())
}

params! {
    struct Params {
        /// The formula that picks the winner. The unit with the lowest score wins.
        score: String = Word("d") => { label: "score", kind: Kind::Formula, limits: (0.0, 300.0), main: true, check: check_formula }
        /// The formula for how far each unit moves toward the sample, as a share of the distance.
        pull: String = Word("rate * exp(-r^2 / (2 * width^2))") => {
            label: "pull", kind: Kind::Formula, limits: (0.0, 300.0), main: true, check: check_formula
        }
        /// The formula for the factor that multiplies each unit's radius.
        growth: String = Word("1") => { label: "growth", kind: Kind::Formula, limits: (0.0, 300.0), main: true, check: check_formula }
        /// The starting radius of the units. For a table, it is in multiples of the data's spread.
        radius: f64 = Auto("the data's spread", |facts, _| rounded(facts.spread, 2).into()) => {
            label: "Starting radius", limits: (0.001, 1000.0), slider: Some((0.01, 2.0)), carry: Carry::Length
        }
    }
}

/// The lattice is limited because every operation of a formula stores a number for each unit.
const MOST_UNITS: usize = 10_000;
/// The rule has diverged if a unit's distance from the sample, or its radius, exceeds this multiple of the
/// data's spread.
const RUNAWAY: f32 = 1e4;
/// The smallest radius, as a multiple of the data's spread. LDE uses the same floor.
const LEAST_RADIUS: f32 = 0.01;

#[derive(Clone)]
struct OwnRule {
    formulas: Rc<Formulas>,
    /// The evaluator keeps no training state between samples, so the clones of a run can share it.
    evaluator: Rc<RefCell<Evaluator>>,
    wins: Wins,
    scheduled: Scheduled,
    spread: f32,
    unit_length: f32,
    failure: Option<Error>,
}

impl OwnRule {
    fn has_radii(&self) -> bool {
        self.formulas.grows() || self.formulas.uses(Variable::Radius)
    }

    /// Refuses a diverging step before it is taken, so that the last valid map stays on screen.
    fn check_step(&self, evaluator: &Evaluator) -> Result<()> {
        let farthest = f32x4::splat(RUNAWAY * self.spread / self.unit_length);
        let distances = evaluator.variable(Variable::Distance);
        let stays_near = |block: usize| {
            let distance = (1.0 - evaluator.pulls()[block]).abs() * distances[block];
            distance.simd_le(farthest.fast_max(distances[block]))
        };
        let radii = evaluator.variable(Variable::Radius);
        let stays_small = |block: usize| {
            (evaluator.growths()[block] * radii[block]).simd_le(farthest.fast_max(radii[block]))
        };
        let (key, why) = if !evaluator
            .holds_for_all(|block| evaluator.scores()[block].simd_eq(evaluator.scores()[block]))
        {
            (
                "score",
                "A score is not a number. Look for 0 / 0, or the root or logarithm of a negative number.",
            )
        } else if !evaluator.holds_for_all(stays_near) {
            (
                "pull",
                "The rule diverges: a unit would fly off. The pull must be a number, and a pull below 0 or above 2 moves a unit away from the sample.",
            )
        } else if self.formulas.grows() && !evaluator.holds_for_all(stays_small) {
            (
                "growth",
                "The rule diverges: a radius would grow without limit. The growth must be a number, and should be near 1 on average.",
            )
        } else {
            return Ok(());
        };
        Err(Error::at(key, why))
    }

    /// Evaluates the formulas for a `sample`, without changing the map.
    fn trial(&self, map: &mut Codebook, sample: impl Iterator<Item = f64>, wins: &Wins) -> Evaluator {
        let point: Vec<f32x4> = sample.map(|value| f32x4::splat(value as f32)).collect();
        let mut evaluator = Evaluator::showing_all(&self.formulas, map, self.unit_length);
        evaluator.evaluate(map, &point, wins, self.scheduled);
        evaluator
    }
}

impl LatticeRule for OwnRule {
    fn start(setup: &Setup, map: &mut Codebook, _: &mut Stream) -> Result<Self> {
        if map.lattice.units() > MOST_UNITS {
            let message = format!("Your own rule can have at most {} units.", with_commas(MOST_UNITS));
            return Err(Error::at("rows", message).with_fix("Use 24 × 24", "rows=24&cols=24"));
        }
        let Params { score, pull, growth, radius } = Params::read(&setup.values);
        let formulas = Formulas {
            score: parse("score", &score)?,
            pull: parse("pull", &pull)?,
            growth: parse("growth", &growth)?,
        };
        let unit_length = setup.data.unit_length();
        map.set_radii(&vec![radius * unit_length; map.lattice.units()]);
        let Schedule { width, rate, .. } = Schedule::read(&setup.values);
        Ok(Self {
            evaluator: Rc::new(RefCell::new(Evaluator::new(&formulas, map, unit_length as f32))),
            formulas: Rc::new(formulas),
            wins: Wins::new(map),
            scheduled: Scheduled { width, rate, progress: 0.0 },
            spread: setup.data.spread as f32,
            unit_length: unit_length as f32,
            failure: None,
        })
    }

    #[inline(always)]
    fn learn(&mut self, map: &mut Codebook, Sample { point, .. }: Sample) -> usize {
        if self.failure.is_some() {
            return 0;
        }
        let mut evaluator = self.evaluator.borrow_mut();
        let winner = evaluator.evaluate(map, point, &self.wins, self.scheduled);
        if let Err(error) = self.check_step(&evaluator) {
            self.failure = Some(error);
            return winner;
        }
        for (at, (&pull, &is_unit)) in evaluator.pulls().iter().zip(evaluator.occupied()).enumerate() {
            map.block(at, point.len()).move_toward(point, pull & is_unit);
        }
        if self.formulas.grows() {
            let least = f32x4::splat(LEAST_RADIUS * self.spread);
            for (at, (&growth, &is_unit)) in evaluator.growths().iter().zip(evaluator.occupied()).enumerate()
            {
                let mut block = map.block(at, point.len());
                block.set_radius((block.radius() * is_unit.select(growth, f32x4::ONE)).fast_max(least));
            }
        }
        self.wins.count(map, winner, 1.0);
        winner
    }

    fn follow(&mut self, scheduled: Scheduled) {
        self.scheduled = scheduled;
    }

    fn effort(&self) -> usize {
        let sorting = if self.formulas.uses(Variable::Rank) { 20 } else { 0 };
        sorting + self.evaluator.borrow().operations()
    }

    fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn describe(&self, map: &Codebook, model: &mut Model) {
        model.radii = self.has_radii().then(|| map.radii());
        let middle = map.lattice.rows / 2 * map.lattice.cols + map.lattice.cols / 2;
        let trial = self.trial(&mut map.clone(), map.center(middle), &self.wins);
        let distances = map.unpack(trial.variable(Variable::LatticeDistance));
        let pairs = distances.into_iter().zip(map.unpack(trial.pulls()));
        model.pulls = pairs.filter(|(_, pull)| pull.is_finite()).map(Into::into).collect();
    }

    fn explain(&self, update: &mut Update, _: impl Fn(usize) -> Vec<f64>) {
        let mut map = Codebook::new(self.evaluator.borrow().lattice(), &update.centers_before);
        map.set_radii(update.radii_before.as_deref().unwrap_or_default());
        let mut wins = self.wins.clone();
        wins.count(&map, update.winner, -1.0);
        let trial = self.trial(&mut map, update.sample.iter().copied(), &wins);
        let pulls = map.unpack(trial.pulls());
        let strongest = pulls.iter().fold(f64::MIN_POSITIVE, |most, pull| pull.abs().max(most));
        update.neighborhood = pulls.iter().map(|pull| pull / strongest).collect();
        update.scheduled.push(("t", self.scheduled.progress));
        update.columns = vec![
            ("own_d", map.unpack(trial.variable(Variable::Distance))),
            ("r", map.unpack(trial.variable(Variable::LatticeDistance))),
            ("rank", map.unpack(trial.variable(Variable::Rank))),
            ("wins", map.unpack(trial.variable(Variable::Wins))),
            ("own_score", map.unpack(trial.scores())),
            ("own_growth", map.unpack(trial.growths())),
            ("own_pull", pulls),
        ];
    }
}
