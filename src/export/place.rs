//! Places new rows on a trained map, and exports them with their results.

use super::columns::Columns;
use super::csv::{Csv, Dialect};
use crate::analysis::placement::filling::fill_gaps;
use crate::data::FARTHEST;
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::note::Note;
use crate::numeric::task::work;
use crate::params::Value;
use crate::table::{Missing, NewRows, ReadOptions, Reading, Table, TableFile};
use std::collections::BTreeMap;

pub struct Placed {
    table: Table,
    /// How the new rows were read.
    reading: Reading,
    /// The index of each row's point, or `None` for a row that was left out.
    point_of_row: Vec<Option<usize>>,
    columns: Columns,
    pub notes: Vec<Note>,
}

/// Reads and places the rows of `file`. The file is read like the training table, except where `options`
/// override that.
pub async fn place(map: &TrainedMap, file: &TableFile, options: &ReadOptions) -> Result<Placed> {
    let data = &map.data;
    let NewRows { table, values: mut points, missing, order, mut notes } =
        NewRows::read(file, &data.names, data.reading.as_ref(), options).await?;
    for (row, at) in order.iter().enumerate() {
        let Some(at) = *at else { continue };
        let point = &mut points[at];
        data.scaling.to_working(point);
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
    let columns = Columns::of(map, &points, 0).await;
    if columns.is_empty() {
        notes.push(format!("At step {} the map has no embedding yet. Train it further.", map.step).into());
    }
    let reading = Reading { encoding: file.encoding.clone(), ..table.reading() };
    Ok(Placed { table, reading, point_of_row: order, columns, notes })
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

    /// Returns the added columns of each row by name, or `None` for a row that was left out.
    pub fn records(&self) -> Vec<Option<BTreeMap<&'static str, &Value>>> {
        self.point_of_row.iter().map(|point| Some(self.columns.at((*point)?).collect())).collect()
    }
}
