//! Reads rows that a map has not seen, and finds the map's features among their columns.

use crate::data::Dataset;
use crate::data::catalog::read_options;
use crate::data::table::{ReadOptions, Table, UNNAMED};
use crate::error::{Error, Result, quoted};
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use crate::params::Values;

pub struct NewRows {
    pub table: Table,
    /// In the map's working space.
    pub points: Matrix,
    /// Each row's point, unless it was left out.
    pub order: Vec<Option<usize>>,
    pub notes: Vec<String>,
}

/// For each of the `wanted` names, the column that has it: exactly, or else but for case and punctuation.
fn find(wanted: &[String], names: &[String]) -> Vec<Option<usize>> {
    let loose = |name: &String| name.to_lowercase().replace([' ', '_', '.', '-', '(', ')'], "");
    let loose_names: Vec<_> = names.iter().map(loose).collect();
    let find = |name: &String| {
        let loose_name = loose(name);
        let spare = |&at: &usize| loose_names[at] == loose_name && !wanted.contains(&names[at]);
        names.iter().position(|held| held == name).or_else(|| (0..names.len()).find(spare))
    };
    wanted.iter().map(find).collect()
}

/// The column of each of the map's features, and whether their order had to stand in for their names.
fn sources(table: &Table, wanted: &[String]) -> Result<(Vec<usize>, bool)> {
    let found = find(wanted, table.names());
    let is_named = |name: &String| name.strip_prefix(UNNAMED).is_none_or(|rest| rest.parse::<u32>().is_err());
    let shares_a_name = wanted.iter().zip(&found).any(|(name, at)| at.is_some() && is_named(name));
    let in_order = table.feature_columns();
    if !shares_a_name && in_order.len() == wanted.len() {
        return Ok((in_order, true));
    }
    let lacking = |name: &str| {
        Error::new(format!("The map was trained on a column {}, which the new rows lack.", quoted(name)))
    };
    let columns = wanted.iter().zip(found).map(|(name, at)| at.ok_or_else(|| lacking(name)));
    Ok((columns.collect::<Result<_>>()?, false))
}

impl NewRows {
    pub async fn read(text: &str, data: &Dataset) -> Result<Self> {
        let mut options = ReadOptions { decimal: data.decimal, ..read_options(&Values::default()) };
        let table = Table::read(text, &options).await?;
        let (sources, by_order) = sources(&table, &data.names)?;
        options.columns =
            (0..table.names().len()).map(|at| if sources.contains(&at) { 'f' } else { 'i' }).collect();
        drop(table);
        let table = Table::read(text, &options).await?;
        let mut features = table.features().await?;
        if by_order {
            features.notes.push("The columns were matched to the map's by their order, not by name.".into());
        }
        let read = table.feature_columns();
        let places: Vec<_> =
            sources.iter().map(|source| read.partition_point(|column| column < source)).collect();
        let (mut points, mut order) =
            (Matrix::zeros(features.kept.len(), data.dims()), vec![None; features.total_rows]);
        for (at, (point, &row)) in points.iter_mut().zip(&features.kept).enumerate() {
            point.iter_mut().zip(&places).for_each(|(value, &place)| *value = features.values[at][place]);
            data.scaling.to_working(point);
            if point.iter().any(|value| value.abs() > 1e12) {
                return Err(Error::new(format!(
                    "Row {} is too far from the map's data to be placed.",
                    row + 1
                )));
            }
            order[row] = Some(at);
            work(10 * point.len()).await;
        }
        Ok(Self { table, points, order, notes: features.notes })
    }
}
