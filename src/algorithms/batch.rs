//! The training loop that all batch lattices share. Each step applies an [`Epoch`] rule to all the points.

use super::online::{cooling_to_half, starting_centers};
use crate::data::Dataset;
use crate::error::Result;
use crate::lattice::Lattice;
use crate::learner::{Learner, Setup};
use crate::model::{Measure, Model};
use crate::numeric::matrix::Matrix;
use crate::numeric::random::Purpose;
use crate::numeric::{geometric, progress, rounded};
use crate::params::{Values, params};
use std::ops::Range;
use std::rc::Rc;

params! {
    pub struct Epochs {
        /// The number of passes over all the points.
        steps: u64 = Number(120.0) => { label: "Epochs", counts_steps: true, symbol: "T", limits: (1.0, 100_000.0), slider: Some((1.0, 500.0)) }
    }
}

params! {
    pub struct Cooling {
        /// The starting width of the neighborhood: how far across the lattice a point pulls units, in lattice
        /// steps.
        width: f64 = Auto("half the lattice's longer side", |_, values| (Lattice::read(values).side() as f64 / 2.0).into()) => {
            label: "Neighborhood", symbol: "σ_Λ0", limits: (0.01, 2e6), slider: Some((0.1, 20.0)), live: true, main: true
        }
        /// How fast the neighborhood narrows. Its final width is exp(-c) times its starting width.
        cooling: f64 = Auto("so that the width ends at 0.5", cooling_to_half) => {
            label: "Cooling", symbol: "c", limits: (0.0, 100.0), slider: Some((0.0, 10.0)), live: true
        }
    }
}

params! {
    /// A radius that all kernels share, and that shrinks by the same factor in each epoch.
    pub struct Shrinking {
        /// The starting radius of all kernels. For a table, it is in multiples of the data's spread.
        radius: f64 = Auto("0.7 of the data's spread", |facts, _| rounded(0.7 * facts.spread, 2).into()) => {
            label: "Starting radius", symbol: "σ_0", limits: (0.001, 1000.0), slider: Some((0.01, 2.0)), carry: Carry::Length, live: true
        }
        /// The radius of all kernels in the last epoch.
        final_radius: f64 = Auto("0.1 of the data's spread", |facts, _| rounded(0.1 * facts.spread, 2).into()) => {
            label: "Final radius", label_suffices: true, symbol: "σ_T", limits: (0.0001, 1000.0), slider: Some((0.001, 0.5)), carry: Carry::Length, live: true, main: true
        }
    }
}

/// The state of a batch lattice between two epochs.
#[derive(Clone)]
pub struct Map {
    pub data: Rc<Dataset>,
    /// Where the user's pointer is, for a distribution that follows it.
    pub pointer: [f64; 2],
    /// The method's parameters, including any edits made during the run.
    pub values: Values,
    pub lattice: Lattice,
    pub centers: Matrix,
    pub radii: Option<Vec<f64>>,
    /// Goes from 0 in the first epoch to 1 in the last.
    pub progress: f64,
}

impl Map {
    /// The current width of the neighborhood. The method must declare [`Cooling`].
    pub fn width(&self) -> f64 {
        let Cooling { width, cooling } = Cooling::read(&self.values);
        width * libm::exp(-cooling * self.progress)
    }

    /// Sets all kernels to the radius scheduled for this epoch, and returns it. The method must declare
    /// [`Shrinking`].
    pub fn shrink(&mut self) -> f64 {
        let Shrinking { radius, final_radius } = Shrinking::read(&self.values);
        let radius = geometric(radius, final_radius, self.progress) * self.data.unit_length();
        self.set_radii(radius);
        radius
    }

    pub fn set_radii(&mut self, radius: f64) {
        self.radii = Some(vec![radius; self.lattice.units()]);
    }
}

pub trait Epoch: Clone + 'static {
    /// Runs one epoch on all `points`. If the rule has an objective, returns its value for the map as it was
    /// before the epoch.
    async fn learn(&mut self, map: &mut Map, points: &Matrix) -> Option<Measure>;

    /// Adds to the model whatever the rule has learned besides centers and radii.
    fn describe(&self, _map: &Map, _model: &mut Model) {}

    /// The bytes that the rule holds and does not share with its clones.
    fn bytes(&self) -> usize {
        0
    }
}

#[derive(Clone)]
pub struct Batch<E> {
    rule: E,
    map: Map,
    objective: Option<Measure>,
    end: u64,
}

impl<E: Epoch> Batch<E> {
    /// `prepare` builds the rule, and sets the starting radii if the rule has radii.
    pub async fn start(setup: Setup, prepare: impl AsyncFnOnce(&mut Map) -> Result<E>) -> Result<Self> {
        let mut map = starting_map(&setup)?;
        let rule = prepare(&mut map).await?;
        if let Some(earlier) = setup.earlier() {
            map.centers = setup.earlier_centers().unwrap_or(map.centers);
            map.radii = earlier.radii.clone().or(map.radii);
        }
        let end = setup.steps(Epochs::read(&setup.values).steps).end;
        Ok(Self { rule, map, objective: None, end })
    }
}

fn starting_map(setup: &Setup) -> Result<Map> {
    let lattice = Lattice::checked(&setup.values, setup.data.dims())?;
    Ok(Map {
        data: setup.data.clone(),
        pointer: setup.pointer,
        values: setup.values.clone(),
        lattice,
        centers: starting_centers(setup, &lattice, &mut setup.stream(Purpose::Start)),
        radii: None,
        progress: 0.0,
    })
}

impl<E: Epoch> Learner for Batch<E> {
    async fn advance(&mut self, steps: Range<u64>) -> Result<u64> {
        let data = self.map.data.clone();
        let moved = data.moves().then(|| data.points_at(steps.start, self.map.pointer, usize::MAX));
        self.map.progress = progress(steps.start, Epochs::read(&self.map.values).steps);
        self.objective = self.rule.learn(&mut self.map, moved.as_ref().unwrap_or(&data.points)).await;
        Ok(steps.start + 1)
    }

    fn end(&self) -> u64 {
        self.end
    }

    fn model(&self) -> Model {
        let mut model = Model {
            centers: Some(self.map.centers.clone()),
            radii: self.map.radii.clone(),
            lattice: Some(self.map.lattice),
            measures: self.objective.iter().cloned().collect(),
            ..Model::default()
        };
        self.rule.describe(&self.map, &mut model);
        model
    }

    fn tune(&mut self, values: &Values) {
        self.map.values = values.clone();
    }

    fn move_pointer(&mut self, pointer: [f64; 2]) {
        self.map.pointer = pointer;
    }

    fn bytes(&self, _: &Model) -> usize {
        16 * self.map.centers.values().len() + self.rule.bytes()
    }
}

/// Naive versions of the operations in batch rules, for tests to compare with.
#[cfg(test)]
pub mod plain {
    use crate::lattice::Lattice;
    use crate::numeric::matrix::Matrix;
    use crate::run::Driver;

    pub const LATTICES: [&str; 4] = ["rectangular", "hexagonal", "ring", "torus"];

    pub fn centers(run: &mut Driver, step: u64) -> Matrix {
        run.go_to(step).model().centers.clone().unwrap()
    }

    pub fn closeness(lattice: Lattice, width: f64, a: usize, b: usize) -> f64 {
        libm::exp(-lattice.squared_distance(a, b) / (2.0 * width * width))
    }

    /// Divides each row by its sum.
    pub fn normalized(mut weights: Matrix) -> Matrix {
        for row in weights.iter_mut() {
            let total: f64 = row.iter().sum();
            row.iter_mut().for_each(|weight| *weight /= total);
        }
        weights
    }

    pub fn product(a: &Matrix, b: &Matrix) -> Matrix {
        Matrix::from_fn(a.rows(), b.cols(), |i, j| (0..a.cols()).map(|k| a[i][k] * b[k][j]).sum())
    }

    pub fn transposed(matrix: &Matrix) -> Matrix {
        Matrix::from_fn(matrix.cols(), matrix.rows(), |i, j| matrix[j][i])
    }

    /// `weights` has a row for each point and a column for each unit.
    pub fn weighted_means(weights: &Matrix, points: &Matrix) -> Matrix {
        product(&normalized(transposed(weights)), points)
    }

    /// Fails unless the measure `key` never moves against `direction`, and improves over the run.
    #[track_caller]
    pub fn assert_monotone(preset: &str, key: &str, direction: f64) {
        let mut run = crate::testing::open(preset);
        let mut read = |step| run.go_to(step).model().measures.iter().find(|it| it.key == key).unwrap().value;
        let values: Vec<_> = (1..=25).map(|step| direction * read(step)).collect();
        assert!(
            values.is_sorted_by(|a, b| *b > a - 1e-9) && values[24] > values[0] + 1e-4,
            "{preset}: {values:?}"
        );
    }
}
