//! Answers about the rows of the data: their neighbors, their columns and their cells.

use super::floats::Floats;
use super::question::{Answer, Column};
use crate::analysis::placement::{self, filling::fill_gaps};
use crate::analysis::rows::column::{column_values, other_columns, scale_of};
use crate::analysis::rows::contrast::differences;
use crate::analysis::rows::neighbors::nearest_points;
use crate::analysis::rows::typical::typical_order;
use crate::analysis::winners::{placed_points, placed_units, units_of};
use crate::data::Dataset;
use crate::data::scaling::{Preparation, Scale};
use crate::map::TrainedMap;
use crate::numeric::matrix::Matrix;
use crate::params::Values;
use crate::table::ColumnKind;

const NEIGHBORS: usize = 10;
const MOST_DIFFERENCES: usize = 5;
const MOST_LISTED_COLUMNS: usize = 40;

pub async fn typical(map: &TrainedMap) -> Option<Answer> {
    Some(Answer::Typical { points: Floats::indices(&typical_order(map).await?) })
}

/// The held-out rows as an export places them, which is by the columns that they have.
async fn held_out_points(map: &TrainedMap) -> Matrix {
    let data = &map.data;
    let first = data.points.rows();
    let mut points = data.held_out.select(&(0..data.all_points() - first).collect::<Vec<_>>());
    for &(point, column) in data.gaps.iter().filter(|(point, _)| *point >= first) {
        points[point - first][column] = f64::NAN;
    }
    fill_gaps(map, &mut points).await;
    points
}

pub async fn held_out(map: &TrainedMap) -> Answer {
    let points = held_out_points(map).await;
    let units = match &map.model.centers {
        Some(centers) if points.rows() > 0 => units_of(centers, &points).await,
        _ => Vec::new(),
    };
    Answer::HeldOut { points: Floats::projected(&map.data, &points), units: Floats::indices(&units) }
}

/// Returns `None` unless all `points` are held out.
pub async fn placed(map: &TrainedMap, points: Vec<usize>) -> Option<Answer> {
    let held_out = held_out_points(map).await;
    let index = |point: &usize| point.checked_sub(map.data.points.rows()).filter(|&at| at < held_out.rows());
    let wanted: Vec<usize> = points.iter().map(index).collect::<Option<_>>()?;
    let embedded = placement::embed(map, &held_out.select(&wanted)).await?;
    Some(Answer::Placed { points, positions: Floats::of(embedded.positions.values()) })
}

pub async fn columns(data: &Dataset, indices: &[usize]) -> Answer {
    let mut columns = Vec::new();
    for &index in indices {
        columns.extend(column(data, index).await);
    }
    Answer::Columns { columns }
}

async fn column(data: &Dataset, index: usize) -> Option<Column> {
    let found = column_values(data, index).await?;
    let has_categories = found.kind == ColumnKind::Categories;
    let [low, high] = if has_categories { [0.0, 1.0] } else { scale_of(&found.values) };
    let span = if high > low { high - low } else { 1.0 };
    Some(Column {
        index,
        values: found.values.iter().map(|value| (value - low) / span).collect(),
        categories: has_categories.then_some(found.categories),
        is_label: found.is_label,
        is_date: matches!(found.kind, ColumnKind::Dates(_)),
        low,
        high,
        unit: found.unit,
    })
}

pub async fn neighbors(data: &Dataset, values: &Values, point: usize) -> Option<Answer> {
    if point >= data.all_points() || data.moves() {
        return None;
    }
    let (points, distances): (Vec<_>, Vec<_>) =
        nearest_points(data, point, NEIGHBORS).await.into_iter().unzip();
    let mut space = space_of(data, values).to_string();
    if data.gaps.iter().any(|(with_gap, _)| *with_gap == point || points.contains(with_gap)) {
        space += " Some of these rows have missing values, which were borrowed from a similar row.";
    }
    Some(Answer::Neighbors { point, points, distances, space })
}

fn space_of(data: &Dataset, values: &Values) -> &'static str {
    if data.table().is_none() {
        return "The distances are Euclidean, in the data's own coordinates.";
    }
    if data.distances.is_some() {
        return "The distances are those of the distance matrix.";
    }
    match Preparation::read(&values.or_defaults(Preparation::TABLE)).scale {
        Scale::Standard => "The distances are Euclidean, with each learned column scaled to a variance of 1.",
        Scale::Range => "The distances are Euclidean, with each learned column scaled to a range of 1.",
        Scale::None => "The distances are Euclidean, in the units of the learned columns.",
        Scale::Unit => "The distances are Euclidean, with each row scaled to length 1.",
        Scale::Log => "The distances are Euclidean, between logarithms that are scaled to a variance of 1.",
    }
}

pub async fn contrast(map: &TrainedMap, points: &[usize], units: &[usize]) -> Option<Answer> {
    let mut is_selected = vec![false; map.data.points.rows()];
    if let Some(centers) = map.model.centers.as_ref().filter(|_| map.data.has_rows() && !units.is_empty()) {
        let is_selected_unit = marked(units, vec![false; centers.rows()]);
        let winners = placed_units(map, centers, &*placed_points(map).await).await;
        is_selected = winners.iter().map(|&unit| is_selected_unit[unit]).collect();
    }
    let mut differences = differences(&map.data, &marked(points, is_selected)).await?;
    differences.truncate(MOST_DIFFERENCES);
    Some(Answer::Contrast { differences })
}

/// Sets the flags at the `indices`, and ignores an index that has no flag.
fn marked(indices: &[usize], mut flags: Vec<bool>) -> Vec<bool> {
    for &index in indices {
        if let Some(flag) = flags.get_mut(index) {
            *flag = true;
        }
    }
    flags
}

pub fn listing(data: &Dataset, points: &[usize], as_pictures: bool) -> Option<Answer> {
    let table = data.table().filter(|_| points.iter().all(|&point| point < data.all_points()))?;
    let mut learned = table.sources();
    learned.dedup();
    let is_listed_apart = |at: usize| [table.name_column(), table.label_column()].contains(&Some(at));
    let mut columns = other_columns(table);
    columns.retain(|&at| !is_listed_apart(at) && !learned.contains(&at));
    if !as_pictures {
        columns.extend(learned);
    }
    let omitted = columns.len().saturating_sub(MOST_LISTED_COLUMNS);
    columns.truncate(MOST_LISTED_COLUMNS);
    let cells_of = |&point: &usize| {
        let row: Vec<_> = table.row(data.row_of(point)).collect();
        columns.iter().map(|&at| row[at].to_string()).collect()
    };
    let pictured = points.iter().filter(|_| as_pictures);
    Some(Answer::Listing {
        columns: columns.iter().map(|&at| table.names()[at].clone()).collect(),
        cells: points.iter().map(cells_of).collect(),
        omitted,
        values: pictured.flat_map(|&point| data.scaling.to_own(data.point(point))).collect(),
    })
}
