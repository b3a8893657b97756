//! A scene holds the parts of a picture that stay the same while a run plays.

use super::floats::Floats;
use crate::analysis::rows::column::other_columns;
use crate::data::Dataset;
use crate::data::picture::Layout;
use crate::data::projection::{is_principal, project};
use crate::export::rows::check_filling;
use crate::export::som_pak::WHY_SCALED;
use crate::map::TrainedMap;
use crate::numeric::matrix::Matrix;
use crate::numeric::order::widen;
use crate::numeric::task::work;
use serde::Serialize;

/// A frame shows this many points of a moving distribution.
pub const MOVING_POINTS: usize = 2000;
const MOST_NAMED_ROWS: usize = 200_000;
const MOST_LETTERS_IN_A_NAME: usize = 1000;
/// When a map has no rows, we assume that its data reaches this many standard deviations along each principal
/// axis.
const ASSUMED_REACH: f64 = 2.0;

/// An axis of the stage. The tick at x is labeled `offset + factor × x`, in the data's original units.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Axis {
    pub name: String,
    pub low: f64,
    pub high: f64,
    pub offset: f64,
    pub factor: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    /// Two axes, or three if the stage can be rotated.
    pub axes: Vec<Axis>,
    /// The x, y and z of each point.
    pub points: Floats,
    /// The class of each point. Empty if the data has no classes.
    pub classes: Floats,
    pub class_names: Vec<String>,
    /// The position of each point along its manifold. Empty if that is unknown.
    pub shades: Floats,
    pub features: Vec<String>,
    /// The lowest and the highest value of each feature, in the feature's original units.
    pub ranges: Floats,
    /// The names of the table's columns that are not features. A column of categories is among them.
    pub other_columns: Vec<String>,
    /// The name of each point, and then of each held-out point. Empty if the rows have no names, or if there are too
    /// many rows.
    pub names: Vec<String>,
    /// The table's data row of each point and then of each held-out point, counted from 0.
    pub table_rows: Floats,
    pub held_out_classes: Floats,
    /// The number of rows that the map learned from. If `has_rows` is false, `points` is still empty.
    pub training_rows: usize,
    pub has_rows: bool,
    pub is_table: bool,
    /// Whether some rows have missing values that an export can fill in.
    pub can_fill_gaps: bool,
    /// The reason why a `.cod` file in the original units would mislead, or `None` if it would not.
    pub why_scaled_cod: Option<&'static str>,
    pub has_truth: bool,
    /// Whether the data lies on a line and has a known density.
    pub has_line_truth: bool,
    /// Whether the rows are the pixels or patches of a picture.
    pub is_picture: bool,
    pub moves: bool,
    pub follows_pointer: bool,
}

/// Returns the bounds of the stage: those of the distribution if there is one, or else those of the points.
pub async fn bounds(TrainedMap { data, model, .. }: &TrainedMap) -> Vec<[f64; 2]> {
    if let Some(distribution) = data.distribution() {
        return match *distribution.bounds() {
            [only] => vec![only, [0.0, 0.0]],
            [x, y, z] => vec![x, y, z],
            ref all => all[..2].to_vec(),
        };
    }
    let mut bounds = vec![[f64::INFINITY, f64::NEG_INFINITY]; if data.dims() == 3 { 3 } else { 2 }];
    for point in data.points.iter() {
        widen(&mut bounds, &project(data, point));
        work(8 * point.len()).await;
    }
    if !data.has_rows() {
        for point in assumed_extremes(data).iter().chain(model.centers.iter().flat_map(Matrix::iter)) {
            widen(&mut bounds, &project(data, point));
        }
    }
    bounds
}

async fn ranges(TrainedMap { data, model, .. }: &TrainedMap) -> Floats {
    let mut ranges = vec![[f64::INFINITY, f64::NEG_INFINITY]; data.dims()];
    let stand_ins = model.centers.iter().filter(|_| !data.has_rows()).flat_map(Matrix::iter);
    for point in data.points.iter().chain(stand_ins) {
        widen(&mut ranges, point);
        work(4 * point.len()).await;
    }
    for (column, range) in ranges.iter_mut().enumerate() {
        *range = range.map(|end| data.scaling.own_value(column, end));
    }
    Floats::of(ranges.as_flattened())
}

async fn names(data: &Dataset) -> Option<Vec<String>> {
    let table = data.table().filter(|_| data.all_points() <= MOST_NAMED_ROWS)?;
    let column = table.name_column()?;
    let mut names = Vec::new();
    for point in 0..data.all_points() {
        let name = table.row(data.row_of(point)).nth(column).unwrap_or_default();
        names.push(name.chars().take(MOST_LETTERS_IN_A_NAME).collect());
        work(200 + 40 * column).await;
    }
    Some(names)
}

fn other_column_names(data: &Dataset) -> Vec<String> {
    let Some(table) = data.table() else { return Vec::new() };
    other_columns(table).iter().map(|&at| table.names()[at].clone()).collect()
}

fn assumed_extremes(data: &Dataset) -> Matrix {
    let mut extremes = Vec::new();
    for (axis, variance) in data.principal.axes.iter().zip(&data.principal.variances) {
        for side in [-1.0, 1.0] {
            let reach = side * ASSUMED_REACH * variance.max(0.0).sqrt();
            extremes.extend(
                data.principal.mean.iter().zip(axis).map(|(mean, direction)| mean + reach * direction),
            );
        }
    }
    Matrix::from_values(data.dims(), extremes)
}

fn axis(data: &Dataset, at: usize, [low, high]: [f64; 2]) -> Axis {
    if is_principal(data) {
        let variance = data.principal.variances[at] * (1.0 - 1.0 / data.training_rows() as f64);
        let percent = (100.0 * (variance / (data.spread * data.spread))).round();
        let name = format!("Principal axis {} ({percent}% of variance)", at + 1);
        return Axis { name, low, high, offset: 0.0, factor: data.scaling.zoom };
    }
    match data.names.get(at) {
        Some(name) => Axis {
            name: if data.scaling.cofactor(at) > 0.0 { format!("log₁₀ {name}") } else { name.clone() },
            low,
            high,
            offset: data.scaling.offsets[at],
            factor: data.scaling.factors[at],
        },
        None => Axis { name: String::new(), low, high, offset: 0.0, factor: 0.0 },
    }
}

/// Builds the scene from the map at step 0. A quantizer may start outside the data, where its dead units
/// stay, so the bounds are widened to include them. A lattice keeps the data's bounds, because its density is
/// drawn over those.
pub async fn scene(start: &TrainedMap) -> Scene {
    let TrainedMap { data, model, .. } = start;
    let mut bounds = bounds(start).await;
    for center in model.centers.iter().filter(|_| model.lattice.is_none()).flat_map(Matrix::iter) {
        widen(&mut bounds, &project(data, center));
    }
    let mut points = Floats::default();
    for point in data.points.iter() {
        points.extend(project(data, point));
        work(8 * point.len() + 20).await;
    }
    let distribution = data.distribution();
    Scene {
        axes: bounds.into_iter().enumerate().map(|(at, range)| axis(data, at, range)).collect(),
        points,
        classes: Floats::indices(&data.classes),
        class_names: data.class_names.clone(),
        shades: data.sheet.iter().flat_map(Matrix::iter).map(|place| place[0]).collect(),
        features: data.names.clone(),
        ranges: ranges(start).await,
        other_columns: other_column_names(data),
        names: names(data).await.unwrap_or_default(),
        table_rows: (0..data.all_points()).map(|point| data.row_of(point) as f64).collect(),
        held_out_classes: Floats::indices(if distribution.is_none() { &data.held_out_classes } else { &[] }),
        has_line_truth: distribution.is_some_and(|it| it.line_density(0.5).is_some()),
        is_picture: Layout::of(data).is_some(),
        training_rows: data.training_rows(),
        has_rows: data.has_rows(),
        is_table: distribution.is_none(),
        can_fill_gaps: !data.gaps.is_empty() && check_filling(data).is_ok(),
        why_scaled_cod: data.scaling.distorts().then_some(WHY_SCALED),
        has_truth: distribution.is_some_and(|it| it.density(0.5, 0.5).is_some()),
        moves: data.moves(),
        follows_pointer: distribution.is_some_and(|it| it.follows_pointer()),
    }
}
