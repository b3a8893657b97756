//! Makes a saved map from a run.

use super::data::SavedData;
use super::format::{FORMAT, SavedAnalyses, SavedMap, VERSION};
use super::model::SavedModel;
use crate::analysis::measures::full_measures;
use crate::analysis::winners::two_nearest;
use crate::analysis::{density, groups, labels};
use crate::data::catalog::OWN_TABLE;
use crate::error::{Result, with_commas};
use crate::map::{Labeling, TrainedMap};
use crate::run::snapshot::Snapshot;
use crate::run::source::Source;
use crate::table::NO_LABEL;

/// Centers are stored in f32, so a center that sits on a row can be this far from it in the working space.
const SAME_PLACE: f64 = 1e-6;

pub struct Saving {
    pub map: SavedMap,
    /// What the user should know before sharing the map.
    pub notes: Vec<String>,
}

/// Built-in data is never stored, because the preset names it.
pub async fn save(run: &Snapshot, source: &Source, with_table: bool) -> Result<Saving> {
    let Snapshot { map, preset, .. } = run;
    let is_own_table = preset.data.id == OWN_TABLE;
    let leaves_rows_out = is_own_table && !(with_table && map.data.has_rows());
    if leaves_rows_out {
        preset.check_without_table()?;
    }
    let table = source.file.as_ref().filter(|_| is_own_table && !leaves_rows_out);
    let mut saved = SavedMap {
        format: FORMAT.into(),
        version: VERSION,
        preset: preset.to_string(),
        step: map.step,
        features: map.data.names.clone(),
        centers: map.own_centers().unwrap_or_default(),
        table: table.map(|file| file.to_text().into()),
        end: run.end,
        data: Some(SavedData::of(&map.data)),
        model: Some(SavedModel::of(&map.model)),
        analyses: analyses(map).await,
        curves: run.curves.clone(),
    };
    let mut notes = Vec::new();
    if leaves_rows_out {
        let measures = full_measures(map).await;
        saved.analyses.measures = measures.into_iter().filter(|measure| measure.value.is_finite()).collect();
        if let Some(model) = &mut saved.model {
            model.embedding = None;
        }
        notes.extend(forget_single_labels(&mut saved, map));
        notes.extend(note_on_copied_rows(map).await);
    }
    Ok(Saving { map: saved, notes })
}

async fn analyses(map: &TrainedMap) -> SavedAnalyses {
    let mixture = density::mixture(map).await;
    let kernels = mixture.map(|mixture| mixture.radii.into_iter().zip(mixture.weights).collect());
    let merge_tree = groups::merge_tree(map).await.as_deref().cloned();
    let mut analyses = SavedAnalyses { kernels, merge_tree, ..SavedAnalyses::default() };
    match labels::labeling(map).await {
        Some(Labeling::Units(classes)) => analyses.unit_classes = Some(classes),
        Some(Labeling::ClassMeans(means)) => analyses.class_means = Some(means),
        Some(Labeling::Rows) | None => {}
    }
    analyses
}

/// Removes each label that only one row has. Such a label names that row, and the mean of its class is the
/// row itself.
fn forget_single_labels(saved: &mut SavedMap, TrainedMap { data, .. }: &TrainedMap) -> Option<String> {
    if !data.has_rows() {
        return None;
    }
    let mut counts = vec![0; data.class_names.len()];
    for &class in &data.classes {
        counts[class] += 1;
    }
    let is_single = |class: usize| counts[class] < 2;
    let names = &mut saved.data.as_mut()?.class_names;
    let mut forgotten = 0;
    for class in (0..counts.len()).filter(|&class| is_single(class)) {
        forgotten += usize::from(names[class] != NO_LABEL);
        names[class] = NO_LABEL.into();
        if let Some(means) = &mut saved.analyses.class_means {
            means[class] = None;
        }
    }
    for class in saved.analyses.unit_classes.iter_mut().flatten() {
        *class = class.filter(|&class| !is_single(class));
    }
    (forgotten > 0).then(|| {
        format!("Labels that only one row has are left out of the map. There are {}.", with_commas(forgotten))
    })
}

async fn note_on_copied_rows(TrainedMap { data, model, .. }: &TrainedMap) -> Option<String> {
    let centers = model.centers.as_ref()?;
    let mut is_a_row = vec![false; centers.rows()];
    for found in two_nearest(centers, &data.points).await.iter().flatten() {
        if found.squared_distance <= SAME_PLACE * SAME_PLACE {
            is_a_row[found.index] = true;
        }
    }
    let count = is_a_row.iter().filter(|&&is_a_row| is_a_row).count();
    (count > 0).then(|| {
        let count = with_commas(count);
        let units = with_commas(centers.rows());
        format!("The table is left out, but {count} of the {units} units sit exactly on a row, and so show its values.")
    })
}
