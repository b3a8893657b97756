//! Results to take away: the rows with what the map says of each, and the codebook.

#[cfg(test)]
mod tests;

use super::Run;
use super::outcome::by_table_row;
use crate::analysis::measures::two_nearest;
use crate::analysis::{Snapshot, clusters, density};
use crate::data::Origin;
use crate::data::table::{NewRows, ReadOptions, Table, spreadsheet_safe};
use crate::error::{Error, Result};
use crate::numeric::matrix::Matrix;
use crate::numeric::task::{report, work};
use crate::parts::lattice::Shape;
use std::rc::Rc;

/// Named columns of numbers, one value for each point.
type Columns = Vec<(&'static str, Vec<f64>)>;

fn push_line(csv: &mut String, cells: &mut dyn Iterator<Item = String>) {
    let escape = |cell: String| match spreadsheet_safe(&cell) {
        cell if cell.contains([',', ';', '"', '\n', '\r', '\t']) => {
            format!("\"{}\"", cell.replace('"', "\"\""))
        }
        cell => cell.into_owned(),
    };
    *csv += &cells.map(escape).collect::<Vec<_>>().join(",");
    csv.push('\n');
}

/// What the model says of `points`. The first `known` of them are its own training points.
async fn placed(snapshot: &Snapshot, points: &Matrix, known: usize) -> Columns {
    let Snapshot { data, model, .. } = snapshot;
    let mut columns = Columns::new();
    if let Some(centers) = &model.centers {
        let winners = two_nearest(centers, points).await;
        let by_unit =
            |of: &dyn Fn(usize) -> usize| winners.iter().map(|[first, _]| of(first.index) as f64).collect();
        columns.push(("unit", by_unit(&|unit| unit)));
        if let Some(lattice) = model.lattice {
            columns.extend([
                ("unit_row", by_unit(&|unit| unit / lattice.cols)),
                ("unit_col", by_unit(&|unit| unit % lattice.cols)),
            ]);
        }
        columns.push((
            "distance",
            winners.iter().map(|[first, _]| first.squared_distance.sqrt() * data.scaling.zoom).collect(),
        ));
        if let Some(clusters) = clusters::clusters(snapshot).await {
            // From 1, as the page numbers them.
            columns.push(("cluster", by_unit(&|unit| clusters.labels[unit] + 1)));
        }
        if let Some(mixture) = density::mixture(snapshot).await {
            let volume = data.scaling.log_volume();
            columns.push((
                "log_density",
                mixture.log_densities(points).await.iter().map(|value| value - volume).collect(),
            ));
        }
    }
    if let Some(embedding) = &model.embedding {
        // An embedding has no rule for a new row, so it goes where the nearest training row went.
        let new =
            two_nearest(&data.points, &points.select(&(known..points.rows()).collect::<Vec<_>>())).await;
        let rows: Vec<usize> = (0..known).chain(new.iter().map(|[first, _]| first.index)).collect();
        for (axis, name) in ["embedding_x", "embedding_y"].into_iter().enumerate() {
            columns.push((name, rows.iter().map(|&row| embedding[row][axis]).collect()));
        }
    }
    columns
}

/// Each row's own cells, then the `columns` of its point. A row that has no point gets empty cells.
async fn rows_csv(
    names: &[String],
    cells: &dyn Fn(usize) -> Vec<String>,
    points: &[Option<usize>],
    columns: &Columns,
) -> String {
    let mut csv = String::new();
    let unique = |name: &str| {
        let mut name = name.to_string();
        while names.contains(&name) {
            name.insert_str(0, "map_");
        }
        name
    };
    push_line(&mut csv, &mut names.iter().cloned().chain(columns.iter().map(|(name, _)| unique(name))));
    for (row, point) in points.iter().enumerate() {
        let results =
            columns.iter().map(|(_, values)| point.map_or(String::new(), |point| values[point].to_string()));
        push_line(&mut csv, &mut cells(row).into_iter().chain(results));
        report("Writing the rows", row, points.len());
        work(300 * (names.len() + columns.len())).await;
    }
    csv
}

/// The data's rows as CSV, each with its unit, cluster, density and embedding.
pub async fn rows(snapshot: Snapshot, table: Option<Rc<Table>>) -> String {
    let data = &snapshot.data;
    let held_out = if table.is_some() { data.held_out.values() } else { &[] };
    let points = Matrix::from_values(data.dims(), [data.points.values(), held_out].concat());
    let columns = placed(&snapshot, &points, data.points.rows()).await;
    let order = by_table_row(data, 0..points.rows());
    match &table {
        Some(table) => {
            rows_csv(table.names(), &|row| table.row(row).map(Into::into).collect(), &order, &columns).await
        }
        None => {
            rows_csv(&data.names, &|row| points[row].iter().map(f64::to_string).collect(), &order, &columns)
                .await
        }
    }
}

/// As [`rows`], for a table that the map has not seen. Also gives the reader's notes.
pub async fn place(snapshot: Snapshot, text: String) -> Result<(String, Vec<String>)> {
    let data = &snapshot.data;
    let options = ReadOptions { decimal: data.decimal, ..ReadOptions::default() };
    // The reader's fixes are changes to a preset, and new rows have none.
    let NewRows { table, values: mut points, order, notes } =
        NewRows::read(&text, &data.names, None, &options).await.map_err(|error| Error::new(error.message))?;
    for (row, &at) in order.iter().enumerate() {
        let Some(at) = at else { continue };
        data.scaling.to_working(&mut points[at]);
        if points[at].iter().any(|value| value.abs() > 1e12) {
            return Err(Error::new(format!("Row {} is too far from the map's data to be placed.", row + 1)));
        }
        work(10 * data.dims()).await;
    }
    let columns = placed(&snapshot, &points, 0).await;
    Ok((
        rows_csv(table.names(), &|row| table.row(row).map(Into::into).collect(), &order, &columns).await,
        notes,
    ))
}

impl Run {
    /// A row of column names, then the number and the cells of each point's table row.
    pub fn cells_of(&self, points: impl Iterator<Item = usize>) -> Vec<Vec<String>> {
        let (Some(table), Origin::Table { rows, .. }) = (&self.table, &self.data.origin) else {
            return Vec::new();
        };
        let cells = |&row: &usize| {
            [(row + 1).to_string()].into_iter().chain(table.row(row).map(Into::into)).collect()
        };
        let head = [&["Row".to_string()], table.names()].concat();
        [head].into_iter().chain(points.filter_map(|point| rows.get(point).map(cells))).collect()
    }

    /// One line per unit, in the data's own units.
    pub fn codebook_csv(&mut self) -> Result<String> {
        let (model, data) = (self.model(), &self.data);
        let centers =
            model.centers.as_ref().ok_or_else(|| Error::new("This run has no codebook: it has no units."))?;
        let place = model.lattice.iter().flat_map(|_| ["unit_row", "unit_col"]);
        let head = ["unit"].into_iter().chain(place).chain(data.names.iter().map(String::as_str));
        let mut csv = String::new();
        push_line(&mut csv, &mut head.chain(model.radii.as_ref().map(|_| "radius")).map(Into::into));
        for (unit, center) in centers.iter().enumerate() {
            let place = model.lattice.iter().flat_map(|lattice| [unit / lattice.cols, unit % lattice.cols]);
            let numbers =
                [unit].into_iter().chain(place).map(|index| index as f64).chain(data.scaling.to_own(center));
            let radius = model.radii.as_ref().map(|radii| radii[unit] * data.scaling.zoom);
            push_line(&mut csv, &mut numbers.chain(radius).map(|number| number.to_string()));
        }
        Ok(csv)
    }

    /// SOM_PAK's `.cod`. It has no way to say that a lattice wraps around.
    pub fn codebook_cod(&mut self) -> Result<String> {
        let (model, data) = (self.model(), &self.data);
        let (Some(lattice), Some(centers)) = (model.lattice, &model.centers) else {
            return Err(Error::new(
                "A .cod file holds a lattice, and this run has none. Export the codebook as CSV.",
            ));
        };
        let topology = if lattice.shape == Shape::Hexagonal { "hexa" } else { "rect" };
        let names: Vec<_> = data.names.iter().map(|name| name.replace(char::is_whitespace, "_")).collect();
        let mut text = format!(
            "{} {topology} {} {} gaussian\n#n {}\n",
            data.dims(),
            lattice.cols,
            lattice.rows,
            names.join(" ")
        );
        for center in centers.iter() {
            text += &data.scaling.to_own(center).iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
            text.push('\n');
        }
        Ok(text)
    }
}
