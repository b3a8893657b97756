//! Competitive learning. For a sample y, each unit moves by
//!
//! ```text
//! c += α h (y - c)      winner takes all:  h = 1 for the nearest, else 0
//!                       neural gas:        h = exp(-rank / λ), the nearest having rank 0
//! ```
//!
//! α and λ fall geometrically over the run. Winner takes all is the limit λ = 0.

use super::start::{Placement, prototypes};
use super::units::Units;
use crate::algorithms::stream::{Duration, QuantizerRule, Streaming, idle_note, move_toward};
use crate::algorithms::{Algorithm, Capabilities};
use crate::error::Result;
use crate::learner::{Setup, boxed};
use crate::model::{Model, Update};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::{ascending, largest};
use crate::numeric::{geometric, progress};
use crate::params::{Values, params};

pub const WTA: Algorithm = Algorithm {
    id: "wta",
    name: "Winner takes all (WTA)",
    summary: "Only the unit nearest to each sample moves toward it.",
    essentials: &["units", "start"],
    step_name: "sample",
    params: &[Units::TABLE, Placement::TABLE, Duration::TABLE, Rates::TABLE],
    defaults: &[],
    capabilities: Capabilities::QUANTIZER,
    start: |setup| boxed(start(setup, false)),
};

pub const NEURAL_GAS: Algorithm = Algorithm {
    id: "neural-gas",
    name: "Neural gas",
    summary: "Every unit moves toward each sample. The nearest unit moves most, and the others move less in order of their distance.",
    essentials: &["units", "width"],
    params: &[Units::TABLE, Placement::TABLE, Duration::TABLE, Rates::TABLE, Widths::TABLE],
    capabilities: Capabilities::QUANTIZER.magnifying(1.0 / 3.0, "Martinetz"),
    start: |setup| boxed(start(setup, true)),
    ..WTA
};

params! {
    struct Rates {
        /// How far the winner moves toward the sample at the start, as a share of the distance.
        rate: f64 = Number(0.5) => { label: "Learning rate", symbol: "α_0", limits: (1e-6, 1.0), slider: Some((0.001, 1.0)), live: true, main: true }
        /// The learning rate at the last sample.
        final_rate: f64 = Number(0.005) => { label: "Final rate", label_suffices: true, symbol: "α_T", limits: (1e-6, 1.0), slider: Some((0.001, 1.0)), live: true }
    }
}

params! {
    struct Widths {
        /// The starting width of the neighborhood: roughly how many of the nearest units a sample pulls.
        width: f64 = Auto("half the units", |_, values| (values.number("units") / 2.0).into()) => {
            label: "Neighborhood", symbol: "λ_0", limits: (0.001, 10_000.0), slider: Some((0.01, 200.0)), live: true, main: true
        }
        /// The width of the neighborhood at the last sample.
        final_width: f64 = Number(0.01) => { label: "Final neighborhood", label_suffices: true, symbol: "λ_T", limits: (0.001, 10_000.0), slider: Some((0.01, 10.0)), live: true }
    }
}

/// A pull weaker than this share of the winner's is skipped.
const FAINTEST: f64 = 1e-13;

#[derive(Clone)]
pub(super) struct Competitive {
    pub centers: Matrix,
    steps: u64,
    rates: Rates,
    /// This is `None` for winner takes all, which has no neighborhood.
    widths: Option<Widths>,
    last_wins: Vec<u64>,
    distances: Vec<f64>,
}

async fn start(setup: Setup, ranked: bool) -> Result<Streaming<Competitive>> {
    let mut rule = Competitive::new(prototypes(&setup).await?, &setup.values, ranked);
    rule.last_wins.fill(setup.steps(rule.steps).start);
    Ok(Streaming::new(rule, &setup))
}

impl Competitive {
    pub fn new(centers: Matrix, values: &Values, ranked: bool) -> Self {
        Self {
            steps: Duration::read(values).steps,
            rates: Rates::read(values),
            widths: ranked.then(|| Widths::read(values)),
            last_wins: vec![0; centers.rows()],
            distances: Vec::new(),
            centers,
        }
    }
}

impl QuantizerRule for Competitive {
    fn learn(&mut self, step: u64, sample: &[f64], update: &mut Option<Update>) {
        let progress = progress(step, self.steps);
        let rate = geometric(self.rates.rate, self.rates.final_rate, progress);
        let width = self.widths.as_ref().map_or(0.0, |it| geometric(it.width, it.final_width, progress));
        let falloff = libm::exp(-1.0 / width);
        self.distances.clear();
        self.distances.extend(self.centers.iter().map(|center| squared_distance(center, sample)));
        let winner = largest(self.distances.iter().map(|distance| -distance).enumerate()).unwrap_or(0);
        let ranking: &[usize] = if falloff < FAINTEST { &[winner] } else { &ascending(&self.distances) };
        if let Some(update) = update {
            update.winner = winner;
            update.neighborhood = vec![0.0; self.centers.rows()];
            update.scheduled = vec![("rate", rate), ("width", width)];
        }
        let pulls =
            std::iter::successors(Some(1.0), |pull| Some(pull * falloff).filter(|&it| it >= FAINTEST));
        for (&unit, pull) in ranking.iter().zip(pulls) {
            move_toward(&mut self.centers[unit], sample, rate * pull);
            update.iter_mut().for_each(|update| update.neighborhood[unit] = pull);
        }
        self.last_wins[winner] = step;
    }

    fn cost(&self) -> usize {
        self.centers.rows() * (3 * self.centers.cols() + if self.widths.is_some() { 40 } else { 4 })
    }

    fn model(&self, step: u64) -> Model {
        let advice = if self.widths.is_some() {
            "A wider final neighborhood would pull them in."
        } else {
            "Try neural gas, or start on the data."
        };
        let notes = idle_note(self.last_wins.iter().copied(), step, advice);
        Model { centers: Some(self.centers.clone()), notes, ..Model::default() }
    }

    fn tune(&mut self, values: &Values) {
        self.rates = Rates::read(values);
        self.widths = self.widths.take().map(|_| Widths::read(values));
    }
}
