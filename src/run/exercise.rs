//! Judges an answer to an exercise. The page and `topodrape check` both call [`attempt`], so they give the
//! same verdict.

#[cfg(test)]
mod tests;

use super::source::Source;
use super::trainer::Trainer;
use crate::analysis::groups::groups;
use crate::analysis::measures::{full_measures, one_measure};
use crate::data::Dataset;
use crate::error::{Error, Result, quoted};
use crate::map::TrainedMap;
use crate::numeric::task::{SLICE, Task, work};
use crate::params::Value;
use crate::preset::Preset;
use crate::preset::exercise::{forbidden, is_ignored_by_checks};
use crate::preset::goal::{GROUPS_FOUND, Goal, conditions};
use serde::Serialize;
use std::rc::Rc;

/// With each seed, an answer may take this many slices of work, which is a few seconds, plus
/// `TIMES_THE_TASK` times the slices that the task takes. Slices count operations, so the limit is the same on
/// every computer.
const FREE_SLICES: usize = if cfg!(test) { 100 } else { 3000 };
const TIMES_THE_TASK: usize = 20;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attempt {
    pub seed: u64,
    pub passed: bool,
    /// One value for each condition of the goal. The list is empty if the run stopped with an error.
    pub values: Vec<f64>,
    pub failure: Option<String>,
}

impl Attempt {
    pub fn failed(seed: u64, error: Error) -> Self {
        Self { seed, passed: false, values: Vec::new(), failure: Some(error.message) }
    }
}

/// Tries `answer` with one seed, against the task and the goal of the completed preset `exercise`. An error
/// means that the answer cannot be judged at all.
pub async fn attempt(exercise: &Preset, answer: &Preset, source: &Source, seed: u64) -> Result<Attempt> {
    let task = exercise.task()?;
    let allowed = as_set(&task, answer, source).await?;
    let mut answering = trial(&allowed, source, seed).await?;
    for _ in 0..FREE_SLICES {
        if let Some(attempt) = next_slice(&mut answering).await {
            return attempt;
        }
    }
    // The task's own run serves as the clock, so its length does not have to be known beforehand.
    let mut clock = trial(&completed(&task, source).await?, source, seed).await?;
    loop {
        for _ in 0..TIMES_THE_TASK {
            if let Some(attempt) = next_slice(&mut answering).await {
                return attempt;
            }
        }
        if next_slice(&mut clock).await.is_some() {
            return Err(Error::new(format!(
                "The answer takes more than {TIMES_THE_TASK} times the work of the task, so it is not judged. \
                 Use fewer steps or units."
            )));
        }
    }
}

async fn next_slice<T>(task: &mut Task<T>) -> Option<T> {
    work(SLICE).await;
    task.resume()
}

async fn completed(preset: &Preset, source: &Source) -> Result<Preset> {
    preset.completed(source.load(preset).await?.facts())
}

/// Returns the `task`, completed, with the values that `answer` gives to the keys that may change. An answer
/// that differs in any other setting that affects training is refused.
async fn as_set(task: &Preset, answer: &Preset, source: &Source) -> Result<Preset> {
    let allowed = completed(&task.with_free_values_of(answer)?, source).await?;
    for it in allowed.declared().iter().filter(|it| !is_ignored_by_checks(it)) {
        let given = answer.values.get(&it.key);
        if it.applies(&allowed.values) && given.is_some() && given != allowed.values.get(&it.key) {
            return Err(forbidden(&it.key));
        }
    }
    Ok(allowed)
}

async fn trial(preset: &Preset, source: &Source, seed: u64) -> Result<Task<Result<Attempt>>> {
    let preset = preset.with(&format!("seed={seed}"))?;
    let data = source.load(&preset).await?;
    Ok(Task::new(async move { train_and_measure(&preset, data, &Goal::read(&preset.values)).await }))
}

/// Trains a completed preset, and computes only the measures that the `goal` names.
pub async fn train_and_measure(preset: &Preset, data: Rc<Dataset>, goal: &Goal) -> Result<Attempt> {
    let seed = preset.values.number("seed") as u64;
    let last_step = if goal.goal_steps > 0 { goal.goal_steps } else { u64::MAX };
    let mut trainer = Trainer::start(preset, data.clone()).await?;
    trainer.run_to(&preset.edits, last_step, "Checking").await;
    if let Some(failure) = trainer.failure {
        return Ok(Attempt::failed(seed, failure));
    }
    let map = preset.trained_map(data, trainer.model(), trainer.step());
    let mut attempt = Attempt { seed, passed: true, values: Vec::new(), failure: None };
    for condition in conditions(&goal.goal)? {
        let value = value_of(&condition.key, &map, preset).await?;
        attempt.passed &= condition.holds_for(value);
        attempt.values.push(value);
    }
    Ok(attempt)
}

async fn value_of(key: &str, map: &TrainedMap, preset: &Preset) -> Result<f64> {
    if let Some(value) = one_measure(map, key).await {
        return Ok(value);
    }
    if key == GROUPS_FOUND
        && let Some(groups) = groups(map).await
    {
        return Ok(groups.tree.map_or(groups.count, |tree| tree.found) as f64);
    }
    if let Some(&Value::Number(number)) = preset.values.get(key) {
        return Ok(number);
    }
    let measures = full_measures(map).await;
    let known = measures.iter().map(|measure| measure.key.as_ref()).collect::<Vec<_>>().join(", ");
    Err(Error::at("goal", format!("This run has no measure {}. Its measures are {known}.", quoted(key))))
}
