//! Opens a saved map as a run that is paused at the saved step. Nothing here trains.

use super::checks::{LAST_STEP, is_length, is_vector, require, unreadable};
use super::data::{SavedData, check_rows, rows_checksum};
use super::format::{SavedAnalyses, SavedMap};
use super::version_1;
use crate::analysis::placement::embed;
use crate::data::Dataset;
use crate::data::catalog::OWN_TABLE;
use crate::error::{Error, Result};
use crate::map::usual::Usual;
use crate::map::{Analyses, Labeling, TrainedMap};
use crate::numeric::mixture::Mixture;
use crate::preset::Preset;
use crate::run::Driver;
use crate::run::checkpoint::Checkpoint;
use crate::run::source::{Settled, Source};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Placing new rows, for which most maps do not have to read their table.
    Placing,
    Results,
    /// Showing the map in the page, for which a map of version 1 gets its learning curves computed again.
    Watching,
}

/// `source` holds the map's own table, or the bundled table that the preset names, or no table.
pub async fn open(saved: &SavedMap, source: &Source, purpose: Purpose) -> Result<Driver> {
    require(saved.step.max(saved.end) <= LAST_STEP, "steps")?;
    let preset = saved.preset()?;
    let (preset, checkpoint) = match saved.version {
        1 => version_1::migrate(saved, preset, source, purpose == Purpose::Watching).await?,
        _ => restore(saved, preset, source, purpose).await?,
    };
    Ok(Driver::reopen(preset.alone().with("at=0")?, checkpoint))
}

async fn restore(
    saved: &SavedMap,
    preset: Preset,
    source: &Source,
    purpose: Purpose,
) -> Result<(Preset, Checkpoint)> {
    let (Some(saved_data), Some(saved_model)) = (&saved.data, &saved.model) else {
        return Err(unreadable("it lacks its model"));
    };
    let data = dataset(saved, saved_data, &preset, source, purpose).await?;
    let preset = preset.completed(data.facts())?;
    let model = saved_model.model(&preset, &data)?;
    let mut map = preset.trained_map(data, model, saved.step);
    if map.model.embedding.is_none() && map.data.has_rows() {
        let embedding = embed(&map, &map.data.points).await.map(|embedded| embedded.positions);
        Rc::make_mut(&mut map.model).embedding = embedding;
    }
    if map.own_centers().unwrap_or_default() != saved.centers {
        return Err(Error::new(
            "The map's centers are not those of its model, so the file was changed after it was saved.",
        ));
    }
    map.analyses = Rc::new(analyses(&saved.analyses, &map)?);
    let mut curves = saved.curves.clone();
    curves.forget_after(saved.step);
    let edits_made = preset.edits_until(saved.step).count();
    Ok((preset, Checkpoint { map, end: saved.end, curves, edits_made, diverged: false, replayed: None }))
}

async fn dataset(
    saved: &SavedMap,
    saved_data: &SavedData,
    preset: &Preset,
    source: &Source,
    purpose: Purpose,
) -> Result<Rc<Dataset>> {
    let summary = saved_data.summary(&saved.features)?;
    let lacks_table =
        preset.data.id == OWN_TABLE && source.file.is_none() && preset.carried_table().is_none();
    if lacks_table {
        preset.check_without_table().map_err(|_| unreadable("it lacks its table"))?;
    }
    let needs_rows = preset.algorithm.capabilities.needs_rows(&preset.values);
    // A map from an earlier release does not record which rows are usual, so placing needs its table too.
    let can_skip_rows = purpose == Purpose::Placing && !needs_rows && saved.analyses.usual.is_some();
    if lacks_table || can_skip_rows {
        return Ok(Rc::new(Dataset::without_rows(summary)));
    }
    let settled = match &summary.reading {
        Some(reading) => Settled::Everything(reading, &summary.scaling),
        None => Settled::Nothing,
    };
    let data = source.load_with(preset, settled).await?;
    saved_data.check_against(&saved.features, &data)?;
    let mut checksum = saved_data.rows_checksum.clone();
    // A map from an earlier release has no checksum, but may hold the table that another file should equal.
    if let (None, Some(own), Some(given)) = (&checksum, &saved.table, &source.file)
        && given.to_text() != *own
    {
        let own = Source::new(Some(own.as_str().into())).load_with(preset, settled).await?;
        checksum = rows_checksum(&own).await;
    }
    check_rows(checksum, &data).await?;
    Ok(data)
}

/// Restores the stored analyses. A map that has its rows computes them again instead.
fn analyses(saved: &SavedAnalyses, TrainedMap { data, model, .. }: &TrainedMap) -> Result<Analyses> {
    if data.has_rows() {
        return Ok(Analyses::default());
    }
    let units = model.centers.as_ref().map_or(0, |centers| centers.rows());
    let kernels = saved.kernels.as_deref().unwrap_or_default();
    require(kernels.len() == units, "kernels")?;
    require(kernels.iter().all(|&(radius, weight)| is_length(radius) && is_length(weight)), "kernels")?;
    let (radii, weights) = kernels.iter().copied().unzip();
    let density = model.centers.clone().map(|centers| Mixture { centers, radii, weights });

    let classes = data.class_names.len();
    let mut labeling = None;
    if let Some(majorities) = &saved.unit_classes {
        require(
            majorities.len() == units && majorities.iter().flatten().all(|&class| class < classes),
            "labels",
        )?;
        labeling = Some(Labeling::Units(majorities.clone()));
    } else if let Some(means) = &saved.class_means {
        require(
            means.len() == classes && means.iter().flatten().all(|mean| is_vector(mean, data.dims())),
            "labels",
        )?;
        labeling = Some(Labeling::ClassMeans(means.clone()));
    }
    require(saved.merge_tree.as_ref().map_or(units == 0, |tree| tree.is_sound(units)), "groups")?;
    let is_sound = |usual: &Usual| usual.constant_features.iter().all(|&feature| feature < data.dims());
    require(saved.usual.as_ref().is_none_or(is_sound), "constant features")?;
    Ok(Analyses {
        usual: saved.usual.clone().into(),
        measures: saved.measures.clone().into(),
        density: density.into(),
        labeling: labeling.into(),
        merge_tree: saved.merge_tree.clone().map(|tree| Some(Rc::new(tree)).into()).unwrap_or_default(),
        ..Analyses::default()
    })
}
