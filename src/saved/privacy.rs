//! Keeps a map that is saved without its table from giving any of the table away.

use super::format::SavedMap;
use crate::analysis::winners::two_nearest;
use crate::data::Dataset;
use crate::error::{Error, counted};
use crate::map::TrainedMap;
use crate::numeric::matrix::squared_distance;
use crate::numeric::task::work;
use crate::preset::Preset;
use crate::table::{Coding, NO_LABEL, withheld_category};

/// A label or a category that fewer rows have could name a person, and its mean comes close to their values.
const LEAST_ROWS_NAMED: usize = 10;
/// A center that wins fewer rows than this can give one of them away.
const LEAST_ROWS_AVERAGED: usize = 3;
/// A center gives a row away if it is this much closer to the row than any different row is.
const TELLING_CLOSENESS: f64 = 0.1;
/// The key of the refusal, by which the page and the command line offer to go on.
pub const REVEALS_ROWS: &str = "reveal_rows";

/// Removes the labels and the categories that few rows have, and returns a note if there were any.
pub fn withhold_rare_names(saved: &mut SavedMap, data: &Dataset) -> Option<String> {
    let withheld = withhold_labels(saved, data) + withhold_categories(saved, data);
    (withheld > 0).then(|| {
        let names = counted(withheld, "name");
        format!(
            "The map leaves out {names} of labels or categories that fewer than {LEAST_ROWS_NAMED} rows have."
        )
    })
}

fn withhold_labels(saved: &mut SavedMap, data: &Dataset) -> usize {
    let mut counts = vec![0; data.class_names.len()];
    for &class in &data.classes {
        counts[class] += 1;
    }
    let is_rare = |class: usize| counts[class] < LEAST_ROWS_NAMED;
    let mut withheld = 0;
    for (class, name) in saved.data.iter_mut().flat_map(|it| &mut it.class_names).enumerate() {
        if is_rare(class) {
            withheld += usize::from(name != NO_LABEL);
            *name = NO_LABEL.into();
        }
    }
    for (class, mean) in saved.analyses.class_means.iter_mut().flatten().enumerate() {
        mean.take_if(|_| is_rare(class));
    }
    for class in saved.analyses.unit_classes.iter_mut().flatten() {
        class.take_if(|class| is_rare(*class));
    }
    withheld
}

fn withhold_categories(saved: &mut SavedMap, data: &Dataset) -> usize {
    let Some(reading) = saved.data.as_mut().and_then(|it| it.reading.as_mut()) else { return 0 };
    let mut withheld = 0;
    let mut first_feature = 0;
    for column in reading.columns.iter_mut().filter(|column| column.role.is_learned()) {
        if let Coding::Categories(categories) = &mut column.coding {
            for (at, category) in categories.iter_mut().enumerate() {
                if rows_in_category(data, first_feature + at) < LEAST_ROWS_NAMED {
                    *category = withheld_category(at);
                    withheld += 1;
                }
            }
        }
        first_feature += column.coding.width();
    }
    saved.features = reading.feature_names();
    withheld
}

fn rows_in_category(data: &Dataset, feature: usize) -> usize {
    data.points.iter().filter(|point| data.scaling.to_own(point)[feature] > f64::from(f32::EPSILON)).count()
}

/// How many rows can be read off the map's centers.
pub async fn revealed_rows(TrainedMap { data, model, .. }: &TrainedMap) -> usize {
    let Some(centers) = &model.centers else { return 0 };
    let mut wins = vec![0; centers.rows()];
    let winners = two_nearest(centers, &data.points).await;
    for [winner, _] in &winners {
        wins[winner.index] += 1;
    }
    let mut revealed = 0;
    for (point, [winner, _]) in data.points.iter().zip(&winners) {
        if wins[winner.index] < LEAST_ROWS_AVERAGED {
            let distances = data.points.iter().map(|other| squared_distance(point, other));
            let nearest_other = distances.filter(|&distance| distance > 0.0).fold(f64::INFINITY, f64::min);
            revealed +=
                usize::from(winner.squared_distance < TELLING_CLOSENESS * TELLING_CLOSENESS * nearest_other);
            work(data.points.values().len()).await;
        }
    }
    revealed
}

/// The refusal to save a map whose centers give rows away. Its fix is a map with about ten rows for each unit.
pub fn refusal(revealed: usize, map: &TrainedMap, preset: &Preset) -> Error {
    let rows = map.data.training_rows();
    let error = Error::at(
        REVEALS_ROWS,
        format!(
            "Even without its table, this map would give away {revealed} of the table's {}, because some \
             units sit on a single row. Train a smaller map, or save this map knowingly.",
            counted(rows, "row")
        ),
    );
    let units =
        (rows / LEAST_ROWS_NAMED).min(map.model.centers.as_ref().map_or(0, |it| it.rows()) / 2).max(2);
    let side = units.isqrt();
    if preset.has_fixed_lattice() {
        error.with_fix("Train a smaller map", format!("rows={side}&cols={}", units / side))
    } else {
        error.with_fix("Train a smaller map", format!("units={units}"))
    }
}
