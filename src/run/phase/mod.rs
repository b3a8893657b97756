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
/// A probe watches this many slices after the run's first step, and gives up on that step after `MOST_SLICES`.
const PROBED_SLICES: usize = 20;
const MOST_SLICES: usize = 200;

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
    let goal_steps = diagram.goal.goal_steps;
    let progress = Rc::new(Cell::new((0, 1)));
    let mut task = Task::new(train_in_sight(preset, data, goal_steps, progress.clone()));
    let mut first_step = None;
    for slices in 1.. {
        if task.resume().is_some() {
            break;
        }
        work(SLICE).await;
        let (step, end) = progress.get();
        match first_step {
            None if step > 0 => first_step = Some((slices, step)),
            // The first step often prepares the others, so the pace is taken from the steps after it.
            Some((slices_before, steps_before))
                if slices >= slices_before + PROBED_SLICES && step > steps_before =>
            {
                let slices_per_step = (slices - slices_before) as f64 / (step - steps_before) as f64;
                return slices as f64 / (slices as f64 + slices_per_step * end.saturating_sub(step) as f64);
            }
            _ if slices >= MOST_SLICES => return task.busy.fraction.clamp(0.01, 0.5),
            _ => {}
        }
    }
    1.0
}

/// Trains a run, and keeps its step and its last step in `progress`.
async fn train_in_sight(preset: Preset, data: Rc<Dataset>, goal_steps: u64, progress: Rc<Cell<(u64, u64)>>) {
    let last_step = if goal_steps > 0 { goal_steps } else { u64::MAX };
    let Ok(mut trainer) = Trainer::start(&preset, data).await else { return };
    while trainer.step() < last_step && !trainer.finished() {
        trainer.advance(&preset.edits, last_step).await;
        progress.set((trainer.step(), trainer.end().min(last_step)));
        work(SLICE).await;
    }
}
