//! The parts of a picture that stay the same while a run plays.

use super::Floats;
use crate::data::Dataset;
use crate::error::Result;
use crate::learner::Model;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use crate::run::Run;
use crate::run::catalog::Parameter;
use crate::run::projection::{is_principal, project};
use serde::Serialize;

/// An axis of the stage. A tick at x reads `offset + factor × x`, in the data's own units.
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
    /// Two, or three if the stage can turn.
    pub axes: Vec<Axis>,
    /// x, y and z of each point.
    pub points: Floats,
    /// Empty if the data has no classes.
    pub classes: Floats,
    pub class_names: Vec<String>,
    /// How far along its manifold each point is. Empty if that is unknown.
    pub shades: Floats,
    pub features: Vec<String>,
    pub is_table: bool,
    pub has_truth: bool,
    pub moves: bool,
}

fn widen(bounds: &mut [[f64; 2]], to: [f64; 3]) {
    for ([low, high], value) in bounds.iter_mut().zip(to) {
        (*low, *high) = (low.min(value), high.max(value));
    }
}

/// The stage's box: a distribution's own, or else the extent of the points.
pub async fn bounds(data: &Dataset) -> Vec<[f64; 2]> {
    if let Some(distribution) = data.distribution() {
        return distribution.bounds().to_vec();
    }
    let mut bounds = vec![[f64::INFINITY, f64::NEG_INFINITY]; if data.dims() == 3 { 3 } else { 2 }];
    for point in data.points.iter() {
        widen(&mut bounds, project(data, point));
        work(8 * point.len()).await;
    }
    bounds
}

/// A quantizer may start beside the data, and its dead units stay there. Lattices keep the data's box,
/// which their densities are drawn over.
pub async fn scene(data: &Dataset, start: &Model) -> Scene {
    let mut bounds = bounds(data).await;
    for center in start.centers.iter().filter(|_| start.lattice.is_none()).flat_map(Matrix::iter) {
        widen(&mut bounds, project(data, center));
    }
    let axis = |(at, [low, high]): (usize, [f64; 2])| match data.names.get(at) {
        _ if is_principal(data) => {
            let share = data.principal.variances[at] * (1.0 - 1.0 / data.points.rows() as f64)
                / (data.spread * data.spread);
            let name = format!("Principal axis {} ({}% of variance)", at + 1, (100.0 * share).round());
            Axis { name, low, high, offset: 0.0, factor: data.scaling.zoom }
        }
        Some(name) => Axis {
            name: name.clone(),
            low,
            high,
            offset: data.scaling.offsets[at],
            factor: data.scaling.factors[at],
        },
        None => Axis { name: String::new(), low, high, offset: 0.0, factor: 0.0 },
    };
    let mut points = Floats::default();
    for point in data.points.iter() {
        project(data, point).into_iter().for_each(|value| points.push(value));
        work(8 * point.len() + 20).await;
    }
    Scene {
        axes: bounds.into_iter().enumerate().map(axis).collect(),
        points,
        classes: Floats::indices(&data.classes),
        class_names: data.class_names.clone(),
        shades: Floats::of(
            &data.sheet.iter().flat_map(|sheet| sheet.iter().map(|place| place[0])).collect::<Vec<_>>(),
        ),
        features: data.names.clone(),
        is_table: data.distribution().is_none(),
        has_truth: data.distribution().is_some_and(|it| it.density(0.5, 0.5).is_some()),
        moves: data.moves(),
    }
}

/// A run that a preset shows beside others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Relative {
    /// What its keys begin with in the whole preset.
    pub prefix: &'static str,
    pub label: String,
    pub preset: String,
}

/// What the controls need. It changes only when the user changes something.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    pub preset: String,
    pub algorithm: &'static str,
    pub name: &'static str,
    pub step_name: &'static str,
    pub data: &'static str,
    pub data_name: &'static str,
    /// Those that apply, given the others.
    pub parameters: Vec<Parameter>,
    /// Empty unless the preset is a comparison or a sweep.
    pub relatives: Vec<Relative>,
}

impl Run {
    pub fn describe(&self) -> Result<Description> {
        let (preset, values) = (&self.preset, self.values());
        let members = preset.members()?.into_iter();
        Ok(Description {
            preset: preset.to_string(),
            algorithm: preset.algorithm.id,
            name: preset.algorithm.name,
            step_name: preset.algorithm.step_name,
            data: preset.data.id,
            data_name: preset.data.name,
            parameters: preset
                .declared()
                .iter()
                .filter(|it| it.applies(&values))
                .map(Parameter::from)
                .collect(),
            relatives: members
                .map(|it| Relative { prefix: it.prefix, label: it.label, preset: it.preset.to_string() })
                .collect(),
        })
    }
}
