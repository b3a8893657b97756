//! Computes each row's unit, group and distance for the report, and formats the rows' values.

use super::html::number;
use crate::analysis::groups::Groups;
use crate::analysis::placement::filling::fill_gaps;
use crate::analysis::winners::two_nearest;
use crate::data::Dataset;
use crate::map::TrainedMap;
use crate::numeric::matrix::Matrix;
use crate::numeric::moments::Moments;
use crate::numeric::task::work;
use crate::table::Coding;
use std::borrow::Cow;

/// Computes the moments of every feature over the rows `among`.
pub async fn moments(points: &Matrix, among: impl Iterator<Item = usize>) -> Vec<Moments> {
    let mut all = vec![Moments::default(); points.cols()];
    for point in among {
        for (moments, value) in all.iter_mut().zip(&points[point]).filter(|(_, value)| !value.is_nan()) {
            moments.add(*value);
        }
        work(4 * points.cols()).await;
    }
    all
}

/// The rows of a report: the training rows, followed by the held-out rows.
pub struct Rows<'a> {
    pub data: &'a Dataset,
    /// The rows in the working space, with NaN for each missing value.
    pub as_read: Matrix,
    pub filled: Matrix,
    pub units: Vec<usize>,
    /// The distance from each row to its nearest unit.
    pub distances: Vec<f64>,
    pub groups: Vec<usize>,
    pub group_count: usize,
    pub moments: Vec<Moments>,
    name_column: Option<usize>,
    /// For each feature, the column of the table that it came from.
    sources: Vec<usize>,
}

impl<'a> Rows<'a> {
    pub async fn of(map: &'a TrainedMap, centers: &Matrix, groups: &Groups) -> Self {
        let data = &map.data;
        let as_read = if data.moves() { map.points(usize::MAX) } else { data.all_rows() };
        let mut filled = as_read.clone();
        fill_gaps(map, &mut filled).await;
        let winners = two_nearest(centers, &filled).await;
        Self {
            data,
            units: winners.iter().map(|[winner, _]| winner.index).collect(),
            distances: winners.iter().map(|[winner, _]| winner.squared_distance.sqrt()).collect(),
            groups: winners.iter().map(|[winner, _]| groups.labels[winner.index]).collect(),
            group_count: groups.count,
            moments: moments(&as_read, 0..as_read.rows()).await,
            as_read,
            filled,
            name_column: data.table().and_then(|table| table.name_column()),
            sources: data.table().map(|table| table.sources()).unwrap_or_default(),
        }
    }

    pub fn count(&self) -> usize {
        self.units.len()
    }

    fn cell(&self, point: usize, column: usize) -> Option<Cow<'_, str>> {
        self.data.table()?.row(self.data.row_of(point)).nth(column).filter(|cell| !cell.is_empty())
    }

    /// The row's name, or its number if it has no name.
    pub fn name(&self, point: usize) -> String {
        let name = self.name_column.and_then(|column| self.cell(point, column));
        name.map_or_else(|| format!("Row {}", self.data.row_of(point) + 1), String::from)
    }

    pub fn class(&self, point: usize) -> Option<usize> {
        self.data.class_of(point)
    }

    pub fn label(&self, point: usize) -> Option<String> {
        Some(self.data.class_names[self.class(point)?].clone())
    }

    pub fn feature_name(&self, feature: usize) -> String {
        self.data.names[feature].clone()
    }

    /// Whether the feature is coded as 0 and 1, so that its mean is a share of the rows.
    pub fn is_share(&self, feature: usize) -> bool {
        let is_coded =
            self.data.table().is_some_and(|table| *table.coding(self.sources[feature]) != Coding::Numbers);
        is_coded && !self.data.scaling.unit_rows
    }

    pub fn in_own_units(&self, feature: usize, value: f64) -> f64 {
        self.data.scaling.own_value(feature, value)
    }

    /// Formats a value from the working space in the table's original units.
    pub fn value(&self, feature: usize, value: f64) -> String {
        let deviation = self.moments[feature].deviation() * self.data.scaling.factors[feature];
        let unit = self.data.table().map_or("", |table| table.unit(self.sources[feature]));
        let text = format!("{} {unit}", number(self.in_own_units(feature, value), deviation));
        text.trim_end().into()
    }

    /// Formats a row's value of a feature. This is the cell's original text, unless the rows were normalized.
    pub fn written(&self, point: usize, feature: usize) -> String {
        let value = self.as_read[point][feature];
        let column = self.sources.get(feature).filter(|_| !self.data.scaling.unit_rows);
        match column.and_then(|&column| self.cell(point, column)) {
            _ if value.is_nan() => "–".into(),
            Some(cell) => cell.into(),
            None => self.value(feature, value),
        }
    }
}
