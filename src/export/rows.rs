//! Exports the rows that a map was trained on, each with its results.

use super::columns::Columns;
use super::csv::{Csv, Dialect};
use crate::analysis::placement::filling::fill_gaps;
use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::numeric::rounded;
use crate::table::{Missing, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    Left,
    /// Missing values are filled in from the row's nearest unit.
    Filled,
}

pub fn check_rows(data: &Dataset) -> Result<()> {
    if data.has_rows() {
        Ok(())
    } else {
        Err(Error::new("This map was saved without its table, so it has no rows to write."))
    }
}

pub fn check_filling(data: &Dataset) -> Result<()> {
    if data.reading.as_ref().is_none_or(|reading| reading.missing != Missing::Keep) {
        let error =
            Error::at("missing", "Missing values can be filled in only if the rows that have them are kept.");
        return Err(error.with_fix("Keep those rows", "missing=keep"));
    }
    if data.scaling.unit_rows {
        return Err(Error::at(
            "scale",
            "The rows were scaled to length 1, so the map does not know their original sizes and cannot fill in missing values.",
        ));
    }
    Ok(())
}

pub async fn rows_csv(map: &TrainedMap, dialect: Dialect, gaps: Gaps) -> Result<String> {
    let data = &map.data;
    check_rows(data)?;
    if gaps == Gaps::Filled {
        check_filling(data)?;
    }
    let as_read = data.all_rows();
    let mut points = as_read.clone();
    fill_gaps(map, &mut points).await;
    let training_rows = data.points.rows();
    let mut columns = Columns::of(map, &points, training_rows).await;
    if points.rows() > training_rows {
        columns.add("held_out", (0..points.rows()).map(|point| f64::from(point >= training_rows)));
    }
    let point_of_row = data.by_table_row(0..points.rows());
    let csv = Csv::new(data.reading.as_ref(), dialect);
    let Some(table) = data.table() else {
        let coordinates =
            |row: usize, csv: &Csv| points[row].iter().map(|&value| csv.number(value)).collect();
        return Ok(columns.beside(csv, &data.names, &coordinates, &point_of_row).await);
    };

    let sources = table.sources();
    if gaps == Gaps::Filled {
        columns
            .add("filled_cells", as_read.iter().map(|point| columns_with_gaps(point, &sources).len() as f64));
    }
    let cells = |row: usize, csv: &Csv| {
        let mut cells: Vec<String> = table.row(row).map(Into::into).collect();
        if let Some(point) = point_of_row[row].filter(|_| gaps == Gaps::Filled) {
            let values = data.scaling.to_own(&points[point]);
            for column in columns_with_gaps(&as_read[point], &sources) {
                cells[column] =
                    cell_for(table, column, &values[sources.partition_point(|&it| it < column)..], csv);
            }
        }
        cells
    };
    Ok(columns.beside(csv, table.names(), &cells, &point_of_row).await)
}

fn columns_with_gaps(point: &[f64], sources: &[usize]) -> Vec<usize> {
    let mut columns: Vec<_> =
        point.iter().zip(sources).filter(|(value, _)| value.is_nan()).map(|(_, &at)| at).collect();
    columns.dedup();
    columns
}

/// Formats the filled-in cell of a column. `values` must start with the values of that column's features.
fn cell_for(table: &Table, column: usize, values: &[f64], csv: &Csv) -> String {
    let coding = table.coding(column);
    match coding.decode(&values[..coding.width()]) {
        Some(word) => word.into(),
        // Centers are trained in f32, which has about seven significant digits.
        None => csv.number(rounded(values[0], 7)) + table.unit(column),
    }
}
