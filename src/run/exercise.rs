//! Checks an exercise by training its preset with each of the goal's seeds.

use super::source::Source;
use super::trainer::Trainer;
use crate::analysis::groups::groups;
use crate::analysis::measures::full_measures;
use crate::error::{Error, Result, quoted};
use crate::map::TrainedMap;
use crate::params::Value;
use crate::preset::Preset;
use crate::preset::goal::{Goal, conditions};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attempt {
    pub seed: u64,
    pub passed: bool,
    /// One value for each condition of the goal. The list is empty if the run stopped with an error.
    pub values: Vec<f64>,
    pub failure: Option<String>,
}

/// The `preset` must have its defaults filled in. An error means that the goal cannot be judged at all.
pub async fn attempt(preset: &Preset, source: &Source, seed: u64) -> Result<Attempt> {
    let goal = Goal::read(&preset.values);
    let preset = preset.with(&format!("seed={seed}"))?;
    let data = source.load(&preset).await?;
    let mut trainer = Trainer::start(&preset, data.clone()).await?;
    trainer
        .run_to(&preset.edits, if goal.goal_steps > 0 { goal.goal_steps } else { u64::MAX }, "Checking")
        .await;
    if let Some(failure) = trainer.failure {
        return Ok(Attempt { seed, passed: false, values: Vec::new(), failure: Some(failure.message) });
    }
    let map = preset.trained_map(data, trainer.model(), trainer.step());
    let mut attempt = Attempt { seed, passed: true, values: Vec::new(), failure: None };
    for condition in conditions(&goal.goal)? {
        let value = value_of(&condition.key, &map, &preset).await?;
        attempt.passed &= condition.holds_for(value);
        attempt.values.push(value);
    }
    Ok(attempt)
}

async fn value_of(key: &str, map: &TrainedMap, preset: &Preset) -> Result<f64> {
    let measures = full_measures(map).await;
    if let Some(measure) = measures.iter().find(|measure| measure.key == key) {
        return Ok(measure.value);
    }
    if key == "groups_found"
        && let Some(groups) = groups(map).await
    {
        return Ok(groups.tree.map_or(groups.count, |tree| tree.found) as f64);
    }
    if let Some(&Value::Number(number)) = preset.values.get(key) {
        return Ok(number);
    }
    let known = measures.iter().map(|measure| measure.key.as_ref()).collect::<Vec<_>>().join(", ");
    Err(Error::at("goal", format!("This run has no measure {}. Its measures are {known}.", quoted(key))))
}

/// Returns the `task`, with the values that a student's `answer` gives to the keys that may change. The task
/// must have its defaults filled in. Nothing else is taken from the answer, and an answer that differs in any
/// other setting that affects training is refused.
#[cfg(not(target_arch = "wasm32"))]
pub async fn as_set(task: &Preset, answer: &Preset, source: &Source) -> Result<Preset> {
    use crate::params::escaped;
    let refusal =
        |what: &str| Err(Error::new(format!("The answer changes {what}, which the task does not allow.")));
    if answer.algorithm.id != task.algorithm.id {
        return refusal("the method");
    }
    if answer.data.id != task.data.id {
        return refusal("the data");
    }
    if answer.edits != task.edits {
        return refusal("the run on its way");
    }
    let goal = Goal::read(&task.values);
    let change = |key: &str| Some(format!("{key}={}", escaped(&answer.values.get(key)?.to_string())));
    let changes: Vec<_> = goal.free_keys().into_iter().filter_map(change).collect();
    // As in the page, a value that was at its default follows the keys that it depends on.
    let mut allowed = task.changed(&changes.join("&"))?;
    allowed.edits = task.edits.clone();
    let allowed = allowed.completed(source.load(&allowed).await?.facts())?;
    for it in allowed.declared().iter().filter(|it| it.section.trains() && it.key != "seed") {
        let given = answer.values.get(&it.key);
        if it.applies(&allowed.values) && given.is_some() && given != allowed.values.get(&it.key) {
            return refusal(&it.key);
        }
    }
    Ok(allowed)
}
