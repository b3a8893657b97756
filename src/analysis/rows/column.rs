//! The values of any column, for coloring the rows by it.

use crate::data::Dataset;
use crate::numeric::order::ascending;
use crate::numeric::task::work;
use crate::table::{Coding, ColumnKind, Table};

/// A color scale may leave out this share of the values at either end.
const TAIL: f64 = 0.02;

pub struct ColumnValues {
    pub kind: ColumnKind,
    /// For each training point, its number, its days since 1970 or the index of its category. NaN is missing.
    pub values: Vec<f64>,
    pub categories: Vec<String>,
    pub is_label: bool,
    pub unit: String,
}

/// The table's columns that are not features. A column of categories is one of them, because each of its features
/// stands for only one category.
pub fn other_columns(table: &Table) -> Vec<usize> {
    let sources = table.sources();
    let is_feature = |at: &usize| sources.contains(at) && !matches!(table.coding(*at), Coding::Categories(_));
    (0..table.names().len()).filter(|at| !is_feature(at)).collect()
}

/// Reads a column as the table has it, without scaling or filled gaps. `column` counts through the features, and then
/// through the [`other_columns`]. Returns `None` if there is no such column.
pub async fn column_values(data: &Dataset, column: usize) -> Option<ColumnValues> {
    let mut found = ColumnValues {
        kind: ColumnKind::Numbers,
        values: Vec::new(),
        categories: Vec::new(),
        is_label: false,
        unit: String::new(),
    };
    let Some(table) = data.table() else {
        found.values = data.points.iter().map(|point| point.get(column).copied()).collect::<Option<_>>()?;
        return data.has_rows().then_some(found);
    };
    let at = table.sources().into_iter().chain(other_columns(table)).nth(column)?;
    if table.label_column() == Some(at) {
        let values = data.classes.iter().map(|&class| class as f64).collect();
        let categories = data.class_names.clone();
        return Some(ColumnValues {
            kind: ColumnKind::Categories,
            values,
            categories,
            is_label: true,
            ..found
        });
    }
    let mut decoders = [table.decoder(at)];
    let mut cell = Vec::new();
    for point in 0..data.points.rows() {
        table.decode(data.row_of(point), &mut decoders, &mut cell);
        found.values.push(cell[0]);
        work(300 + 20 * at).await;
    }
    let [decoder] = decoders;
    Some(ColumnValues {
        kind: decoder.kind,
        categories: decoder.categories,
        unit: table.unit(at).into(),
        ..found
    })
}

/// Returns the ends of a color scale for the `values`. These are their extremes, unless a few outliers would
/// squeeze all other values into less than half of the scale.
pub fn scale_of(values: &[f64]) -> [f64; 2] {
    let known: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    let order = ascending(&known);
    let Some(last) = order.len().checked_sub(1) else { return [0.0, 0.0] };
    let tail = (TAIL * order.len() as f64) as usize;
    let [lowest, low, high, highest] = [0, tail, last - tail, last].map(|rank| known[order[rank]]);
    let bulk = high - low;
    let end =
        |inner: f64, extreme: f64| if bulk > 0.0 && (extreme - inner).abs() > bulk { inner } else { extreme };
    [end(low, lowest), end(high, highest)]
}
