//! Decides which changes a run can take while it is under way, and which changes need a new run.

use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::params::Values;
use crate::preset::Preset;
use crate::preset::edit::{Change, MOST_EDITS};

pub enum Effect {
    /// The run goes on under this preset, and what it learns does not change.
    Amends(Preset),
    Edits(Change),
    /// The change needs a new run, with this preset.
    Replaces(Preset),
}

/// Decides what `changes` do to a run whose parameters currently have these `values`.
pub fn effect(
    preset: &Preset,
    values: &Values,
    changes: &str,
    is_under_way: bool,
    has_rows: bool,
) -> Result<Effect> {
    let touched = preset.touched(changes)?.unwrap_or_default();
    let keeps_the_map = touched.iter().all(|it| !it.section.trains() && (has_rows || !it.param.needs_rows));
    if !touched.is_empty() && keeps_the_map {
        return Ok(Effect::Amends(preset.with(changes)?));
    }
    match touched.as_slice() {
        [it] if it.param.live
            && is_under_way
            && has_rows
            && !preset.is_comparison()
            && !preset.is_exercise() =>
        {
            let value = preset.with(changes)?.values.declared(&it.key).clone();
            Ok(Effect::Edits(Change::Set { key: it.key.clone(), value }))
        }
        [it] if it.param.live => {
            let mut replacement = preset.changed(changes)?;
            replacement.edits = preset.with(changes)?.edits;
            Ok(Effect::Replaces(replacement))
        }
        _ => {
            let mut current = preset.clone();
            current.values = values.clone();
            Ok(Effect::Replaces(current.changed(changes)?))
        }
    }
}

pub fn check_rows(data: &Dataset) -> Result<()> {
    if data.has_rows() {
        return Ok(());
    }
    Err(Error::at("data", "This map was saved without its table, and needs the table to train."))
}

pub fn check_room(edits: usize) -> Result<()> {
    if edits < MOST_EDITS {
        return Ok(());
    }
    Err(Error::at("edits", format!("A run can hold at most {MOST_EDITS} edits. Reset the run to go on.")))
}

/// Checks that a run whose current model is `model` can take `change`.
pub fn check(preset: &Preset, model: &Model, change: &Change) -> Result<()> {
    match *change {
        Change::Drag { unit, .. } if preset.algorithm.capabilities.embeds() => {
            check_drag(preset, unit, model.embedded_nodes())
        }
        Change::Drag { unit, .. } => {
            check_drag(preset, unit, model.centers.as_ref().map_or(0, |it| it.rows()))
        }
        Change::More(_) => preset.algorithm.check_training_on(model),
        Change::Set { .. } => {
            let mut values = preset.values.clone();
            change.update(&mut values);
            preset.algorithm.check_edit(&values, model)
        }
        Change::Pointer(_) | Change::Sample(_) => Ok(()),
    }
}

/// Refuses a preset whose edits are sure to fail, judging by the model at the `start` of the run.
pub fn check_all(preset: &Preset, start: &Model) -> Result<()> {
    let units =
        start.lattice.filter(|_| preset.has_fixed_lattice()).map_or(usize::MAX, |lattice| lattice.units());
    for edit in preset.edits.iter() {
        match edit.change {
            Change::Drag { unit, .. } => check_drag(preset, unit, units)?,
            Change::More(_) if !preset.algorithm.capabilities.trains_on => {
                preset.algorithm.check_training_on(start)?
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_drag(preset: &Preset, unit: usize, units: usize) -> Result<()> {
    match preset.algorithm.capabilities.refuses_drags {
        Some(why) => Err(Error::at("edits", format!("Unit {unit} cannot be dragged. {why}"))),
        None if unit >= units => {
            Err(Error::at("edits", format!("Unit {unit} cannot be dragged: this run has {units} units.")))
        }
        None => Ok(()),
    }
}
