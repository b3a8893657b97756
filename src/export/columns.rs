//! The columns that an export adds to each row: its unit, group, density, embedding and predicted label.

use super::csv::{Csv, unlike};
use crate::analysis::groups::{groups, groups_rows, nearest_rows};
use crate::analysis::winners::two_nearest;
use crate::analysis::{density, labels, placement};
use crate::map::TrainedMap;
use crate::model::Placement;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::{report, work};
use crate::params::Value;

/// Named columns with one value per point. Add new columns at the end, because users' programs may select
/// columns by position.
#[derive(Default)]
pub struct Columns(Vec<(&'static str, Vec<Value>)>);

impl Columns {
    /// Computes the columns for `points`. The first `known` points must be the map's own training points.
    pub async fn of(map: &TrainedMap, points: &Matrix, known: usize) -> Self {
        let mut columns = Self::default();
        let mut units = Vec::new();
        if let Some(centers) = &map.model.centers {
            units = columns.add_units(map, centers, points).await;
            if map.model.lattice.is_some() {
                columns.add_cluster(map, &units).await;
            }
            columns.add_density(map, points).await;
        }
        columns.add_embedding(map, points, known).await;
        if let Some(classes) = labels::predict(map, points, known).await {
            let names = classes.iter().map(|&class| map.data.class_names[class].as_str().into());
            columns.0.push(("predicted_label", names.collect()));
        }
        // Rows that are placed later get no group, because a saved embedding may be opened without its rows.
        if groups_rows(map) && known > 0 {
            units = nearest_rows(map, points, known).await;
            columns.add_cluster(map, &units).await;
        } else if map.model.centers.is_some() && map.model.lattice.is_none() {
            columns.add_cluster(map, &units).await;
        }
        columns
    }

    /// Computes only where new `points` lie on the map, which needs neither its groups nor its density.
    pub async fn of_positions(map: &TrainedMap, points: &Matrix) -> Self {
        let mut columns = Self::default();
        if let Some(centers) = &map.model.centers {
            columns.add_units(map, centers, points).await;
        }
        columns.add_embedding(map, points, 0).await;
        columns
    }

    pub fn add(&mut self, name: &'static str, values: impl Iterator<Item = f64>) {
        self.0.push((name, values.map(Value::Number).collect()));
    }

    /// Adds the nearest unit, its place on the lattice and its distance, and returns each point's nearest unit.
    async fn add_units(&mut self, map: &TrainedMap, centers: &Matrix, points: &Matrix) -> Vec<usize> {
        let scaling = &map.data.scaling;
        let winners = two_nearest(centers, points).await;
        let units: Vec<_> = winners.iter().map(|[winner, _]| winner.index).collect();
        self.add("unit", units.iter().map(|&unit| unit as f64));
        if let Some(lattice) = map.model.lattice {
            self.add("unit_row", units.iter().map(|unit| (unit / lattice.cols) as f64));
            self.add("unit_col", units.iter().map(|unit| (unit % lattice.cols) as f64));
        }
        self.add("distance", winners.iter().map(|[winner, _]| winner.squared_distance.sqrt() * scaling.zoom));
        units
    }

    async fn add_density(&mut self, map: &TrainedMap, points: &Matrix) {
        if let Some(mixture) = density::mixture(map).await {
            let log_volume = map.data.scaling.log_volume();
            self.add("log_density", mixture.log_densities(points).await.iter().map(|log| log - log_volume));
        }
    }

    /// Adds each point's group, counted from 1 as in the page.
    async fn add_cluster(&mut self, map: &TrainedMap, units: &[usize]) {
        if let Some(groups) = groups(map).await {
            self.add("cluster", units.iter().map(|&unit| (groups.labels[unit] + 1) as f64));
        }
    }

    async fn add_embedding(&mut self, map: &TrainedMap, points: &Matrix, known: usize) {
        let TrainedMap { data, model, .. } = map;
        // The model already holds the position of every training row, so only new rows are placed.
        let is_of_nodes = matches!(model.placement, Some(Placement::Interpolation | Placement::Descent));
        let known = if is_of_nodes { known } else { 0 };
        let new_points = points.select(&(known..points.rows()).collect::<Vec<_>>());
        let Some(new) = placement::embed(map, &new_points).await else { return };
        let positions =
            || model.embedding.iter().flat_map(Matrix::iter).take(known).chain(new.positions.iter());
        self.add("embedding_x", positions().map(|position| position[0]));
        self.add("embedding_y", positions().map(|position| position[1]));
        if model.centers.is_none() {
            let distances = new.distances.iter().map(|distance| distance * data.scaling.zoom);
            self.add("distance", std::iter::repeat_n(0.0, known).chain(distances));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &[Value])> {
        self.0.iter().map(|(name, values)| (*name, values.as_slice()))
    }

    /// The name and value of each column, for one point.
    pub fn at(&self, point: usize) -> impl Iterator<Item = (&'static str, &Value)> {
        self.0.iter().map(move |(name, values)| (*name, &values[point]))
    }

    /// Writes CSV in which each row has its original `cells`, followed by these columns. A row that was left
    /// out has no point, and gets empty cells in these columns.
    pub async fn beside(
        &self,
        mut csv: Csv,
        names: &[String],
        cells: &dyn Fn(usize, &Csv) -> Vec<String>,
        point_of_row: &[Option<usize>],
    ) -> String {
        csv.push_line(names.iter().cloned().chain(self.0.iter().map(|(name, _)| unlike(name, names))));
        for (row, point) in point_of_row.iter().enumerate() {
            let mut line = cells(row, &csv);
            line.extend(self.0.iter().map(|(_, values)| match point.map(|point| &values[point]) {
                Some(Value::Number(number)) => csv.number(*number),
                Some(Value::Word(word)) => word.clone(),
                None => String::new(),
            }));
            csv.push_line(line);
            report("Writing the rows", row, point_of_row.len());
            work(300 * (names.len() + self.0.len())).await;
        }
        csv.finish()
    }
}
