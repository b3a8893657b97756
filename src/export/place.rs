//! Places new rows on a trained map, and exports them with their results.

use super::columns::Columns;
use super::csv::{Csv, Dialect};
use crate::analysis::placement::filling::fill_gaps;
use crate::analysis::placement::unusual;
use crate::data::FARTHEST;
use crate::error::{Error, Result, counted, with_commas};
use crate::map::TrainedMap;
use crate::note::Note;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use crate::params::Value;
use crate::table::{Missing, NewRows, ReadOptions, Reading, Table, TableFile, listed};
use std::collections::{BTreeMap, BTreeSet};

/// A smaller difference in the working space comes from rounding.
const ROUNDING: f64 = 1e-9;

pub struct Placed {
    table: Table,
    /// How the new rows were read.
    reading: Reading,
    /// The index of each row's point, or `None` for a row that was left out.
    point_of_row: Vec<Option<usize>>,
    columns: Columns,
    /// How many rows have 1 in the column `unusual`.
    pub unusual_rows: usize,
    pub notes: Vec<Note>,
}

/// Reads and places the rows of `file`. The file is read like the training table, except where `options`
/// override that.
pub async fn place(map: &TrainedMap, file: &TableFile, options: &ReadOptions) -> Result<Placed> {
    place_with(map, file, options, async |points| Columns::of(map, points, 0).await).await
}

/// Like [`place`], without the columns that need an analysis of the map.
pub async fn locate(map: &TrainedMap, file: &TableFile, options: &ReadOptions) -> Result<Placed> {
    place_with(map, file, options, async |points| Columns::of_positions(map, points).await).await
}

async fn place_with(
    map: &TrainedMap,
    file: &TableFile,
    options: &ReadOptions,
    columns_of: impl AsyncFnOnce(&Matrix) -> Columns,
) -> Result<Placed> {
    let data = &map.data;
    let NewRows { table, values: mut points, missing, order, mut notes } =
        NewRows::read(file, &data.names, data.reading.as_ref(), options).await?;
    let recorded = unusual::usual(map).await;
    let usual = recorded.clone().unwrap_or_else(|| unusual::estimate(map));
    let mut changed_constants = BTreeSet::new();
    for (row, at) in order.iter().enumerate() {
        let Some(at) = *at else { continue };
        let point = &mut points[at];
        data.scaling.to_working(point);
        // The map knows no scale for a column that never varied, so a change in that column cannot be weighed.
        for &feature in &usual.constant_features {
            let constant = data.principal.mean[feature];
            if (point[feature] - constant).abs() > ROUNDING {
                changed_constants.insert(feature);
            }
            point[feature] = constant;
        }
        for (value, &mean) in point.iter_mut().zip(&data.principal.mean) {
            if value.is_nan() && missing == Missing::Mean {
                *value = mean;
            }
        }
        if point.iter().any(|value| value.abs() > FARTHEST) {
            return Err(Error::new(format!("Row {} is too far from the map's data to be placed.", row + 1)));
        }
        work(10 * point.len()).await;
    }
    fill_gaps(map, &mut points).await;
    let mut columns = columns_of(&points).await;
    if columns.is_empty() {
        notes.push(format!("At step {} the map has no embedding yet. Train it further.", map.step).into());
    }
    notes.extend(note_on_constants(&changed_constants, &data.names));
    let mut unusual_rows = 0;
    if !columns.is_empty() {
        let is_unusual = unusual::find(map, &usual, &points).await;
        columns.add("unusual", is_unusual.iter().map(|&is_unusual| f64::from(is_unusual)));
        unusual_rows = is_unusual.iter().filter(|&&is_unusual| is_unusual).count();
        notes.extend(note_on_unusual(unusual_rows, points.rows(), recorded.is_none()));
    }
    let reading = Reading { encoding: file.encoding.clone(), ..table.reading() };
    Ok(Placed { table, reading, point_of_row: order, columns, unusual_rows, notes })
}

fn note_on_constants(changed: &BTreeSet<usize>, names: &[String]) -> Option<Note> {
    let columns = listed(names, &|feature| changed.contains(&feature))?;
    Some(Note::warning(format!(
        "Ignored {columns}: constant in training, so the map cannot weigh the other values that the new rows have there."
    )))
}

fn note_on_unusual(unusual: usize, placed: usize, is_estimated: bool) -> Option<Note> {
    let verb = if unusual == 1 { "is" } else { "are" };
    let mut text = format!(
        "{} of {} {verb} unusual: much farther from the map than the training rows are. Do not trust the place, group or \
         label of a row that has 1 in the column \"unusual\".",
        with_commas(unusual),
        counted(placed, "row")
    );
    if is_estimated {
        text += " An earlier release saved this map without its table, so only rows that are very far away are marked.";
    }
    (unusual > 0).then(|| Note::warning(text))
}

impl Placed {
    pub async fn csv(&self, dialect: Dialect) -> String {
        let cells = |row, _: &Csv| self.table.row(row).map(Into::into).collect();
        self.columns
            .beside(Csv::new(Some(&self.reading), dialect), self.table.names(), &cells, &self.point_of_row)
            .await
    }

    pub fn extension(&self, dialect: Dialect) -> &'static str {
        Csv::new(Some(&self.reading), dialect).extension()
    }

    /// Returns each added column with its name. A row that was left out has `None`.
    pub fn columns(&self) -> Vec<(&'static str, Vec<Option<&Value>>)> {
        let mut columns = Vec::new();
        for (name, values) in self.columns.iter() {
            columns.push((
                name,
                self.point_of_row.iter().map(|point| point.map(|point| &values[point])).collect(),
            ));
        }
        columns
    }

    /// Returns the added columns of each row by name, or `None` for a row that was left out.
    pub fn records(&self) -> Vec<Option<BTreeMap<&'static str, &Value>>> {
        self.point_of_row.iter().map(|point| Some(self.columns.at((*point)?).collect())).collect()
    }
}
