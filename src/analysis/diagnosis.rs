//! Detects the ways in which a run can end badly, and offers a fix for each. Outliers are not covered here,
//! because the table reader warns about them.

#[cfg(test)]
mod tests;

use super::measures::full_measures;
use super::quality::folds::folds;
use crate::error::{percent, with_commas};
use crate::lattice::Shape;
use crate::map::TrainedMap;
use crate::note::Note;
use crate::numeric::rounded;
use crate::params::Values;

/// The largest acceptable folded share of the lattice's area. We use area because a lattice that follows a
/// thin shape also has folded cells, but those are slivers.
pub const MOST_FOLDED: f64 = 0.1;
const MOST_TORN: f64 = 0.4;
const MOST_DEAD: f64 = 0.5;
/// In a lattice with at most this many units, it is harmless if a short table leaves some units empty.
const FEW_UNITS: usize = 100;
const MOST_COLLAPSED: f64 = 0.5;
/// A radius below this multiple of the data's spread has collapsed. The methods keep their radii above 0.01.
const COLLAPSED_RADIUS: f64 = 0.011;

/// Returns the warnings for a map that has finished training with these `values`.
pub async fn diagnose(map: &TrainedMap, values: &Values) -> Vec<Note> {
    let Some(centers) = map.model.centers.as_ref().filter(|_| map.data.has_rows()) else { return Vec::new() };
    // A cortex model is meant to crumple into its five dimensions, and it has more units than there are
    // points to measure it with.
    if map.data.distribution().is_some_and(|it| it.orientation_columns().is_some()) {
        return Vec::new();
    }
    let measures = full_measures(map).await;
    let measure = |key: &str| measures.iter().find(|it| it.key == key).map_or(0.0, |it| it.value);
    let notes = [
        folded(map, measure("topographic_error"), values),
        dead(map, measure("dead_units") / centers.rows() as f64, values),
        collapsed(map, values),
    ];
    notes.into_iter().flatten().collect()
}

fn is(values: &Values, key: &str, word: &str) -> bool {
    values.get(key).is_some_and(|value| value.word() == word)
}

/// Adds a fix for the first of the run's settings that is known to end badly. If it has none of them,
/// `otherwise` adds the fix.
fn with_usual_fix(note: Note, values: &Values, otherwise: impl FnOnce(Note) -> Note) -> Note {
    if is(values, "rule", "printed") {
        note.with_fix("Use the scale-free rule", "rule=scale-free")
    } else if is(values, "winner", "activity") {
        note.with_fix("Let the nearest center win", "winner=euclidean")
    } else {
        otherwise(note)
    }
}

fn folded(map: &TrainedMap, torn: f64, values: &Values) -> Option<Note> {
    let lattice = map.model.lattice.filter(|it| it.rows.min(it.cols) > 1 && !it.wraps())?;
    let text = match folds(&map.model) {
        Some(folds) if folds.area_share > MOST_FOLDED => {
            format!("The lattice ended folded: {} of its area lies face down.", percent(folds.area_share))
        }
        None if torn > MOST_TORN => format!(
            "The lattice ended crumpled: for {} of the rows, the two nearest units are not neighbors on the lattice.",
            percent(torn)
        ),
        _ => return None,
    };
    let note = Note::warning(text);
    if is(values, "rule", "printed") {
        return Some(note.with_fix("Use the scale-free rule", "rule=scale-free"));
    }
    if values.get("width").is_none() || values.get("cooling").is_none() {
        return Some(note.with_fix("Use the SOM", "algorithm=som&start=pca"));
    }
    let width = (lattice.side() as f64 / 2.0).max(1.0);
    let cooling = rounded(libm::log(width), 3);
    Some(note.with_fix("Start flat, and keep it stiff", format!("start=pca&width={width}&cooling={cooling}")))
}

fn dead(map: &TrainedMap, share: f64, values: &Values) -> Option<Note> {
    let units = map.model.centers.as_ref()?.rows();
    let living = ((1.0 - share) * units as f64).round() as usize;
    // A ring that solves a tour needs spare units between its cities.
    let may_be_sparse = units <= FEW_UNITS || map.model.lattice.is_some_and(|it| it.shape == Shape::Ring);
    let is_short_of_rows = may_be_sparse && 2 * living > map.data.points.rows();
    // If the data moves, units are expected to be left behind.
    if share <= MOST_DEAD || is_short_of_rows || map.data.moves() {
        return None;
    }
    let note = Note::warning(format!(
        "Most units are dead: only {} of the {} win a row.",
        with_commas(living),
        with_commas(units)
    ));
    let fewer = |note: Note| match map.model.lattice {
        _ if is(values, "start", "outside") => note.with_fix("Start on the data", "start=spread"),
        _ if values.get("units").is_some() => {
            note.with_fix("Use fewer units", format!("units={}", living.max(4)))
        }
        Some(lattice) if lattice.rows == 1 => {
            note.with_fix("Use fewer units", format!("rows=1&cols={}", living.max(2)))
        }
        _ => note.with_fix("Use fewer units", format!("rows={0}&cols={0}", living.isqrt().max(2))),
    };
    Some(if units > map.data.points.rows() { fewer(note) } else { with_usual_fix(note, values, fewer) })
}

fn collapsed(map: &TrainedMap, values: &Values) -> Option<Note> {
    let radii = map.model.radii.as_ref().filter(|_| values.get("density_scale").is_some())?;
    let count = radii.iter().filter(|&&radius| radius < COLLAPSED_RADIUS * map.data.spread).count();
    let share = count as f64 / radii.len() as f64;
    (share > MOST_COLLAPSED).then(|| {
        let text = format!(
            "{} of the radii have collapsed, as happens on repeated rows, so the density estimate is only spikes.",
            percent(share)
        );
        with_usual_fix(Note::warning(text), values, |note| note.with_fix("Use the SOM", "algorithm=som"))
    })
}
