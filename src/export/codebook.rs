//! Exports a map's codebook as CSV, with the centers in the data's original scale.

use super::csv::{Csv, Dialect, unlike};
use crate::analysis::groups::{groups, merge_tree};
use crate::analysis::umatrix::umatrix;
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::numeric::task::work;

pub const NO_UNITS: &str = "This run has no units, so it has no codebook.";

/// A column's name, and its value for each unit.
type Column = (&'static str, Vec<f64>);

/// Writes one line per unit: its position, its center, and the results of the analyses.
pub async fn codebook_csv(map: &TrainedMap, dialect: Dialect) -> Result<String> {
    let TrainedMap { data, model, .. } = map;
    let centers = model.centers.as_ref().ok_or_else(|| Error::new(NO_UNITS))?;
    let before = places(map, centers.rows());
    let after = readings(map).await;
    let names =
        |columns: &[Column]| columns.iter().map(|(name, _)| unlike(name, &data.names)).collect::<Vec<_>>();
    let mut csv = Csv::new(data.reading.as_ref(), dialect);
    csv.push_line([names(&before), data.names.clone(), names(&after)].concat());
    for (unit, center) in centers.iter().enumerate() {
        let values = |columns: &[Column]| columns.iter().map(|(_, values)| values[unit]).collect::<Vec<_>>();
        let numbers = [values(&before), data.scaling.to_own(center), values(&after)].concat();
        let cells: Vec<_> = numbers.iter().map(|&number| csv.number(number)).collect();
        csv.push_line(cells);
        work(300 * numbers.len()).await;
    }
    Ok(csv.finish())
}

fn places(map: &TrainedMap, units: usize) -> Vec<Column> {
    let each = |of: &dyn Fn(usize) -> usize| (0..units).map(|unit| of(unit) as f64).collect();
    let mut columns = vec![("unit", each(&|unit| unit))];
    if let Some(lattice) = map.model.lattice {
        columns.push(("unit_row", each(&|unit| unit / lattice.cols)));
        columns.push(("unit_col", each(&|unit| unit % lattice.cols)));
    }
    columns
}

/// The columns that follow the center. Add new columns at the end, because users' programs may select columns
/// by position.
async fn readings(map: &TrainedMap) -> Vec<Column> {
    let zoomed = |lengths: &[f64]| lengths.iter().map(|length| length * map.data.scaling.zoom).collect();
    let mut columns = Vec::new();
    if let Some(radii) = &map.model.radii {
        columns.push(("radius", zoomed(radii)));
    }
    if let Some(groups) = groups(map).await {
        columns.push(("cluster", groups.labels.iter().map(|&label| (label + 1) as f64).collect()));
    }
    if let Some(tree) = merge_tree(map).await {
        columns.push(("hits", tree.hits.iter().map(|&hits| hits as f64).collect()));
    }
    if let Some(lengths) = umatrix(&map.model) {
        columns.push(("umatrix", zoomed(&lengths)));
    }
    columns
}
