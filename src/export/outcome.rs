//! The result of a run, as the CLI prints it and the JavaScript API returns it.

use crate::analysis::groups::{groups, nearest_rows};
use crate::analysis::measures::full_measures;
use crate::analysis::placement::filling::fill_gaps;
use crate::analysis::winners::units_of;
use crate::data::Origin;
use crate::map::TrainedMap;
use crate::numeric::matrix::Matrix;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Outcome {
    /// The preset, with every key spelled out.
    pub preset: String,
    pub step: u64,
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub measures: BTreeMap<String, f64>,
    /// The units' centers in the data's original scale, row by row over the lattice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centers: Option<Vec<Vec<f64>>>,
    /// The units' radii, measured on the scaled columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radii: Option<Vec<f64>>,
    /// Linked pairs of units, or of rows if the method has no units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<[usize; 2]>>,
    /// A position for each row; null for a row that was left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub embedding: Option<Vec<Option<[f64; 2]>>>,
    /// The nearest unit of each row of a table; null for a row that was left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignments: Option<Vec<Option<usize>>>,
    /// The group of each unit. Group 0 is the largest or, with hill-climbing, the one with the highest peak.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clusters: Option<Vec<usize>>,
    /// The number of clearly separate groups, regardless of the key `groups`. 1 means that there are no clear
    /// groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups_found: Option<usize>,
    /// If there are no clear groups, the value of `groups` that splits the rows best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_split: Option<usize>,
}

/// The rows of a table, with their gaps filled.
async fn table_rows(map: &TrainedMap) -> Option<Matrix> {
    let Origin::Table { .. } = map.data.origin else { return None };
    let mut points = map.data.all_rows();
    fill_gaps(map, &mut points).await;
    Some(points)
}

pub async fn assignments(map: &TrainedMap) -> Option<Vec<Option<usize>>> {
    let centers = map.model.centers.as_ref()?;
    let units = units_of(centers, &table_rows(map).await?).await;
    Some(map.data.by_table_row(units.into_iter()))
}

pub fn embedding_by_row(map: &TrainedMap) -> Option<Vec<Option<[f64; 2]>>> {
    let plane = map.model.embedding.as_ref()?;
    Some(map.data.by_table_row(plane.iter().map(|point| [point[0], point[1]])))
}

pub async fn groups_by_row(map: &TrainedMap) -> Option<Vec<Option<usize>>> {
    let points = table_rows(map).await?;
    let labels = groups(map).await?.labels;
    let members = match &map.model.centers {
        Some(centers) => units_of(centers, &points).await,
        None => nearest_rows(map, &points, map.data.points.rows()).await,
    };
    Some(map.data.by_table_row(members.into_iter().map(|member| labels[member])))
}

pub async fn outcome(preset: String, map: &TrainedMap) -> Outcome {
    let TrainedMap { data, model, .. } = map;
    let assignments = assignments(map).await;
    let mut edges = model.edges();
    if model.centers.is_none() {
        for edge in edges.iter_mut().flatten() {
            *edge = edge.map(|point| data.row_of(point));
        }
    }
    let measures = full_measures(map).await;
    let groups = groups(map).await;
    let tree = groups.as_ref().and_then(|groups| groups.tree.clone());
    Outcome {
        preset,
        step: map.step,
        measures: measures.into_iter().map(|measure| (measure.key.into(), measure.value)).collect(),
        centers: map.own_centers(),
        radii: model
            .radii
            .as_ref()
            .map(|radii| radii.iter().map(|radius| radius * data.scaling.zoom).collect()),
        edges,
        embedding: embedding_by_row(map),
        assignments,
        clusters: groups.filter(|_| model.centers.is_some()).map(|groups| groups.labels),
        groups_found: tree.as_ref().map(|tree| tree.found),
        best_split: tree.and_then(|tree| tree.best_split),
    }
}
