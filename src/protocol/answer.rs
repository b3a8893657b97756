//! Answers the questions that views ask. Every answer is computed from a trained map, which is a snapshot, so
//! the run can continue in the meantime.

use super::floats::Floats;
use super::question::{Answer, MOST_PLANES, Plane, Question};
use super::scene::{MOVING_POINTS, bounds};
use super::worked_step::worked_step;
use super::{contents, embedding, rows};
use crate::analysis::density::{self, Grid};
use crate::analysis::diagnosis::diagnose;
use crate::analysis::measures::full_measures;
use crate::analysis::winners::{placed_points, placed_units};
use crate::analysis::{self, Effort};
use crate::data::projection::project;
use crate::map::{Labeling, TrainedMap};
use crate::model::Placement;
use crate::numeric::matrix::Matrix;
use crate::numeric::mixture::Mixture;
use crate::numeric::task::work;
use crate::params::Values;
use crate::preset::exercise::retain_allowed;
use std::borrow::Cow;

const DENSITY_SIDE: usize = 112;
/// The merge tree is shown down to this many groups, or somewhat further if more groups were found.
const SHOWN_GROUPS: usize = 12;

/// Returns `None` if the map lacks the parts that the question needs. `values` are the parameter values that
/// the map was trained with.
pub async fn answer(map: &TrainedMap, values: &Values, question: Question) -> Option<Answer> {
    match question {
        Question::Density => estimate(map).await,
        Question::Truth => truth(map).await,
        Question::Measures => Some(Answer::Measures { measures: full_measures(map).await }),
        Question::Radius => radius(map).await,
        Question::Groups => groups(map).await,
        Question::Climb => climb(map).await,
        Question::Diagnosis => {
            let mut notes = diagnose(map, values).await;
            for note in &mut notes {
                retain_allowed(&mut note.fixes, values);
            }
            Some(Answer::Diagnosis { notes })
        }
        Question::Umatrix => {
            Some(Answer::Umatrix { values: zoomed(map, &analysis::umatrix::umatrix(&map.model)?) })
        }
        Question::Winners => winners(map).await,
        Question::Labels => labels(map).await,
        Question::Planes => planes(map).await,
        Question::Codebook => contents::codebook(map).await,
        Question::Vectors => contents::vectors(map).await,
        Question::Nearest => contents::nearest(map).await,
        Question::Heights => contents::heights(map).await,
        Question::Magnification => contents::magnification(map),
        Question::Picture => contents::picture(map).await,
        Question::Worked { node } => Some(Answer::Worked { node, numbers: worked_step(map, node)? }),
        Question::Quality { full } => quality(map, if full { Effort::Full } else { Effort::Live }).await,
        Question::Unit { unit } => {
            let center = map.data.scaling.to_own(map.model.centers.as_ref()?.iter().nth(unit)?);
            Some(Answer::Unit { unit, center })
        }
        Question::Point { point } => {
            let values = map.data.scaling.to_own(map.data.points.iter().nth(point)?);
            Some(Answer::Point { point, row: map.data.row_of(point), values })
        }
        Question::Weights { node } => embedding::weights(map, node).await,
        Question::Faults => embedding::faults(map).await,
        Question::Shepard => embedding::shepard(map).await,
        Question::Spectrum => spectrum(map).await,
        Question::Typical => rows::typical(map).await,
        Question::HeldOut => Some(rows::held_out(map).await),
        Question::Columns { columns } => Some(rows::columns(&map.data, &columns).await),
        Question::Neighbors { point } => rows::neighbors(&map.data, values, point).await,
        Question::Placed { points } => rows::placed(map, points).await,
        Question::Contrast { points, units } => rows::contrast(map, &points, &units).await,
        Question::Listing { points, as_pictures } => rows::listing(&map.data, &points, as_pictures),
    }
}

fn zoomed(map: &TrainedMap, lengths: &[f64]) -> Floats {
    lengths.iter().map(|length| length * map.data.scaling.zoom).collect()
}

async fn spectrum(map: &TrainedMap) -> Option<Answer> {
    let values = analysis::quality::spectrum::spectrum(map).await?;
    let is_projection = matches!(map.model.placement, Some(Placement::Projection(_)));
    Some(Answer::Spectrum { values, are_estimates: !is_projection })
}

async fn truth(map: &TrainedMap) -> Option<Answer> {
    let grid = grid(map).await;
    let values = Floats::of(&density::truth(&map.data, &grid).await?);
    Some(Answer::Truth { side: grid.side, bounds: grid.bounds, values })
}

async fn radius(map: &TrainedMap) -> Option<Answer> {
    if !map.data.has_rows() {
        return None;
    }
    let search = density::best_radius(map).await?;
    Some(Answer::Radius {
        radii: zoomed(map, &search.radii),
        scores: Floats::of(&search.scores),
        best: search.best * map.data.scaling.zoom,
        by_mse: search.by_mse,
    })
}

async fn groups(map: &TrainedMap) -> Option<Answer> {
    let groups = analysis::groups::groups(map).await?;
    let found = groups.tree.as_ref().map_or(groups.count, |tree| tree.found);
    let shown = SHOWN_GROUPS.max(found + found / 2).max(groups.count);
    Some(Answer::Groups {
        labels: Floats::indices(&groups.labels),
        count: groups.count,
        found,
        branches: groups.tree.as_ref().map(|tree| tree.branches(shown)).unwrap_or_default(),
        verdict: groups.verdict(map),
    })
}

async fn climb(map: &TrainedMap) -> Option<Answer> {
    let found = analysis::groups::climb::clusters(map).await?;
    Some(Answer::Climb {
        labels: Floats::indices(&found.labels),
        pointers: Floats::indices(&found.pointers),
        tops: Floats::indices(&found.tops),
        k: found.k,
        curve: found.curve.iter().flat_map(|&(k, count)| [k as f64, count as f64]).collect(),
        plateau: found.plateau,
        plateaus: found.plateaus.iter().map(|it| [it.measured_from, it.last + 1, it.count]).collect(),
    })
}

async fn winners(map: &TrainedMap) -> Option<Answer> {
    let TrainedMap { data, model, .. } = map;
    let centers = model.centers.as_ref().filter(|_| data.has_rows())?;
    let points = if data.moves() { Cow::Owned(map.points(MOVING_POINTS)) } else { placed_points(map).await };
    Some(Answer::Winners {
        units: Floats::indices(&placed_units(map, centers, &points).await),
        count: centers.rows(),
    })
}

async fn labels(map: &TrainedMap) -> Option<Answer> {
    let Labeling::Units(classes) = analysis::labels::labeling(map).await? else { return None };
    Some(Answer::Labels {
        classes: classes.iter().map(|class| class.map_or(-1.0, |class| class as f64)).collect(),
    })
}

async fn quality(map: &TrainedMap, effort: Effort) -> Option<Answer> {
    let quality = analysis::quality::quality(map, effort).await?;
    Some(Answer::Quality {
        trustworthiness: quality.trustworthiness,
        continuity: quality.continuity,
        auc: quality.auc,
        sampled: quality.sampled,
        rnx: Floats::of(&quality.rnx),
    })
}

/// Returns a square grid around the stage's bounds, with a margin for the tails of the kernels.
async fn grid(map: &TrainedMap) -> Grid {
    let bounds = bounds(map).await;
    let half = 0.56 * (bounds[0][1] - bounds[0][0]).max(bounds[1][1] - bounds[1][0]);
    let around = |[low, high]: [f64; 2]| [(low + high) / 2.0 - half, (low + high) / 2.0 + half];
    Grid { bounds: [around(bounds[0]), around(bounds[1])], side: DENSITY_SIDE }
}

/// Estimates the density in the plane of the stage. The radii need no change, because the marginal of an
/// isotropic Gaussian has the same radius.
async fn estimate(map: &TrainedMap) -> Option<Answer> {
    let data = &map.data;
    let mixture = density::mixture(map).await?;
    let centers = Matrix::from_values(
        2,
        mixture.centers.iter().flat_map(|center| project(data, center).into_iter().take(2)).collect(),
    );
    let grid = grid(map).await;
    let area = if data.dims() > 2 {
        data.scaling.zoom * data.scaling.zoom
    } else {
        data.scaling.factors.iter().product()
    };
    let values: Vec<f64> =
        Mixture { centers, ..mixture }.on_grid(&grid).await.iter().map(|value| value / area).collect();
    Some(Answer::Density { side: grid.side, bounds: grid.bounds, estimate: Floats::of(&values) })
}

async fn planes(TrainedMap { data, model, .. }: &TrainedMap) -> Option<Answer> {
    let centers = model.centers.as_ref()?;
    let mut planes = Vec::new();
    for column in 0..data.dims().min(MOST_PLANES) {
        let values: Vec<f64> = centers.iter().map(|center| center[column]).collect();
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let shares: Vec<f64> =
            values.iter().map(|value| if high > low { (value - low) / (high - low) } else { 0.0 }).collect();
        let own = |value: f64| data.scaling.own_value(column, value);
        planes.push(Plane { low: own(low), high: own(high), shares: Floats::of(&shares) });
        work(20 * values.len()).await;
    }
    Some(Answer::Planes { planes })
}
