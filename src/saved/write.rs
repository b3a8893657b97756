//! Makes a saved map from a run.

use super::data::SavedData;
use super::format::{FORMAT, SavedAnalyses, SavedMap, VERSION};
use super::model::SavedModel;
use super::privacy;
use crate::analysis::measures::full_measures;
use crate::analysis::placement::unusual;
use crate::analysis::{density, groups, labels};
use crate::data::catalog::OWN_TABLE;
use crate::error::{Result, counted};
use crate::map::{Labeling, TrainedMap};
use crate::run::snapshot::Snapshot;
use crate::run::source::Source;

#[derive(Clone, Copy, PartialEq)]
pub enum TableChoice {
    Include,
    /// Saving is refused if the centers would give rows away.
    LeaveOut,
    /// The user knows that the centers may give rows away.
    LeaveOutKnowingly,
}

impl From<bool> for TableChoice {
    fn from(with_table: bool) -> Self {
        if with_table { Self::Include } else { Self::LeaveOut }
    }
}

pub struct Saving {
    pub map: SavedMap,
    /// What the user should know before sharing the map.
    pub notes: Vec<String>,
}

/// Built-in data is never stored, because the preset names it.
pub async fn save(run: &Snapshot, source: &Source, choice: TableChoice) -> Result<Saving> {
    let Snapshot { map, preset, .. } = run;
    let is_own_table = preset.data.id == OWN_TABLE;
    let leaves_rows_out = is_own_table && !(choice == TableChoice::Include && map.data.has_rows());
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
        data: Some(SavedData::of(&map.data).await),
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
    }
    // A map that was opened without its table has been through these checks.
    if leaves_rows_out && map.data.has_rows() {
        let revealed = privacy::revealed_rows(map).await;
        if revealed > 0 && choice != TableChoice::LeaveOutKnowingly {
            return Err(privacy::refusal(revealed, map, preset));
        }
        notes.extend(
            (revealed > 0).then(|| format!("The map's centers give away {}.", counted(revealed, "row"))),
        );
        notes.extend(privacy::withhold_rare_names(&mut saved, &map.data));
    }
    Ok(Saving { map: saved, notes })
}

async fn analyses(map: &TrainedMap) -> SavedAnalyses {
    let mixture = density::mixture(map).await;
    let kernels = mixture.map(|mixture| mixture.radii.into_iter().zip(mixture.weights).collect());
    // Groups that come from the rows alone are found again from the table.
    let merge_tree =
        if groups::groups_rows(map) { None } else { groups::merge_tree(map).await.as_deref().cloned() };
    let usual = unusual::usual(map).await;
    let mut analyses = SavedAnalyses { kernels, merge_tree, usual, ..SavedAnalyses::default() };
    match labels::labeling(map).await {
        Some(Labeling::Units(classes)) => analyses.unit_classes = Some(classes),
        Some(Labeling::ClassMeans(means)) => analyses.class_means = Some(means),
        Some(Labeling::Rows) | None => {}
    }
    analyses
}
