//! Growing neural gas, and its variant with utility, after Fritzke (1995, 1997).
//!
//! Each sample moves its nearest unit and that unit's neighbors, and links the two nearest units. Links that
//! are not renewed age and are removed. At regular intervals, a unit is added where the error is largest.
//! With utility, the least useful unit may be removed first. Published versions order these operations
//! differently, and the order here is our own.

use super::units::{Units, checked_units};
use crate::algorithms::stream::{Duration, QuantizerRule, Streaming, idle_note, move_toward, sampler};
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::distribution::Draws;
use crate::embedding::graph::{Edge, Graph};
use crate::error::{Error, Result};
use crate::learner::{Setup, boxed};
use crate::model::{Measure, Model, Update};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::largest;
use crate::params::{Param, Values, params};
use std::rc::Rc;

const TWO_OR_MORE: &[Param] = &[Param { limits: (2.0, Units::TABLE[0].limits.1), ..Units::TABLE[0] }];

pub const GNG: Algorithm = Algorithm {
    id: "gng",
    name: "Growing neural gas (GNG)",
    summary: "Grows a graph from two units, and adds each new unit where the error is largest.",
    essentials: &["units", "interval"],
    step_name: "sample",
    params: &[TWO_OR_MORE, Duration::TABLE, Growth::TABLE],
    defaults: &[],
    capabilities: Capabilities::QUANTIZER,
    start: |setup| boxed(start(setup, false)),
};

pub const GNG_U: Algorithm = Algorithm {
    id: "gng-u",
    name: "Growing neural gas with utility (GNG-U)",
    summary: "Works like growing neural gas, but recycles its least useful unit, so it can follow data that moves.",
    essentials: &["units", "utility"],
    params: &[TWO_OR_MORE, Duration::TABLE, Growth::TABLE, Recycling::TABLE],
    start: |setup| boxed(start(setup, true)),
    ..GNG
};

params! {
    struct Growth {
        /// How far the winner moves toward the sample, as a share of the distance.
        rate: f64 = Number(0.05) => { label: "Learning rate", symbol: "ε_b", limits: (1e-6, 1.0), slider: Some((0.001, 0.5)), live: true, main: true }
        /// The learning rate of the winner's neighbors in the graph.
        neighbor_rate: f64 = Number(0.0006) => { label: "Neighbors' rate", symbol: "ε_n", limits: (0.0, 1.0), slider: Some((0.0001, 0.1)), live: true }
        /// The number of samples between one new unit and the next.
        interval: u64 = Number(100.0) => { label: "Growth interval", symbol: "λ", limits: (1.0, 1e6), slider: Some((10.0, 1000.0)), live: true, main: true }
        /// An edge is removed once its two units have won more than this many samples without renewing it.
        edge_age: u64 = Number(88.0) => { label: "Maximum edge age", symbol: "a_max", limits: (1.0, 10_000.0), slider: Some((5.0, 300.0)), live: true }
        /// The share of each unit's error and utility that is forgotten with each sample.
        forgetting: f64 = Number(0.0005) => { label: "Forgetting", symbol: "β", limits: (0.0, 0.5), slider: Some((0.0001, 0.01)), live: true }
    }
}

params! {
    struct Recycling {
        /// The least useful unit is removed when the largest error exceeds this multiple of its utility. A
        /// lower value recycles units sooner.
        utility: f64 = Number(3.0) => { label: "Utility threshold", symbol: "k", limits: (0.01, 10_000.0), slider: Some((0.3, 30.0)), live: true, main: true }
    }
}

#[derive(Clone)]
struct Unit {
    center: Vec<f64>,
    error: f64,
    /// How much the total error would grow without this unit.
    utility: f64,
    last_win: u64,
}

#[derive(Clone)]
struct Link {
    /// The two units, lower index first.
    ends: [usize; 2],
    age: u64,
}

impl Link {
    fn across(&self, unit: usize) -> Option<usize> {
        let [a, b] = self.ends;
        (a == unit || b == unit).then(|| a + b - unit)
    }
}

#[derive(Clone)]
pub(super) struct Growing {
    /// The units, oldest first.
    units: Vec<Unit>,
    /// The links, sorted by their ends.
    links: Vec<Link>,
    most_units: usize,
    growth: Growth,
    recycling: Option<Recycling>,
    recycled: u64,
    /// The number of consecutive intervals in which a unit was recycled while the network was still below its
    /// full size.
    stalled: u64,
}

async fn start(setup: Setup, recycles: bool) -> Result<Streaming<Growing>> {
    // As the first stage of an embedding, GNG gets that method's limits on `units`, which allow a single
    // unit.
    if checked_units(&setup).await?.0 < 2 {
        return Err(Error::at(
            "units",
            "Growing neural gas starts with two units, so it needs at least two.",
        )
        .with_fix("Use 2", "units=2"));
    }
    let mut first = Draws::default();
    sampler(&setup).draw(0..2, &mut first);
    let first_two = Matrix::from_values(setup.data.dims(), first.values);
    let mut rule = Growing::new(&first_two, &setup.values, recycles);
    if let Some(continuation) = &setup.continuation {
        rule.restore(&continuation.model, continuation.steps.start);
    }
    Ok(Streaming::new(rule, &setup))
}

impl Growing {
    pub fn new(first_two: &Matrix, values: &Values, recycles: bool) -> Self {
        Self {
            units: first_two
                .iter()
                .map(|it| Unit { center: it.to_vec(), error: 0.0, utility: 0.0, last_win: 0 })
                .collect(),
            links: vec![Link { ends: [0, 1], age: 0 }],
            most_units: Units::read(values).units,
            growth: Growth::read(values),
            recycling: recycles.then(|| Recycling::read(values)),
            recycled: 0,
            stalled: 0,
        }
    }

    /// Restores the units and links of an `earlier` model. Errors, utilities and ages start again at zero.
    fn restore(&mut self, earlier: &Model, step: u64) {
        let Some(centers) = earlier.centers.as_ref().filter(|centers| centers.rows() >= 2) else { return };
        let unit =
            |center: &[f64]| Unit { center: center.to_vec(), error: 0.0, utility: 0.0, last_win: step };
        self.units = centers.iter().map(unit).collect();
        self.links.clear();
        for [a, b] in earlier.edges().unwrap_or_default() {
            self.renew_link(a, b);
        }
    }

    fn neighbors(&self, unit: usize) -> impl Iterator<Item = usize> {
        self.links.iter().filter_map(move |link| link.across(unit))
    }

    fn renew_link(&mut self, a: usize, b: usize) {
        let ends = [a.min(b), a.max(b)];
        match self.links.binary_search_by_key(&ends, |link| link.ends) {
            Ok(at) => self.links[at].age = 0,
            Err(at) => self.links.insert(at, Link { ends, age: 0 }),
        }
    }

    fn remove(&mut self, unit: usize) {
        self.units.remove(unit);
        self.links.retain(|link| link.across(unit).is_none());
        self.links
            .iter_mut()
            .flat_map(|link| &mut link.ends)
            .for_each(|end| *end -= usize::from(*end > unit));
    }

    /// Removes the winner's expired links, and any units that are left without a link. Returns whether a unit
    /// was removed.
    fn prune(&mut self, winner: usize) -> bool {
        let oldest = self.growth.edge_age;
        let old = self.links.extract_if(.., |link| link.age > oldest && link.across(winner).is_some());
        let mut alone: Vec<usize> = old.filter_map(|link| link.across(winner)).collect();
        alone.retain(|&unit| self.neighbors(unit).next().is_none());
        alone.iter().rev().for_each(|&unit| self.remove(unit));
        !alone.is_empty()
    }

    fn recycle(&mut self) -> bool {
        let Some(Recycling { utility: threshold }) = self.recycling else { return false };
        let worst_error = self.units.iter().map(|unit| unit.error).fold(0.0, f64::max);
        let idlest = largest(self.units.iter().map(|unit| -unit.utility).enumerate()).unwrap_or(0);
        let due = self.units.len() > 2 && worst_error > threshold * self.units[idlest].utility;
        self.stalled = if due && self.units.len() < self.most_units { self.stalled + 1 } else { 0 };
        if due {
            self.remove(idlest);
            self.recycled += 1;
        }
        due
    }

    /// Inserts a unit halfway between the unit with the largest error and its neighbor with the largest
    /// error.
    fn insert(&mut self, step: u64) -> Option<()> {
        let mut linked = vec![false; self.units.len()];
        self.links.iter().flat_map(|link| link.ends).for_each(|end| linked[end] = true);
        let with_error = |unit: usize| (unit, self.units[unit].error);
        let worst = largest((0..self.units.len()).filter(|&unit| linked[unit]).map(with_error))?;
        let other = largest(self.neighbors(worst).map(with_error))?;
        self.links.retain(|link| link.across(worst) != Some(other));
        for unit in [worst, other] {
            self.units[unit].error /= 2.0;
            self.renew_link(unit, self.units.len());
        }
        let a = &self.units[worst];
        let b = &self.units[other];
        let mean = |x: f64, y: f64| (x + y) / 2.0;
        let center = a.center.iter().zip(&b.center).map(|(&a, &b)| mean(a, b)).collect();
        let error = mean(a.error, b.error);
        let utility = mean(a.utility, b.utility);
        self.units.push(Unit { center, error, utility, last_win: step });
        Some(())
    }
}

impl QuantizerRule for Growing {
    fn learn(&mut self, step: u64, sample: &[f64], update: &mut Option<Update>) {
        let Growth { rate, neighbor_rate, interval, forgetting, .. } = self.growth;
        let [mut first, mut second] = [(0, f64::INFINITY); 2];
        for next in self.units.iter().map(|unit| squared_distance(&unit.center, sample)).enumerate() {
            if next.1 < second.1 {
                (first, second) = if next.1 < first.1 { (next, first) } else { (first, next) };
            }
        }
        if let Some(update) = update {
            update.winner = first.0;
            update.neighborhood = vec![0.0; self.units.len()];
            update.neighborhood[first.0] = 1.0;
            self.neighbors(first.0).for_each(|unit| update.neighborhood[unit] = neighbor_rate / rate);
            update.scheduled = vec![("rate", rate)];
        }
        let winner = &mut self.units[first.0];
        winner.error += first.1;
        winner.utility += second.1 - first.1;
        winner.last_win = step;
        move_toward(&mut winner.center, sample, rate);
        for link in &mut self.links {
            if let Some(neighbor) = link.across(first.0) {
                move_toward(&mut self.units[neighbor].center, sample, neighbor_rate);
                link.age += 1;
            }
        }
        self.renew_link(first.0, second.0);
        let mut renumbered = self.prune(first.0);
        if (step + 1).is_multiple_of(interval) {
            renumbered |= self.recycle();
            renumbered |= self.units.len() < self.most_units && self.insert(step).is_some();
        }
        if renumbered {
            *update = None;
        }
        // The sums of a stranded unit would decay into subnormal numbers, which are slow.
        let fade = |sum: f64| if sum > 1e-280 { sum * (1.0 - forgetting) } else { 0.0 };
        self.units
            .iter_mut()
            .for_each(|unit| (unit.error, unit.utility) = (fade(unit.error), fade(unit.utility)));
    }

    fn cost(&self) -> usize {
        self.most_units * (2 * self.units[0].center.len() + 10) + 6 * self.links.len()
    }

    fn model(&self, step: u64) -> Model {
        let centers = Matrix::from_rows(&self.units.iter().map(|unit| &unit.center).collect::<Vec<_>>());
        let edges =
            self.links.iter().map(|link| Edge::between(&centers, link.ends[0], link.ends[1])).collect();
        let advice = match self.recycling {
            Some(_) => "A lower utility threshold would recycle them sooner.",
            None => "They are stranded away from the data. GNG with utility would recycle them.",
        };
        let mut notes = idle_note(self.units.iter().map(|unit| unit.last_win), step, advice);
        if self.stalled >= 10 {
            notes.push("Units are removed as fast as they are added. Raise the utility threshold.".into());
        }
        let mut measures = vec![Measure::new("units", "Units", centers.rows() as f64)];
        if self.recycling.is_some() {
            measures.push(Measure::new("recycled_units", "Recycled units", self.recycled as f64));
        }
        let graph = Some(Rc::new(Graph { nodes: centers.rows(), edges, bridges: 0 }));
        Model { centers: Some(centers), graph, measures, notes, ..Model::default() }
    }

    fn tune(&mut self, values: &Values) {
        self.growth = Growth::read(values);
        self.recycling = self.recycling.take().map(|_| Recycling::read(values));
    }
}
