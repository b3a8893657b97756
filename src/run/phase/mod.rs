//! Runs the trials of a phase diagram. The page and `topodrape phase` both call [`verdict`], and each spreads the
//! trials over its own threads.

#[cfg(test)]
mod tests;

use super::exercise::{Attempt, train_and_measure};
use super::source::Source;
use super::trainer::Trainer;
use crate::data::Dataset;
use crate::error::Result;
use crate::numeric::task::{SLICE, Task, work};
use crate::preset::Preset;
use crate::preset::phase::diagram::{Diagram, Trial};
use std::cell::Cell;
use std::rc::Rc;

/// A diagram that is expected to take longer than this says so before it starts.
pub const LONG_SECONDS: f64 = 60.0;
/// A probe watches this many slices after the run's first step, and never more than `MOST_SLICES` in all.
const PROBED_SLICES: usize = 20;
const MOST_SLICES: usize = 300;

/// The completed preset of a trial, and its data.
async fn open(diagram: &Diagram, source: &Source, trial: Trial) -> Result<(Preset, Rc<Dataset>)> {
    let preset = diagram.preset_of(trial)?;
    let data = source.load(&preset).await?;
    Ok((preset.completed(data.facts())?, data))
}

/// Trains one run and judges it. A run that cannot start or finish does not pass. An error means that the goal
/// cannot be measured.
pub async fn verdict(diagram: &Diagram, source: &Source, trial: Trial) -> Result<Attempt> {
    let judged = async {
        let (preset, data) = open(diagram, source, trial).await?;
        train_and_measure(&preset, data, &diagram.goal).await
    };
    match judged.await {
        Err(error) if error.key.as_deref() != Some("goal") => Ok(Attempt::failed(trial.seed, error)),
        result => result,
    }
}

/// Does the beginning of a trial, and returns roughly which share of the trial's work that was. The caller times
/// this to estimate the time of the whole trial.
pub async fn probe(diagram: &Diagram, source: &Source, trial: Trial) -> f64 {
    let Ok((preset, data)) = open(diagram, source, trial).await else { return 1.0 };
    // The steps of an embedding differ widely in their cost, so a probe watches as many of them as it may.
    let has_even_steps = !preset.algorithm.capabilities.embeds();
    let progress = Rc::new(Cell::new((0, 1)));
    let mut task = Task::new(train_in_sight(preset, data, diagram.goal.goal_steps, progress.clone()));
    // The first step often prepares the others, so the pace is taken from the steps after it.
    let mut first_step = None;
    let mut slices = 0;
    while slices < MOST_SLICES {
        if task.resume().is_some() {
            return 1.0;
        }
        work(SLICE).await;
        slices += 1;
        let (step, _) = progress.get();
        match first_step {
            None if step > 0 => first_step = Some((slices, step)),
            Some((since, from)) if has_even_steps && slices >= since + PROBED_SLICES && step > from => break,
            _ => {}
        }
    }
    let (step, end) = progress.get();
    let share_of_step = task.busy.fraction.clamp(0.1, 1.0);
    match first_step {
        Some((since, from)) if step > from => {
            let slices_per_step = (slices - since) as f64 / (step - from) as f64;
            slices as f64 / (slices as f64 + slices_per_step * end.saturating_sub(step) as f64)
        }
        _ if has_even_steps => (step as f64 + share_of_step) / end.max(step + 1) as f64,
        _ => share_of_step / 2.0,
    }
}

/// Trains a run, and keeps its step and its last step in `progress`.
async fn train_in_sight(preset: Preset, data: Rc<Dataset>, goal_steps: u64, progress: Rc<Cell<(u64, u64)>>) {
    let last_step = if goal_steps > 0 { goal_steps } else { u64::MAX };
    let Ok(mut trainer) = Trainer::start(&preset, data).await else { return };
    while trainer.step() < last_step && !trainer.finished() {
        progress.set((trainer.step(), trainer.end().min(last_step)));
        // An online learner uses up a whole slice without counting its operations.
        work(SLICE).await;
        trainer.advance(&preset.edits, last_step).await;
    }
}
