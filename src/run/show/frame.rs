//! A run at one step, ready to draw. Positions on the stage have x, y and z; those in an embedding x and y.

use super::Floats;
use crate::analysis::folds::folds;
use crate::analysis::shortcuts::shortcuts;
use crate::error::Error;
use crate::numeric::task::Busy;
use crate::params::Value;
use crate::parts::lattice::Lattice;
use crate::run::Run;
use crate::run::edit::Change;
use crate::run::projection::project;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub step: u64,
    pub end: u64,
    pub finished: bool,
    /// Set in the middle of a long step.
    pub busy: Option<Busy>,
    pub phase: String,
    pub failure: Option<Error>,
    pub notes: Vec<String>,
    pub values: Vec<(String, Value)>,
    /// The step of the last drag, or 0.
    pub dragged_at: u64,
    pub draggable: bool,
    pub lattice: Option<Lattice>,
    pub centers: Option<Floats>,
    pub radii: Option<Floats>,
    pub unit_classes: Option<Floats>,
    /// Pairs of centers, or of points if there are no centers. The last `bridges` only join pieces.
    pub edges: Option<Floats>,
    pub bridges: usize,
    /// The edges that cut across the manifold.
    pub shortcuts: Floats,
    /// Triples of centers.
    pub folded: Floats,
    /// Where the points are now, if they move.
    pub points: Option<Floats>,
    pub embedding: Option<Floats>,
    pub center_embedding: Option<Floats>,
    pub last_move: Option<Move>,
    pub curves: Vec<Curve>,
}

/// The last step, if it was taken on its own.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    pub sample: [f64; 3],
    pub winner: usize,
    pub neighborhood: Floats,
    pub before: Floats,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Curve {
    pub key: &'static str,
    pub label: &'static str,
    pub steps: Floats,
    pub values: Floats,
}

impl Run {
    pub fn frame(&mut self) -> Frame {
        let (model, data) = (self.model(), self.data.clone());
        let links =
            model.graph.as_ref().map(|graph| graph.edges.iter().map(|edge| [edge.from, edge.to]).collect());
        let drags = self.past_edits().filter(|edit| matches!(edit.change, Change::Drag { .. }));
        Frame {
            step: self.step,
            end: self.end,
            finished: self.finished(),
            busy: self.busy(),
            phase: model.phase.clone(),
            failure: self.failure.clone(),
            values: self.values().iter().map(|(key, value)| (key.into(), value.clone())).collect(),
            dragged_at: drags.last().map_or(0, |edit| edit.step),
            notes: self.notes(),
            draggable: model.draggable,
            lattice: model.lattice,
            centers: model.centers.as_ref().map(|centers| Floats::projected(&data, centers)),
            radii: model.radii.as_deref().map(Floats::of),
            unit_classes: model.classes.as_deref().map(Floats::indices),
            edges: model
                .lattice
                .map(|it| it.edges())
                .or(links)
                .map(|edges| Floats::indices(edges.as_flattened())),
            bridges: model.graph.as_ref().map_or(0, |graph| graph.bridges),
            shortcuts: Floats::indices(&shortcuts(&data, &model)),
            folded: folds(&model)
                .map_or_else(Floats::default, |it| Floats::indices(it.triangles.as_flattened())),
            points: data
                .moves()
                .then(|| Floats::projected(&data, &data.points_at(self.step, super::MOVING_POINTS))),
            embedding: model.embedding.as_ref().map(|map| Floats::of(map.values())),
            center_embedding: model.center_embedding.as_ref().map(|map| Floats::of(map.values())),
            last_move: model.update.as_ref().filter(|update| !update.embedded).map(|update| Move {
                sample: project(&data, &update.sample),
                winner: update.winner,
                neighborhood: Floats::of(&update.neighborhood),
                before: Floats::projected(&data, &update.centers_before),
            }),
            curves: self.curves(),
        }
    }

    fn curves(&self) -> Vec<Curve> {
        let mut curves: Vec<Curve> = Vec::new();
        for reading in self.readings() {
            for figure in &reading.figures {
                let at = curves.iter().position(|curve| curve.key == figure.key).unwrap_or_else(|| {
                    curves.push(Curve {
                        key: figure.key,
                        label: figure.label,
                        steps: Floats::default(),
                        values: Floats::default(),
                    });
                    curves.len() - 1
                });
                curves[at].steps.push(reading.step as f64);
                curves[at].values.push(figure.value);
            }
        }
        curves
    }
}
