//! The rows that a map learned from, with what it says of each.

use super::columns::Columns;
use crate::data::{Dataset, Origin};
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::numeric::matrix::Matrix;

pub fn check_rows(data: &Dataset) -> Result<()> {
    if data.has_rows() {
        Ok(())
    } else {
        Err(Error::new("This map was saved without its table, so it has no rows to write."))
    }
}

pub async fn rows_csv(map: &TrainedMap) -> Result<String> {
    let data = &map.data;
    check_rows(data)?;
    let held_out = if data.distribution().is_none() { data.held_out.values() } else { &[] };
    let points = Matrix::from_values(data.dims(), [data.points.values(), held_out].concat());
    let columns = Columns::of(map, &points, data.points.rows()).await;
    let point_of_row = data.by_table_row(0..points.rows());
    if let Origin::Table { table, .. } = &data.origin {
        let cells = |row| table.row(row).map(Into::into).collect();
        Ok(columns.beside(table.names(), &cells, &point_of_row).await)
    } else {
        let coordinates = |row: usize| points[row].iter().map(f64::to_string).collect();
        Ok(columns.beside(&data.names, &coordinates, &point_of_row).await)
    }
}

/// A row of column names, then the number and the cells of each point's table row.
pub fn cells_of(data: &Dataset, points: impl Iterator<Item = usize>) -> Vec<Vec<String>> {
    let Origin::Table { table, rows, .. } = &data.origin else { return Vec::new() };
    let mut lines = vec![[&["Row".to_string()], table.names()].concat()];
    for &row in points.filter_map(|point| rows.get(point)) {
        let number = (row + 1).to_string();
        lines.push([number].into_iter().chain(table.row(row).map(Into::into)).collect());
    }
    lines
}
