//! The result of a run, as the CLI prints it and the JavaScript API returns it.

use super::Run;
use crate::analysis::clusters::clusters;
use crate::analysis::measures::{measure, two_nearest};
use crate::analysis::{Effort, Snapshot, density};
use crate::data::{Dataset, Origin};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Outcome {
    /// Spelled out.
    pub preset: String,
    pub step: u64,
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub measures: BTreeMap<&'static str, f64>,
    /// In the data's own units; row by row over the lattice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centers: Option<Vec<Vec<f64>>>,
    /// In the data's units after its columns are weighed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radii: Option<Vec<f64>>,
    /// Pairs of units, or of rows if there are no units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<[usize; 2]>>,
    /// A position for each row; null for a row that was left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub embedding: Option<Vec<Option<[f64; 2]>>>,
    /// The nearest unit of each row of a table; null for a row that was left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignments: Option<Vec<Option<usize>>>,
    /// The hill-climbing cluster of each unit of a lattice, from 0 for the highest top.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clusters: Option<Vec<usize>>,
}

/// Puts one item per point (then per held-out point) in the order of the table's rows.
pub fn by_table_row<T: Clone>(data: &Dataset, items: impl Iterator<Item = T>) -> Vec<Option<T>> {
    let Origin::Table { rows, total_rows } = &data.origin else { return items.map(Some).collect() };
    let mut placed = vec![None; *total_rows];
    rows.iter().zip(items).for_each(|(&row, item)| placed[row] = Some(item));
    placed
}

impl Run {
    pub fn outcome_task(&mut self) -> impl Future<Output = Outcome> + use<> {
        outcome(self.preset.to_string(), self.snapshot())
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn outcome(&mut self) -> Outcome {
        crate::numeric::task::finish(self.outcome_task())
    }

    /// What the user should know about the data and the result.
    pub fn notes(&mut self) -> Vec<String> {
        let sampled = density::note(&self.snapshot()).into_iter().collect();
        [self.data.notes.clone(), self.model().notes.clone(), sampled].concat()
    }
}

async fn outcome(preset: String, snapshot: Snapshot) -> Outcome {
    let Snapshot { data, model, step, .. } = &snapshot;
    let mut assignments = None;
    if let (Some(centers), None) = (&model.centers, data.distribution()) {
        let winners = [two_nearest(centers, &data.points).await, two_nearest(centers, &data.held_out).await];
        assignments = Some(by_table_row(data, winners.iter().flatten().map(|[first, _]| first.index)));
    }
    let row = |node: usize| match (&model.centers, &data.origin) {
        (None, Origin::Table { rows, .. }) => rows[node],
        _ => node,
    };
    let links = model
        .graph
        .as_ref()
        .map(|graph| graph.edges.iter().map(|edge| [row(edge.from), row(edge.to)]).collect());
    Outcome {
        preset,
        step: *step,
        measures: measure(&snapshot, Effort::Full)
            .await
            .iter()
            .map(|figure| (figure.key, figure.value))
            .collect(),
        centers: model
            .centers
            .as_ref()
            .map(|centers| centers.iter().map(|center| data.scaling.to_own(center)).collect()),
        radii: model
            .radii
            .as_ref()
            .map(|radii| radii.iter().map(|radius| radius * data.scaling.zoom).collect()),
        edges: model.lattice.map(|lattice| lattice.edges()).or(links),
        embedding: model
            .embedding
            .as_ref()
            .map(|map| by_table_row(data, map.iter().map(|point| [point[0], point[1]]))),
        assignments,
        clusters: clusters(&snapshot).await.map(|found| found.labels),
    }
}
