//! Converts between a table's original units and the working space, in which values have a magnitude near 1
//! regardless of their original units.

use super::logarithm::{self, from_log, to_log};
use crate::error::{Error, Result, quoted, with_commas};
use crate::note::Note;
use crate::numeric::matrix::Matrix;
use crate::numeric::order::{higher, lower, sorted_by};
use crate::numeric::task::work;
use crate::params::{choices, params};
use crate::table::Features;
use serde::{Deserialize, Serialize};

choices! {
    pub enum Scale {
        Standard = "standard", "Equal variance";
        Range = "range", "Equal range";
        None = "none", "As they are";
        Unit = "unit", "Rows of length 1";
        Log = "log", "Logarithms";
    }
}

params! {
    pub struct Preparation {
        /// How the columns are scaled before training. Equal variance suits columns with different units.
        /// Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of magnitude.
        scale: Scale = Word("standard") => { label: "Column scaling" }
        /// The share of rows kept out of training, to score the density on unseen rows.
        holdout: f64 = Number(0.0) => { label: "Held-out share", limits: (0.0, 0.5) }
    }
}

/// The conversion of each column: original value = offset + factor × working value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    pub offsets: Vec<f64>,
    pub factors: Vec<f64>,
    /// The factor from a length in the working space to a length in the scaled columns. It is a power of two,
    /// so that the conversion is exact.
    pub zoom: f64,
    /// Whether each row is first divided by its length. The "original" values are then the normalized ones.
    pub unit_rows: bool,
    /// With `scale=log`, the cofactor of each column's logarithm. The offsets and factors then refer to the
    /// logarithms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cofactors: Vec<f64>,
}

impl Scaling {
    pub fn identity(dims: usize) -> Self {
        Self {
            offsets: vec![0.0; dims],
            factors: vec![1.0; dims],
            zoom: 1.0,
            unit_rows: false,
            cofactors: Vec::new(),
        }
    }

    /// Fits a scaling to the features, and adds any remarks to `features.notes`.
    pub async fn fit(features: &mut Features, scale: Scale) -> Result<Self> {
        let Features { values, names, sources, kept, notes, .. } = features;
        let unit_rows = scale == Scale::Unit;
        let cofactors = if scale == Scale::Log { logarithm::cofactors(values).await } else { Vec::new() };
        if matches!(scale, Scale::Standard | Scale::Range) {
            notes.extend(logarithm::offer(values).await);
        }
        let columns = summarize(values, unit_rows, &cofactors).await;
        let unusable = |column: &Column| {
            column.low.abs().max(column.high.abs()) > 1e100 || (column.varies() && column.deviation < 1e-100)
        };
        if let Some(at) = columns.iter().position(unusable) {
            let name = quoted(&names[at]);
            return Err(Error::new(format!(
                "Column {name} is outside the scale of 1e-100 to 1e100. Change its unit."
            )));
        }
        let varying: Vec<usize> = (0..columns.len()).filter(|&at| columns[at].varies()).collect();
        let varying = sorted_by(&varying, |&at| columns[at].deviation);
        let Some(&widest) = varying.last() else {
            return Err(Error::new("All points are identical, so there is nothing to map."));
        };
        if scale == Scale::None
            && columns[widest].deviation > 100.0 * columns[varying[(varying.len() - 1) / 2]].deviation
        {
            let name = quoted(&names[widest]);
            let note = Note::warning(format!("Column {name} dominates the distances."));
            notes.push(note.with_fix("Weigh all columns the same", "scale=standard"));
        }
        if unit_rows {
            notes.extend(zero_rows(values, kept));
        }
        let weights = weights(&columns, sources, scale);
        let weighed = columns.iter().zip(&weights).map(|(column, weight)| column.deviation / weight);
        let zoom = power_of_two_near(weighed.map(|deviation| deviation * deviation).sum::<f64>().sqrt());
        // A round offset keeps whole numbers exact, so that equal distances stay exactly equal.
        let offset = |column: &Column| {
            if !column.varies() {
                return column.low;
            }
            let grain = power_of_two_near(column.deviation) / 16.0;
            (column.mean / grain).round() * grain
        };
        let factors = weights.iter().map(|weight| weight * zoom).collect();
        Ok(Self { offsets: columns.iter().map(offset).collect(), factors, zoom, unit_rows, cofactors })
    }

    /// The scaling for the coordinates of a distance matrix. Its remarks are dropped, because the user has no choice here.
    pub async fn keeping_distances(features: &mut Features) -> Result<Self> {
        let notes = features.notes.len();
        let scaling = Self::fit(features, Scale::None).await;
        features.notes.truncate(notes);
        scaling
    }

    /// Whether the columns have different factors, so that distances in the original units are not
    /// proportional to the map's.
    pub fn distorts(&self) -> bool {
        self.unit_rows
            || !self.cofactors.is_empty()
            || self.factors.iter().any(|&factor| factor != self.factors[0])
    }

    /// The logarithm of the volume that a unit cube of the working space has in the original units.
    pub fn log_volume(&self) -> f64 {
        self.factors.iter().map(|&factor| libm::log(factor)).sum()
    }

    pub fn to_working(&self, point: &mut [f64]) {
        if self.unit_rows {
            normalize(point);
        }
        take_logs(point, &self.cofactors);
        for column in 0..point.len().min(self.offsets.len()) {
            point[column] = (point[column] - self.offsets[column]) / self.factors[column];
        }
    }

    pub fn to_own(&self, point: &[f64]) -> Vec<f64> {
        point.iter().enumerate().map(|(column, &value)| self.own_value(column, value)).collect()
    }

    pub fn own_value(&self, column: usize, value: f64) -> f64 {
        from_log(self.offsets[column] + self.factors[column] * value, self.cofactor(column))
    }

    /// The cofactor of a column's logarithm, or 0 if the column is not on a logarithmic scale.
    pub fn cofactor(&self, column: usize) -> f64 {
        self.cofactors.get(column).copied().unwrap_or(0.0)
    }
}

fn take_logs(point: &mut [f64], cofactors: &[f64]) {
    for (value, &cofactor) in point.iter_mut().zip(cofactors) {
        *value = to_log(*value, cofactor);
    }
}

/// Returns the divisor of each feature. The one-hot features of a column of categories share one variance.
fn weights(columns: &[Column], sources: &[usize], scale: Scale) -> Vec<f64> {
    let mut weights = Vec::new();
    for siblings in sources.chunk_by(|a, b| a == b) {
        let siblings = &columns[weights.len()..][..siblings.len()];
        let variance: f64 = siblings.iter().map(|column| column.deviation * column.deviation).sum();
        weights.extend(siblings.iter().map(|column| match scale {
            Scale::Standard | Scale::Log if column.varies() => variance.sqrt(),
            Scale::Range if column.varies() => column.high - column.low,
            _ => 1.0,
        }));
    }
    weights
}

/// Scales a row to length 1. A row of zeros has no direction, and is left unchanged. Missing values are
/// assumed to be of the same size as the row's other values.
fn normalize(point: &mut [f64]) {
    let largest = point.iter().fold(0.0, |largest, value| value.abs().max(largest));
    if largest == 0.0 {
        return;
    }
    let known = || point.iter().filter(|value| !value.is_nan());
    let squares: f64 = known().map(|value| (value / largest) * (value / largest)).sum();
    let length = largest * (squares * point.len() as f64 / known().count() as f64).sqrt();
    point.iter_mut().for_each(|value| *value /= length);
}

/// Warns of the rows that cannot be scaled to length 1. `kept` holds each row's place among the data rows.
fn zero_rows(values: &Matrix, kept: &[usize]) -> Option<Note> {
    let is_zero = |row: &[f64]| row.iter().all(|value| *value == 0.0 || value.is_nan());
    let mut places = values.iter().zip(kept).filter(|(row, _)| is_zero(row)).map(|(_, place)| place + 1);
    let first = with_commas(places.next()?);
    let subject = match places.count() {
        0 => format!("Data row {first} holds"),
        others => format!("Data row {first} and {} more hold", with_commas(others)),
    };
    let text = format!(
        "{subject} only zeros. Such a row has no direction and cannot be scaled to length 1, so it is equally \
         far from all other rows, and its place in the map means nothing. Remove it, or choose another scaling."
    );
    Some(Note::warning(text).with_fix("Weigh all columns the same", "scale=standard"))
}

fn power_of_two_near(value: f64) -> f64 {
    libm::scalbn(1.0, libm::ilogb(value * std::f64::consts::SQRT_2))
}

#[derive(Clone, Default)]
struct Column {
    count: f64,
    low: f64,
    high: f64,
    mean: f64,
    /// The standard deviation, with divisor n.
    deviation: f64,
}

impl Column {
    fn varies(&self) -> bool {
        self.high > self.low
    }
}

/// Summarizes each column with Welford's running mean and variance, which stay accurate for values with a
/// large offset.
async fn summarize(values: &Matrix, unit_rows: bool, cofactors: &[f64]) -> Vec<Column> {
    let mut columns = vec![Column::default(); values.cols()];
    let mut point = vec![0.0; values.cols()];
    for row in values.iter() {
        point.copy_from_slice(row);
        if unit_rows {
            normalize(&mut point);
        }
        take_logs(&mut point, cofactors);
        add_point(&mut columns, &point);
        work(12 * row.len()).await;
    }
    for column in &mut columns {
        column.deviation = (column.deviation / column.count.max(1.0)).sqrt();
    }
    columns
}

#[inline(never)]
fn add_point(columns: &mut [Column], point: &[f64]) {
    for (column, &value) in columns.iter_mut().zip(point) {
        if value.is_nan() {
            continue;
        }
        if column.count == 0.0 {
            *column = Column { low: value, high: value, mean: value, ..Column::default() };
        }
        column.count += 1.0;
        let gap = value - column.mean;
        column.mean += gap / column.count;
        column.deviation += gap * (value - column.mean);
        column.low = lower(column.low, value);
        column.high = higher(column.high, value);
    }
}
