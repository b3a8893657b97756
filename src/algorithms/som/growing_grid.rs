//! The growing grid, after Fritzke (1995). It begins with 2 × 2 units and learns as a SOM does:
//!
//! ```text
//! w_i += ε exp(-r² / 2σ²) (v - w_i)        r = the rows plus the columns between i and the winner
//! ```
//!
//! After λ samples per unit, a row or a column is inserted between the unit that won most often and its
//! farthest neighbor. Once the lattice has reached its full size, ε falls.

use crate::algorithms::stream::{Duration, QuantizerRule, Streaming, move_toward, sampler};
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::distribution::Draws;
use crate::error::{Error, Result, with_commas};
use crate::lattice::neighborhood::CUTOFF;
use crate::lattice::{Lattice, MOST_WEIGHTS, Shape};
use crate::learner::{Setup, boxed};
use crate::model::{Measure, Model, Update};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::largest;
use crate::numeric::{geometric, progress, rounded};
use crate::params::Initial::Auto;
use crate::params::{Facts, Value, Values, params};

pub const ALGORITHM: Algorithm = Algorithm {
    id: "growing-grid",
    name: "Growing grid",
    summary: "A SOM that starts with four units and adds whole rows and columns, so that the data decides the lattice's shape.",
    essentials: &["units", "width"],
    step_name: "sample",
    params: &[Params::TABLE, Duration::TABLE],
    defaults: &[("steps", Auto("about twice the steps that growing takes", default_steps))],
    capabilities: Capabilities::LATTICE,
    start: |setup| boxed(start(setup)),
};

params! {
    struct Params {
        /// The largest number of units that the lattice may grow to.
        units: usize = Auto("120, or half the rows if that is fewer", |facts, _| ((facts.rows / 2).clamp(4, 120) as f64).into()) => {
            label: "Units", symbol: "M", limits: (4.0, 2500.0), slider: Some((4.0, 400.0)), main: true
        }
        /// The number of samples per unit between one new row or column and the next.
        interval: u64 = Number(30.0) => { label: "Growth interval", symbol: "λ", limits: (1.0, 10_000.0), slider: Some((3.0, 200.0)), main: true }
        /// How far across the lattice the winner pulls other units. The width stays constant, so it covers
        /// less of the lattice as that grows.
        width: f64 = Number(0.7) => { label: "Neighborhood", symbol: "σ", limits: (0.01, 100.0), slider: Some((0.2, 3.0)), live: true, main: true }
        /// How far the winner moves toward the sample while the lattice grows, as a share of the distance.
        rate: f64 = Number(0.05) => { label: "Learning rate", symbol: "ε_0", limits: (1e-6, 1.0), slider: Some((0.001, 0.5)), live: true }
        /// The learning rate at the last sample.
        final_rate: f64 = Number(0.005) => { label: "Final rate", label_suffices: true, symbol: "ε_T", limits: (1e-6, 1.0), slider: Some((0.001, 0.5)), live: true }
    }
}

/// A square lattice of M units takes about (2/3) λ M^1.5 samples to grow.
fn default_steps(_: &Facts, values: &Values) -> Value {
    let units = values.number("units");
    rounded(10_000.0 + 1.5 * values.number("interval") * units * units.sqrt(), 2).min(1e9).into()
}

#[derive(Clone)]
struct GrowingGrid {
    params: Params,
    steps: u64,
    lattice: Lattice,
    centers: Matrix,
    /// The number of wins of each unit since the lattice last grew.
    wins: Vec<u64>,
    /// The step at which the lattice stopped growing.
    grown_at: Option<u64>,
}

async fn start(setup: Setup) -> Result<Streaming<GrowingGrid>> {
    let params = Params::read(&setup.values);
    let dims = setup.data.dims();
    let most = MOST_WEIGHTS / dims;
    if params.units > most {
        let message = format!("The limit for {dims}-dimensional data is {} units.", with_commas(most));
        return Err(Error::at("units", message)
            .with_fix(format!("Use {}", with_commas(most)), format!("units={most}")));
    }
    let mut first = Draws::default();
    sampler(&setup).draw(0..4, &mut first);
    let centers = setup.earlier_centers().unwrap_or_else(|| Matrix::from_values(dims, first.values));
    let square = Lattice { shape: Shape::Rectangular, rows: 2, cols: 2 };
    let steps = Duration::read(&setup.values).steps;
    let has_finished = setup.steps(steps).start >= steps;
    let grid = GrowingGrid {
        params,
        steps,
        lattice: setup.earlier().and_then(|model| model.lattice).unwrap_or(square),
        wins: vec![0; centers.rows()],
        centers,
        grown_at: has_finished.then_some(0),
    };
    Ok(Streaming::new(grid, &setup))
}

impl GrowingGrid {
    fn place(&self, unit: usize) -> [usize; 2] {
        [unit / self.lattice.cols, unit % self.lattice.cols]
    }

    fn steps_between(&self, a: usize, b: usize) -> usize {
        self.place(a).iter().zip(self.place(b)).map(|(a, b)| a.abs_diff(b)).sum()
    }

    fn rate(&self, step: u64) -> f64 {
        let Some(grown_at) = self.grown_at else { return self.params.rate };
        geometric(
            self.params.rate,
            self.params.final_rate,
            progress(step - grown_at, self.steps.saturating_sub(grown_at)),
        )
    }

    /// Inserts a row or a column. Returns false if that would exceed the number of units.
    fn grow(&mut self) -> bool {
        let busiest = largest(self.wins.iter().map(|&wins| wins as f64).enumerate()).unwrap_or(0);
        let neighbors = (0..self.centers.rows()).filter(|&unit| self.steps_between(unit, busiest) == 1);
        let apart = |unit: usize| (unit, squared_distance(&self.centers[unit], &self.centers[busiest]));
        let farthest = largest(neighbors.map(apart)).unwrap_or(1);
        // The axis is 0 for a new row, and 1 for a new column.
        let axis = usize::from(self.place(busiest)[0] == self.place(farthest)[0]);
        let before_new = self.place(busiest.min(farthest))[axis];
        let lattice =
            Lattice { rows: self.lattice.rows + 1 - axis, cols: self.lattice.cols + axis, ..self.lattice };
        if lattice.units() > self.params.units {
            return false;
        }
        // Each center is the mean of two old centers. For a new unit they are its two neighbors, and for an
        // old unit both are its own center.
        let old_center = |unit: usize, shifts_from: usize| {
            let mut place = [unit / lattice.cols, unit % lattice.cols];
            place[axis] -= usize::from(place[axis] > shifts_from);
            &self.centers[place[0] * self.lattice.cols + place[1]]
        };
        self.centers = Matrix::from_fn(lattice.units(), self.centers.cols(), |unit, column| {
            (old_center(unit, before_new)[column] + old_center(unit, before_new + 1)[column]) / 2.0
        });
        self.lattice = lattice;
        self.wins = vec![0; lattice.units()];
        true
    }
}

impl QuantizerRule for GrowingGrid {
    fn learn(&mut self, step: u64, sample: &[f64], update: &mut Option<Update>) {
        let nearness = self.centers.iter().map(|center| -squared_distance(center, sample));
        let winner = largest(nearness.enumerate()).unwrap_or(0);
        let rate = self.rate(step);
        let width = self.params.width;
        let closeness_at = |steps: usize| libm::exp(-0.5 * (steps * steps) as f64 / (width * width));
        let by_steps: Vec<f64> = (0..=(CUTOFF * width) as usize).map(closeness_at).collect();
        let closeness = |unit: usize| by_steps.get(self.steps_between(unit, winner)).copied().unwrap_or(0.0);
        let neighborhood: Vec<f64> = (0..self.centers.rows()).map(closeness).collect();
        for (center, &closeness) in self.centers.iter_mut().zip(&neighborhood).filter(|(_, it)| **it > 0.0) {
            move_toward(center, sample, rate * closeness);
        }
        if let Some(update) = update {
            update.winner = winner;
            update.neighborhood = neighborhood;
            update.scheduled = vec![("rate", rate), ("width", width)];
        }
        self.wins[winner] += 1;
        let is_due = self.wins.iter().sum::<u64>() >= self.params.interval * self.wins.len() as u64;
        if is_due && self.grown_at.is_none() {
            *update = None;
            self.grown_at = (!self.grow()).then_some(step);
        }
    }

    fn cost(&self) -> usize {
        self.centers.rows() * (3 * self.centers.cols() + 30)
    }

    fn model(&self, _: u64) -> Model {
        let Lattice { rows, cols, .. } = self.lattice;
        let phase = if self.grown_at.is_some() { "Fine-tuning" } else { "Growing" };
        Model {
            centers: Some(self.centers.clone()),
            lattice: Some(self.lattice),
            measures: vec![Measure::new("units", "Units", self.centers.rows() as f64)],
            phase: format!("{phase}, {rows} × {cols}"),
            ..Model::default()
        }
    }

    fn tune(&mut self, values: &Values) {
        self.params = Params::read(values);
    }
}
