//! Opens a saved map of version 1. Such a map stores only its centers, so the rest comes from replaying its
//! preset.

use super::checks::{is_vector, matrix, require, unreadable};
use super::format::SavedMap;
use crate::analysis::Effort;
use crate::analysis::measures::measure;
use crate::data::catalog::OWN_TABLE;
use crate::error::Result;
use crate::map::TrainedMap;
use crate::model::Model;
use crate::preset::Preset;
use crate::run::checkpoint::{Checkpoint, REPLAYING};
use crate::run::curves::Curves;
use crate::run::source::{Settled, Source};
use crate::run::trainer::Trainer;

pub async fn migrate(
    saved: &SavedMap,
    preset: Preset,
    source: &Source,
    with_curves: bool,
) -> Result<(Preset, Checkpoint)> {
    if preset.data.id == OWN_TABLE && source.file.is_none() {
        return Err(unreadable("it lacks its table"));
    }
    require(!saved.features.is_empty(), "features")?;
    let data = source.load_with(&preset, Settled::Features(&saved.features)).await?;
    require(data.names == saved.features, "features")?;
    let preset = preset.completed(data.facts())?;
    let map_of = |model, step| preset.trained_map(data.clone(), model, step);

    let mut trainer = Trainer::start(&preset, data.clone()).await?;
    let mut curves = Curves::default();
    let rows = data.points.rows();
    while with_curves && curves.next_step(trainer.end(), rows) < saved.step && !trainer.finished() {
        trainer.run_to(&preset.edits, curves.next_step(trainer.end(), rows), REPLAYING).await;
        curves.add(trainer.step(), measure(&map_of(trainer.model(), trainer.step()), Effort::Live).await);
    }
    trainer.run_to(&preset.edits, saved.step, REPLAYING).await;

    let replayed = map_of(trainer.model(), trainer.step());
    let diverged = replayed.step != saved.step || replayed.own_centers().unwrap_or_default() != saved.centers;
    let end = trainer.end().max(saved.step);
    let edits_made = preset.edits_until(saved.step).count();
    let mut checkpoint =
        Checkpoint { map: replayed, end, curves, edits_made, diverged, replayed: Some(trainer) };
    if diverged {
        checkpoint.map = map_of(with_stored_centers(saved, &checkpoint.map)?, saved.step);
        checkpoint.curves = Curves::default();
        checkpoint.replayed = None;
    }
    Ok((preset, checkpoint))
}

/// Builds a model from the stored centers. A lattice keeps the radii and class votes of the replay, because
/// the file has none.
fn with_stored_centers(saved: &SavedMap, TrainedMap { data, model, .. }: &TrainedMap) -> Result<Model> {
    let mut centers = matrix(&saved.centers, data.dims(), "centers")?;
    for center in centers.iter_mut() {
        data.scaling.to_working(center);
        require(is_vector(center, data.dims()), "centers")?;
    }
    require(model.centers.is_some() && centers.rows() > 0, "steps or centers")?;
    require(model.lattice.is_none_or(|lattice| lattice.units() == centers.rows()), "centers")?;
    let mut stored = Model { centers: Some(centers), ..Model::default() };
    if model.lattice.is_some() {
        stored.lattice = model.lattice;
        stored.radii = model.radii.clone();
        stored.density_radii = model.density_radii.clone();
        stored.classes = model.classes.clone();
    }
    Ok(stored)
}
