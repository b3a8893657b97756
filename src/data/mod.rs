//! The data that a method learns from. [`Dataset`] represents both distributions and tables.

pub mod catalog;
mod classics;
pub mod distribution;
pub mod entry;
pub mod gaps;
mod logarithm;
pub mod picture;
mod pitfalls;
pub mod principal;
pub mod projection;
pub mod sampler;
pub mod scaling;
mod shapes;

use crate::error::{Error, Result};
use crate::note::Note;
use crate::numeric::eigen::Principal;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;
use crate::params::Facts;
use crate::table::{Features, Reading, Table};
use distribution::{Distribution, Draws};
use principal::Solver;
use scaling::{Preparation, Scaling};
use std::cell::OnceCell;
use std::rc::Rc;

/// A row with a working-space coordinate beyond this is too far from the data to be scored.
pub const FARTHEST: f64 = 1e12;

/// The data of a run. All values are in the working space, which means a distribution's own coordinates, or a
/// table's values after [`Scaling`].
pub struct Dataset {
    /// The training rows. Online methods draw fresh samples from a distribution instead.
    pub points: Matrix,
    /// The distances between the points, if the user gave a distance matrix. The points are then its classical MDS
    /// coordinates.
    pub distances: Option<Matrix>,
    /// The class of each point; empty if the data has none.
    pub classes: Vec<usize>,
    pub class_names: Vec<String>,
    /// Points that are kept out of training, for scoring. A table has them only if the key `holdout` is set.
    pub held_out: Matrix,
    pub held_out_classes: Vec<usize>,
    /// The point and column of each missing value. Held-out points are numbered after the training points.
    /// Methods need complete rows, so each gap holds a value borrowed from a similar row.
    pub gaps: Vec<(usize, usize)>,
    /// Each point's true coordinates on the unrolled manifold, if they are known.
    pub sheet: Option<Matrix>,
    pub names: Vec<String>,
    /// How the table was read. New rows are read the same way.
    pub reading: Option<Reading>,
    pub scaling: Scaling,
    pub principal: Principal,
    /// The RMS distance from the mean, s.
    pub spread: f64,
    pub origin: Origin,
    /// A cache of the true density on the grid where errors are measured. Every measurement needs it.
    pub gridded_truth: OnceCell<Vec<f64>>,
    /// A cache of each point's nearest neighbors. Every frame that is colored by neighbor errors needs them.
    pub nearest: OnceCell<Rc<Sparse>>,
    pub notes: Vec<Note>,
}

pub enum Origin {
    Distribution(Box<dyn Distribution>),
    Table {
        table: Box<Table>,
        /// The table row that each point came from: first the training points, then the held-out points.
        rows: Vec<usize>,
        total_rows: usize,
    },
    /// The data of a map that was saved without its table. Only a summary is available, and there are no
    /// points.
    Absent {
        training_rows: usize,
        /// The checksum by which the table is recognized when it is given again.
        rows_checksum: Option<String>,
    },
}

/// What a map needs to know about its data when the rows are not available.
pub struct Summary {
    pub names: Vec<String>,
    pub class_names: Vec<String>,
    pub training_rows: usize,
    pub rows_checksum: Option<String>,
    pub reading: Option<Reading>,
    pub scaling: Scaling,
    pub principal: Principal,
    pub spread: f64,
}

impl Dataset {
    pub async fn from_distribution(distribution: Box<dyn Distribution>, count: usize, seed: u64) -> Self {
        let draw = |count, seed, purpose| {
            let mut draws = Draws::default();
            distribution.fill(&mut Stream::new(seed, purpose), count, &mut draws);
            draws
        };
        let dims = distribution.bounds().len();
        // The spread and principal axes come from a fixed sample, so that defaults do not change with the
        // seed.
        let typical = Matrix::from_values(dims, draw(4000, 0, Purpose::Start).values);
        let principal = Principal::of(&typical).await;
        let training = draw(count, seed, Purpose::Data);
        let held_out = draw(2000, seed, Purpose::Measurement);
        Self {
            points: Matrix::from_values(dims, training.values),
            distances: None,
            classes: training.classes,
            class_names: distribution.class_names(),
            held_out: Matrix::from_values(dims, held_out.values),
            held_out_classes: held_out.classes,
            gaps: Vec::new(),
            sheet: (!training.sheet.is_empty()).then(|| Matrix::from_values(2, training.sheet)),
            names: distribution.names().iter().map(|&name| name.into()).collect(),
            reading: None,
            scaling: Scaling::identity(dims),
            spread: spread(&typical, &principal.mean).await,
            principal,
            origin: Origin::Distribution(distribution),
            gridded_truth: OnceCell::new(),
            nearest: OnceCell::new(),
            notes: Vec::new(),
        }
    }

    /// Builds the data from a table's features. If `scaling` is `None`, a scaling is fitted to the training
    /// rows.
    pub async fn from_table(
        table: Table,
        mut features: Features,
        preparation: &Preparation,
        solver: Solver,
        seed: u64,
        scaling: Option<Scaling>,
    ) -> Result<Self> {
        let (mut held_out, held_out_classes) = hold_out(&mut features, preparation.holdout, seed);
        let scaling = match scaling {
            Some(scaling) => scaling,
            None if table.distances().is_some() => Scaling::keeping_distances(&mut features).await?,
            None => Scaling::fit(&mut features, preparation.scale).await?,
        };
        let Features { names, mut values, kept, total_rows, classes, class_names, notes, .. } = features;
        for row in values.iter_mut().chain(held_out.iter_mut()) {
            scaling.to_working(row);
            work(4 * row.len()).await;
        }
        if held_out.values().iter().any(|value| value.abs() > FARTHEST) {
            return Err(Error::at("holdout", "A held-out row is too far from all others to be scored."));
        }
        let mut gaps = gaps::find(&values);
        gaps.extend(gaps::find(&held_out).iter().map(|&(row, column)| (values.rows() + row, column)));
        if !gaps.is_empty() {
            let donors = gaps::donors(&values, gaps.len());
            gaps::fill_from_nearest(&mut values, &donors).await;
            gaps::fill_from_nearest(&mut held_out, &donors).await;
        }
        let distances = table.distances().map(|all| {
            let mut distances = all.select_square(&kept[..values.rows()]);
            distances.values_mut().iter_mut().for_each(|distance| *distance /= scaling.zoom);
            distances
        });
        let principal = solver.principal(&values).await;
        Ok(Self {
            spread: spread(&values, &principal.mean).await,
            points: values,
            distances,
            classes,
            class_names,
            held_out,
            held_out_classes,
            gaps,
            sheet: None,
            names,
            reading: Some(table.reading()),
            scaling,
            principal,
            origin: Origin::Table { table: Box::new(table), rows: kept, total_rows },
            gridded_truth: OnceCell::new(),
            nearest: OnceCell::new(),
            notes,
        })
    }

    pub fn without_rows(summary: Summary) -> Self {
        let no_points = Matrix::zeros(0, summary.names.len());
        Self {
            points: no_points.clone(),
            distances: None,
            classes: Vec::new(),
            class_names: summary.class_names,
            held_out: no_points,
            held_out_classes: Vec::new(),
            gaps: Vec::new(),
            sheet: None,
            names: summary.names,
            reading: summary.reading,
            scaling: summary.scaling,
            principal: summary.principal,
            spread: summary.spread,
            origin: Origin::Absent {
                training_rows: summary.training_rows,
                rows_checksum: summary.rows_checksum,
            },
            gridded_truth: OnceCell::new(),
            nearest: OnceCell::new(),
            notes: Vec::new(),
        }
    }

    pub fn has_rows(&self) -> bool {
        !matches!(self.origin, Origin::Absent { .. })
    }

    pub fn training_rows(&self) -> usize {
        match self.origin {
            Origin::Absent { training_rows, .. } => training_rows,
            _ => self.points.rows(),
        }
    }

    /// The table's data row that a point came from. A distribution's points are their own rows.
    pub fn row_of(&self, point: usize) -> usize {
        match &self.origin {
            Origin::Table { rows, .. } => rows[point],
            _ => point,
        }
    }

    /// The number of training points, plus the number of a table's held-out points.
    pub fn all_points(&self) -> usize {
        self.points.rows() + if self.table().is_some() { self.held_out.rows() } else { 0 }
    }

    /// A training point, or a held-out point. Held-out points are numbered after the training points.
    pub fn point(&self, point: usize) -> &[f64] {
        match point.checked_sub(self.points.rows()) {
            Some(held_out) => &self.held_out[held_out],
            None => &self.points[point],
        }
    }

    /// The class of a training point or of a held-out point, if the data has classes.
    pub fn class_of(&self, point: usize) -> Option<usize> {
        self.classes.get(point).or_else(|| self.held_out_classes.get(point - self.classes.len())).copied()
    }

    /// Rearranges one item per point into the order of the table's rows, with `None` for rows that were left
    /// out. Items for held-out points follow those for training points.
    pub fn by_table_row<T: Clone>(&self, items: impl Iterator<Item = T>) -> Vec<Option<T>> {
        let Origin::Table { rows, total_rows, .. } = &self.origin else { return items.map(Some).collect() };
        let mut ordered = vec![None; *total_rows];
        for (&row, item) in rows.iter().zip(items) {
            ordered[row] = Some(item);
        }
        ordered
    }

    /// Returns the training points followed by a table's held-out points, with NaN restored in each gap.
    pub fn all_rows(&self) -> Matrix {
        let held_out = if self.distribution().is_none() { self.held_out.values() } else { &[] };
        self.with_gaps(Matrix::from_values(self.dims(), [self.points.values(), held_out].concat()))
    }

    /// Restores NaN in each gap of `points`, which must be the first points of this data.
    pub fn with_gaps(&self, mut points: Matrix) -> Matrix {
        let count = points.rows();
        for &(point, column) in self.gaps.iter().filter(|(point, _)| *point < count) {
            points[point][column] = f64::NAN;
        }
        points
    }

    pub fn dims(&self) -> usize {
        self.points.cols()
    }

    /// The distance between two training points.
    pub fn distance(&self, a: usize, b: usize) -> f64 {
        match &self.distances {
            Some(distances) => distances[a][b],
            None => squared_distance(&self.points[a], &self.points[b]).sqrt(),
        }
    }

    pub fn distribution(&self) -> Option<&dyn Distribution> {
        match &self.origin {
            Origin::Distribution(distribution) => Some(distribution.as_ref()),
            _ => None,
        }
    }

    pub fn table(&self) -> Option<&Table> {
        match &self.origin {
            Origin::Table { table, .. } => Some(table),
            _ => None,
        }
    }

    pub fn moves(&self) -> bool {
        self.distribution().is_some_and(Distribution::moves)
    }

    /// Returns up to `most` of the points. For a moving distribution, they are at their positions at `step`.
    pub fn points_at(&self, step: u64, pointer: [f64; 2], most: usize) -> Matrix {
        let mut points = self.points.thinned(most);
        if let Some(distribution) = self.distribution() {
            points.iter_mut().for_each(|point| distribution.carry(step, pointer, point));
        }
        points
    }

    /// The working-space length that a preset's length of 1 stands for: 1 for a distribution, and the spread
    /// for a table.
    pub fn unit_length(&self) -> f64 {
        if self.distribution().is_some() { 1.0 } else { self.spread }
    }

    fn first_distinct_rows(&self) -> usize {
        const MOST: usize = 100;
        if !self.has_rows() {
            return self.training_rows().min(MOST);
        }
        let mut seen = Vec::new();
        for point in self.points.iter() {
            if !seen.contains(&point) {
                seen.push(point);
            }
            if seen.len() == MOST {
                break;
            }
        }
        seen.len()
    }

    pub fn facts(&self) -> Facts {
        Facts {
            dims: self.dims(),
            rows: self.training_rows(),
            distinct: self.first_distinct_rows(),
            planar: self.distribution().is_some() && self.dims() == 2,
            moves: self.moves(),
            spread: self.spread / self.unit_length(),
        }
    }
}

/// Removes a `share` of the rows from `features`, and returns those rows with their classes. Their row
/// numbers move to the end of `features.kept`.
fn hold_out(features: &mut Features, share: f64, seed: u64) -> (Matrix, Vec<usize>) {
    let Features { values, kept, classes, .. } = features;
    let count = values.rows();
    let training = (count - (share * count as f64).round() as usize).max(count.min(2));
    if training == count {
        return (Matrix::zeros(0, values.cols()), Vec::new());
    }
    let mut order = Stream::new(seed, Purpose::Data).permutation(count);
    order[..training].sort_unstable();
    let held_out = values.select(&order[training..]);
    *values = values.select(&order[..training]);
    let reorder = |list: &[usize]| order.iter().filter_map(|&row| list.get(row).copied()).collect();
    *kept = reorder(kept);
    *classes = reorder(classes);
    (held_out, classes.split_off(training.min(classes.len())))
}

async fn spread(points: &Matrix, mean: &[f64]) -> f64 {
    let mut sum = 0.0;
    for point in points.iter() {
        sum += squared_distance(point, mean);
        work(4 * point.len()).await;
    }
    (sum / points.rows() as f64).sqrt()
}
