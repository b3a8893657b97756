//! A preset in motion: [`Run`] owns the data and the learner, and drives them a slice at a time.

pub mod catalog;
pub mod declared;
mod display;
pub mod edit;
pub mod export;
pub mod outcome;
pub mod preset;
pub mod projection;
pub mod saved;
pub mod show;
pub mod source;
pub mod table1;
#[cfg(test)]
mod tests;
mod timeline;

use crate::analysis::measures::measure;
use crate::analysis::options::Options;
use crate::analysis::{Effort, Snapshot};
use crate::data::Dataset;
use crate::data::table::Table;
use crate::error::{Error, Result};
use crate::learner::{AnyLearner, Figure, Model, Setup};
use crate::numeric::task::{Busy, Task};
use crate::params::Values;
use edit::{Change, Edit, MOST_EDITS};
use preset::Preset;
use source::Source;
use std::rc::Rc;
use timeline::{Reading, Timeline};

/// A step in progress. It holds the learner, and hands it back with the step that it got to.
type Stepping = Task<(Box<dyn AnyLearner>, Result<u64>)>;

pub struct Run {
    pub preset: Preset,
    pub data: Rc<Dataset>,
    pub table: Option<Rc<Table>>,
    pub step: u64,
    /// The step at which the learner expects to finish.
    pub end: u64,
    /// Why the run stopped early, if it did.
    pub failure: Option<Error>,
    /// Exactly one of `learner` and `stepping` is present.
    learner: Option<Box<dyn AnyLearner>>,
    stepping: Option<Stepping>,
    measuring: Option<Task<Vec<Figure>>>,
    /// The model that was last asked for, and whether the learner has moved on since.
    shown: (Rc<Model>, bool),
    /// The learner's parameters after the edits so far.
    live: Values,
    /// Changes that wait for the step in progress.
    waiting: Vec<Change>,
    /// Present if someone watches the run.
    timeline: Option<Timeline>,
}

impl Run {
    pub async fn open(preset: Preset, source: &Source) -> Result<Self> {
        let (data, table) = source.load(&preset).await?;
        let preset = preset.completed(data.facts())?;
        let seed = declared::Seed::read(&preset.values).seed;
        let learner =
            (preset.algorithm.start)(Setup { data: data.clone(), values: preset.values.clone(), seed })
                .await?;
        let mut run = Self {
            live: preset.values.clone(),
            preset,
            data,
            table,
            step: 0,
            end: learner.end_any(),
            failure: None,
            shown: (Rc::new(learner.model_any()), false),
            learner: Some(learner),
            stepping: None,
            measuring: None,
            waiting: Vec::new(),
            timeline: None,
        };
        run.preset.edits.iter().try_for_each(|edit| run.check(&edit.change))?;
        run.apply_edits();
        Ok(run)
    }

    /// From here on, takes readings for curves and can go back in time.
    pub fn watch(&mut self) {
        self.timeline = Some(Timeline::default());
        self.remember();
    }

    pub fn finished(&self) -> bool {
        self.failure.is_some() || self.step >= self.end
    }

    pub fn busy(&self) -> Option<Busy> {
        self.stepping.as_ref().map(|task| task.busy)
    }

    pub fn readings(&self) -> &[Reading] {
        self.timeline.as_ref().map_or(&[], |timeline| &timeline.readings)
    }

    /// Does one slice of work toward `target`, and says whether it is there, or at the end.
    pub fn advance(&mut self, target: u64) -> bool {
        if let Some(task) = &mut self.measuring {
            let Some(figures) = task.resume() else { return false };
            self.measuring = None;
            self.timeline
                .iter_mut()
                .for_each(|it| it.readings.push(Reading { step: self.step, figures: figures.clone() }));
        }
        self.travel(target);
        if self.step < target && !self.finished() {
            self.take_steps(target);
        }
        self.measuring.is_none() && (self.step >= target || self.finished())
    }

    /// Jumps to a kept copy of the learner, if that is a better place to get to `target` from.
    fn travel(&mut self, target: u64) {
        let copy = self.timeline.as_ref().and_then(|timeline| timeline.before(target));
        if let Some((step, learner)) = copy.filter(|(step, _)| target < self.step || *step > self.step) {
            (self.step, self.end, self.failure, self.stepping) = (*step, learner.end_any(), None, None);
            self.shown = (Rc::new(learner.model_any()), false);
            self.learner = Some(learner.clone());
            self.live = self.preset.values.clone();
            self.data.pointer.take();
            self.past_edits().cloned().collect::<Vec<_>>().iter().for_each(|edit| self.note(&edit.change));
        }
    }

    fn take_steps(&mut self, target: u64) {
        let paused_inside = self.stepping.is_some();
        if let Some(mut learner) = self.learner.take() {
            let reading = self.timeline.as_ref().map(|timeline| timeline.next_reading(self.end));
            let stops =
                self.preset.edits.iter().map(|edit| edit.step).chain(reading).chain([target, self.end]);
            let steps = self.step..stops.filter(|&stop| stop > self.step).min().unwrap_or(target);
            self.stepping = Some(Task::new(async move {
                let reached = learner.advance_any(steps).await;
                (learner, reached)
            }));
        }
        let Some((learner, reached)) = self.stepping.as_mut().and_then(Task::resume) else { return };
        (self.end, self.stepping, self.learner, self.shown.1) =
            (learner.end_any(), None, Some(learner), true);
        match reached {
            Ok(step) => self.step = step,
            Err(failure) => return self.failure = Some(failure),
        }
        self.apply_edits();
        // While the next long step holds the learner, this is the model to show.
        if paused_inside && self.timeline.is_some() {
            self.model();
        }
        let unread = self.readings().last().is_none_or(|last| last.step < self.step);
        if unread
            && self
                .timeline
                .as_ref()
                .is_some_and(|it| self.finished() || self.step >= it.next_reading(self.end))
        {
            self.remember();
        }
        for change in std::mem::take(&mut self.waiting) {
            self.record(change);
        }
    }

    fn remember(&mut self) {
        let snapshot = self.snapshot();
        let (Some(timeline), Some(learner)) = (&mut self.timeline, &self.learner) else { return };
        timeline.keep(
            self.step,
            learner.clone(),
            learner.bytes_any(&snapshot.model) + 8 * self.data.points.rows(),
        );
        self.measuring = Some(Task::new(async move { measure(&snapshot, Effort::Live).await }));
    }

    pub fn model(&mut self) -> Rc<Model> {
        if let (Some(learner), true) = (&self.learner, self.shown.1) {
            self.shown = (Rc::new(learner.model_any()), false);
        }
        self.shown.0.clone()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let (seed, options) = (self.preset.values.number("seed") as u64, Options::read(&self.preset.values));
        Snapshot { data: self.data.clone(), model: self.model(), step: self.step, seed, options }
    }

    /// The edits that have happened by now.
    pub fn past_edits(&self) -> impl Iterator<Item = &Edit> {
        self.preset.edits.iter().filter(|edit| edit.step <= self.step)
    }

    /// All values, with the parameters as the edits so far have left them.
    pub fn values(&self) -> Values {
        let mut values = self.preset.values.clone();
        for it in self.preset.declared().iter().filter(|it| it.section.trains()) {
            self.live.get(&it.key).into_iter().for_each(|value| values.set(&it.key, value.clone()));
        }
        values
    }

    /// Changes keys. Display keys just change, and a live parameter becomes an edit. Anything else
    /// leaves this run as it is, and gives the preset of the run to open instead.
    pub fn change(&mut self, changes: &str) -> Result<Option<Preset>> {
        let touched: Option<Vec<_>> = self.preset.touched(changes)?.into_iter().collect();
        match touched.as_deref() {
            Some(keys @ [_, ..]) if keys.iter().all(|it| !it.section.trains()) => {
                self.preset = self.preset.with(changes)?
            }
            Some([it])
                if it.param.live
                    && self.step > 0
                    && !self.finished()
                    && self.preset.members()?.is_empty() =>
            {
                let value = self.preset.with(changes)?.values.get(&it.key).cloned().unwrap_or(0.0.into());
                self.edit(Change::Set { key: it.key.clone(), value })?;
            }
            _ => {
                let mut current = self.preset.clone();
                current.values = self.values();
                return current.changed(changes).map(Some);
            }
        }
        Ok(None)
    }

    /// Makes an edit at the current step. It replaces whatever the timeline held after that step.
    pub fn edit(&mut self, change: Change) -> Result<()> {
        self.check(&change)?;
        if self.past_edits().count() + self.waiting.len() >= MOST_EDITS {
            return Err(Error::at(
                "edits",
                format!("A run can hold at most {MOST_EDITS} edits. Reset it to go on."),
            ));
        }
        if self.learner.is_some() {
            self.record(change)
        } else {
            self.waiting.push(change)
        }
        Ok(())
    }

    fn check(&self, change: &Change) -> Result<()> {
        let model = &self.shown.0;
        let units = model.centers.as_ref().filter(|_| model.draggable).map_or(0, |centers| centers.rows());
        match change {
            Change::Drag { unit, .. } if *unit >= units => Err(Error::at(
                "edits",
                format!("Unit {unit} cannot be dragged: this run has {units} units that can."),
            )),
            _ => Ok(()),
        }
    }

    fn record(&mut self, change: Change) {
        let step = self.step;
        self.preset.edits.retain(|edit| edit.step <= step);
        self.preset.edits.push(Edit { step, change: change.clone() });
        self.apply(&change);
        if let Some(timeline) = &mut self.timeline {
            timeline.forget_after(step);
            self.remember();
        }
    }

    fn apply_edits(&mut self) {
        let due: Vec<Edit> =
            self.preset.edits.iter().filter(|edit| edit.step == self.step).cloned().collect();
        due.iter().for_each(|edit| self.apply(&edit.change));
    }

    fn apply(&mut self, change: &Change) {
        self.note(change);
        let model = self.model();
        let Some(learner) = &mut self.learner else { return };
        match (change, &model.centers) {
            (Change::Set { .. }, _) => learner.tune_any(&self.live),
            (Change::Drag { unit, to }, Some(centers)) if *unit < centers.rows() => {
                let mut center = centers[*unit].to_vec();
                projection::slide(&self.data, &mut center, *to);
                learner.drag_any(self.step, *unit, &center);
            }
            _ => {}
        }
        (self.end, self.shown.1) = (learner.end_any(), true);
    }

    /// The part of an edit that lies outside the learner.
    fn note(&mut self, change: &Change) {
        match change {
            Change::Set { key, value } => self.live.set(key, value.clone()),
            Change::Pointer([x, y]) => self.data.pointer.set([x - 0.5, y - 0.5]),
            Change::Drag { .. } => {}
        }
    }
}
