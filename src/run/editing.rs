//! Decides which changes a run can take while it is under way, and which changes need a new run.

use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::params::Values;
use crate::preset::Preset;
use crate::preset::declared::{Declared, Section};
use crate::preset::edit::{Change, MOST_EDITS};
use crate::preset::exercise::is_ignored_by_checks;
use crate::preset::goal::{Goal, HANDED_OUT};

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
    if preset.is_exercise() && has_rows {
        return effect_on_exercise(preset, changes, &touched);
    }
    if !touched.is_empty() && keeps_the_map {
        return amendment(preset.with(changes)?);
    }
    if has_rows && touched.iter().any(|it| it.key == "stop") {
        return effect_of_stop(preset, changes, &touched);
    }
    let takes_edits = is_under_way && has_rows && !preset.is_comparison() && !preset.is_diagram();
    match touched.as_slice() {
        [it] if it.param.live && takes_edits => {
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

/// The settings of a stop hold from step 0, so they need a new run unless the run has them already.
fn effect_of_stop(preset: &Preset, changes: &str, touched: &[Declared]) -> Result<Effect> {
    let at_stop = preset.with(changes)?;
    let differs = |it: &&Declared| {
        it.section.trains()
            && it.applies(&at_stop.values)
            && at_stop.values.get(&it.key) != preset.values.get(&it.key)
    };
    let differing: Vec<_> = touched.iter().filter(differs).collect();
    if differing.is_empty() && at_stop.edits == preset.edits {
        return amendment(at_stop);
    }
    let mut replacement = preset.changed(changes)?;
    if differing.iter().all(|it| it.param.live) {
        replacement.edits = at_stop.edits;
    }
    Ok(Effect::Replaces(replacement))
}

fn amendment(preset: Preset) -> Result<Effect> {
    preset.check_goal()?;
    Ok(Effect::Amends(preset))
}

/// In an exercise, a change gives another answer to the same task, and a change that the task forbids is
/// refused. A change to a key of the goal is an author's, so its result is a new task.
fn effect_on_exercise(preset: &Preset, changes: &str, touched: &[Declared]) -> Result<Effect> {
    match changes.split_once('=') {
        // Reset keeps the edits, because they belong to the task.
        Some(("edits", _)) => return Ok(Effect::Replaces(preset.with("at=")?)),
        Some((HANDED_OUT, "")) => return Ok(Effect::Replaces(preset.task()?.with("at=")?)),
        _ => {}
    }
    let goal = Goal::read(&preset.values);
    let is_free = |it: &Declared| goal.free_keys().contains(&it.key.as_str());
    if touched.is_empty() || !touched.iter().all(|it| is_free(it) || is_ignored_by_checks(it)) {
        return Err(Error::new("This exercise does not allow that change. Leave the exercise first."));
    }
    let needs_new_run = touched.iter().any(|it| it.section.trains());
    // A new seed alone must leave every other value as it is, because a check compares those values.
    let mut changed = if touched.iter().all(is_ignored_by_checks) {
        preset.with(changes)?
    } else {
        preset.answered(changes)?
    };
    if touched.iter().any(|it| Goal::TABLE.iter().any(|param| param.key == it.key)) {
        changed.values.set(HANDED_OUT, "".into());
    } else if touched.iter().any(|it| is_free(it) || it.section != Section::Display) {
        changed.values.set(HANDED_OUT, preset.task_text().as_str().into());
    }
    if needs_new_run { Ok(Effect::Replaces(changed.with("at=")?)) } else { amendment(changed) }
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
        Change::Drag { .. } | Change::Pointer(_) | Change::Sample(_) if preset.is_exercise() => {
            Err(Error::at("edits", "An exercise must be solved by changing the settings."))
        }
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
