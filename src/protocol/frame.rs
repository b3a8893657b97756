//! A frame is a run at one step, ready to draw. Positions on the stage have x, y and z. Positions in an
//! embedding have x and y.

use super::failure::Failure;
use super::floats::Floats;
use super::scene::MOVING_POINTS;
use crate::analysis::measures::OF_THE_DATA;
use crate::analysis::quality::folds::folds;
use crate::analysis::quality::shortcuts::shortcuts;
use crate::analysis::quality::{accuracy, divergence};
use crate::data::projection::project;
use crate::lattice::Lattice;
use crate::map::TrainedMap;
use crate::note::Note;
use crate::numeric::task::Busy;
use crate::params::Value;
use crate::preset::edit::Change;
use crate::preset::exercise::with_allowed_fixes;
use crate::run::{Driver, curves};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub step: u64,
    pub end: u64,
    pub finished: bool,
    /// The progress within a long step, if one is under way.
    pub busy: Option<Busy>,
    pub phase: String,
    pub failure: Option<Failure>,
    pub notes: Vec<Note>,
    pub values: Vec<(String, Value)>,
    /// The step of the last drag or of the last extension of the run, or 0 if there was neither.
    pub restarted_at: u64,
    pub lattice: Option<Lattice>,
    pub centers: Option<Floats>,
    pub radii: Option<Floats>,
    pub unit_classes: Option<Floats>,
    /// The edges, as pairs of indices of centers, or of points if there are no centers. The last `bridges`
    /// edges were added only to connect the components of the graph.
    pub edges: Option<Floats>,
    pub bridges: usize,
    /// The indices of the edges that cut across the manifold.
    pub shortcuts: Floats,
    /// The lattice's folded triangles, as triples of indices of centers.
    pub folded: Floats,
    /// The current positions of the points, if the data moves.
    pub points: Option<Floats>,
    pub embedding: Option<Floats>,
    pub center_embedding: Option<Floats>,
    /// Pairs of a lattice distance and the pull at that distance, for a rule that the user typed.
    pub pulls: Floats,
    pub last_move: Option<Move>,
    pub curves: Vec<Curve>,
}

/// The details of the last step. They are kept only if it was taken as a single step.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    /// Whether the step took place in the embedding, where z is 0, instead of in the data's space.
    pub is_embedded: bool,
    pub sample: [f64; 3],
    pub winner: usize,
    pub neighborhood: Floats,
    pub before: Floats,
    /// The parameter values that this step used.
    pub values: Vec<(String, Value)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Curve {
    pub key: String,
    pub label: String,
    /// Whether the measure is specific to the method or the data, as an objective function is.
    pub is_own: bool,
    pub steps: Floats,
    pub values: Floats,
}

pub fn frame(run: &mut Driver) -> Frame {
    let map = run.map();
    let TrainedMap { data, model, .. } = &map;
    let restarts = run
        .preset
        .edits_until(run.step)
        .filter(|edit| matches!(edit.change, Change::Drag { .. } | Change::More(_)));
    let curves = run.curves().map_or(&[][..], |curves| &curves.all);
    Frame {
        step: run.step,
        end: run.end,
        finished: run.is_complete(),
        busy: run.busy(),
        phase: model.phase.clone(),
        failure: run
            .failure
            .clone()
            .map(|error| Failure::from(&with_allowed_fixes(error, &run.preset.values))),
        values: run.values().pairs(),
        restarted_at: restarts.last().map_or(0, |edit| edit.step),
        lattice: model.lattice,
        centers: model.centers.as_ref().map(|centers| Floats::projected(data, centers)),
        radii: model.radii.as_deref().map(Floats::of),
        unit_classes: model.classes.as_deref().map(Floats::indices),
        edges: model.edges().map(|edges| Floats::indices(edges.as_flattened())),
        bridges: model.graph.as_ref().map_or(0, |graph| graph.bridges),
        shortcuts: Floats::indices(&shortcuts(data, model)),
        folded: folds(model).map_or_else(Floats::default, |it| Floats::indices(it.triangles.as_flattened())),
        points: data
            .moves()
            .then(|| Floats::projected(data, &data.points_at(run.step, map.pointer, MOVING_POINTS))),
        embedding: model.embedding.as_ref().map(|positions| Floats::of(positions.values())),
        center_embedding: model.center_embedding.as_ref().map(|positions| Floats::of(positions.values())),
        pulls: Floats::of(model.pulls.as_flattened()),
        last_move: last_move(run, &map),
        curves: curves.iter().map(|it| curve(it, &map)).collect(),
        notes: run.notes(),
    }
}

fn last_move(run: &Driver, TrainedMap { data, model, step, .. }: &TrainedMap) -> Option<Move> {
    let update = model.update.as_ref()?;
    let place =
        |point: &[f64]| if update.embedded { [point[0], point[1], 0.0] } else { project(data, point) };
    Some(Move {
        is_embedded: update.embedded,
        sample: place(&update.sample),
        winner: update.winner,
        neighborhood: Floats::of(&update.neighborhood),
        before: update.centers_before.iter().flat_map(place).collect(),
        values: run.preset.values_at(step.saturating_sub(1)).pairs(),
    })
}

fn curve(curves::Curve { key, label, points }: &curves::Curve, map: &TrainedMap) -> Curve {
    Curve {
        key: key.clone(),
        label: label.clone(),
        is_own: [&accuracy::KEYS[..], OF_THE_DATA, &[divergence::KEY]].concat().contains(&key.as_str())
            || map.model.measures.iter().any(|measure| measure.key == *key),
        steps: points.iter().map(|&(step, _)| step as f64).collect(),
        values: points.iter().map(|&(_, value)| value).collect(),
    }
}
