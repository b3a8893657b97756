//! Moves a run to any step, forward or back, in slices of about a millisecond, and gives the map at that
//! step.

use super::checkpoint::{Checkpoint, Resumed};
use super::curves::Curves;
use super::editing::{self, Effect};
use super::snapshot::Snapshot;
use super::source::Source;
use super::timeline::Timeline;
use super::trainer::Trainer;
use crate::analysis::density;
use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::note::Note;
use crate::numeric::task::{Busy, Task};
use crate::params::Values;
use crate::preset::Preset;
use crate::preset::edit::{Change, Edit};
use crate::preset::exercise::{retain_allowed, with_allowed_fixes};
use std::rc::Rc;

const DIVERGED: &str = "Replaying the saved map's preset gives a different map, so this run uses the stored centers. \
    The centers are exactly as they were saved, and any further training starts from them.";

enum State {
    /// The run was opened from a saved map. It gets a trainer only when it has to take a step.
    Saved(Checkpoint),
    Resuming(Task<Result<Resumed>>),
    /// The run is restarting from step 0, because the timeline has no copy from before the requested step.
    Restarting(Task<Result<Trainer>>),
    Resting(Trainer),
    /// The trainer is in the middle of a long step.
    Stepping(Task<Trainer>),
    /// The trainer is in the middle of an edit, such as restarting the method after a unit was dragged.
    Editing(Task<Trainer>),
    /// Creating a trainer has failed.
    Failed,
}

pub struct Driver {
    /// The preset, with every default filled in.
    pub preset: Preset,
    pub data: Rc<Dataset>,
    pub step: u64,
    /// The step at which the run expects to finish.
    pub end: u64,
    /// The error that stopped the run early, if there was one.
    pub failure: Option<Error>,
    /// Set if the run was opened from a link, with a file other than the sender's.
    pub file_warning: Option<Note>,
    state: State,
    /// The map that was last asked for. The trainer may have taken more steps since.
    map: TrainedMap,
    map_is_current: bool,
    /// Whether the map differs from the one that replaying the preset would give.
    diverged: bool,
    /// Edits that must wait until the current task ends.
    waiting: Vec<Change>,
    /// Only a run that the page shows has a timeline.
    timeline: Option<Timeline>,
}

impl Driver {
    pub async fn open(preset: Preset, source: &Source) -> Result<Self> {
        let values = preset.values.clone();
        Self::start(preset, source).await.map_err(|error| with_allowed_fixes(error, &values))
    }

    async fn start(preset: Preset, source: &Source) -> Result<Self> {
        let data = source.load(&preset).await?;
        let file_warning = preset.sender_file().warning(&data);
        let preset = preset.completed(data.facts())?;
        preset.check_goal()?;
        let mut trainer = Trainer::start(&preset, data.clone()).await?;
        editing::check_all(&preset, &trainer.model())?;
        trainer.advance(&preset.edits, 0).await;
        Ok(Self { file_warning, ..Self::of_trainer(preset, data, trainer) })
    }

    fn of_trainer(preset: Preset, data: Rc<Dataset>, trainer: Trainer) -> Self {
        let map = preset.trained_map(data, trainer.model(), trainer.step());
        let failure = trainer.failure.clone();
        Self { failure, ..Self::new(preset, map, trainer.end(), State::Resting(trainer)) }
    }

    pub fn reopen(preset: Preset, checkpoint: Checkpoint) -> Self {
        let Checkpoint { map, end, diverged, .. } = checkpoint.clone();
        Self { diverged, ..Self::new(preset, map, end, State::Saved(checkpoint)) }
    }

    fn new(preset: Preset, map: TrainedMap, end: u64, state: State) -> Self {
        Self {
            preset,
            data: map.data.clone(),
            step: map.step,
            end,
            failure: None,
            file_warning: None,
            state,
            map,
            map_is_current: true,
            diverged: false,
            waiting: Vec::new(),
            timeline: None,
        }
    }

    /// Starts to record learning curves, and copies of the trainer to go back to. The memory for copies is
    /// shared among the given number of `runs`.
    pub fn watch(&mut self, runs: usize) {
        let timeline =
            Timeline::new(self.curves().cloned().unwrap_or_default(), runs, self.data.points.rows());
        let is_measured = timeline.curves.reach(self.step);
        self.timeline = Some(timeline);
        if !is_measured && self.data.has_rows() {
            self.remember(false);
        }
    }

    pub fn finished(&self) -> bool {
        self.failure.is_some() || (self.step >= self.end && self.busy().is_none())
    }

    pub fn busy(&self) -> Option<Busy> {
        match &self.state {
            State::Resuming(task) => Some(task.busy),
            State::Restarting(task) => Some(task.busy),
            State::Stepping(task) | State::Editing(task) => Some(task.busy),
            State::Saved(_) | State::Resting(_) | State::Failed => None,
        }
    }

    pub fn curves(&self) -> Option<&Curves> {
        match (&self.timeline, &self.state) {
            (Some(timeline), _) => Some(&timeline.curves),
            (None, State::Saved(checkpoint)) => Some(&checkpoint.curves),
            (None, _) => None,
        }
    }

    pub fn map(&mut self) -> TrainedMap {
        if let (State::Resting(trainer), false) = (&self.state, self.map_is_current) {
            self.map = self.preset.trained_map(self.data.clone(), trainer.model(), self.step);
            self.map_is_current = true;
        }
        self.map.clone()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let map = self.map();
        let mut curves = self.curves().cloned().unwrap_or_default();
        curves.forget_after(map.step);
        let preset = self.preset.clone();
        Snapshot { map, preset, values: self.values(), end: self.end, is_finished: self.finished(), curves }
    }

    /// The values of all parameters, as the edits up to the current step have left them.
    pub fn values(&self) -> Values {
        let mut values = self.preset.values_at(self.step);
        for change in &self.waiting {
            change.update(&mut values);
        }
        values
    }

    /// What the user should know about the data and the result.
    pub fn notes(&mut self) -> Vec<Note> {
        let map = self.map();
        let mut notes = self.data.notes.clone();
        notes.extend(self.file_warning.clone());
        notes.extend(map.model.notes.iter().map(Note::new));
        notes.extend(density::note(&map).map(Note::new));
        notes.extend(self.note_on_divergence());
        for note in &mut notes {
            retain_allowed(&mut note.fixes, &self.preset.values);
        }
        notes
    }

    pub fn note_on_divergence(&self) -> Option<Note> {
        self.diverged.then(|| Note::new(DIVERGED))
    }

    /// Does one slice of work toward step `target`. Returns whether the run has reached that step or its end.
    pub fn advance(&mut self, target: u64) -> bool {
        if let Some(timeline) = &mut self.timeline {
            timeline.measure();
        }
        if !self.is_measuring() {
            self.travel(target);
            if !self.is_at(target) {
                self.work(target);
            }
        }
        !self.is_measuring() && self.is_at(target) && (self.step <= target || self.failure.is_some())
    }

    /// Whether the run has finished, and the last point of its curves has been measured.
    pub fn is_complete(&self) -> bool {
        self.finished() && !self.timeline.as_ref().is_some_and(Timeline::is_measuring_last_point)
    }

    fn is_measuring(&self) -> bool {
        self.timeline.as_ref().is_some_and(Timeline::is_measuring)
    }

    fn is_at(&self, target: u64) -> bool {
        let is_changing_in_place =
            matches!(self.state, State::Resuming(_) | State::Restarting(_) | State::Editing(_));
        !is_changing_in_place && (self.step >= target || self.finished())
    }

    /// Jumps to a stored copy of the trainer, or to step 0, if `target` is reached sooner from there.
    fn travel(&mut self, target: u64) {
        let copy = self.timeline.as_ref().and_then(|timeline| timeline.before(target));
        // A single step is taken even if the timeline has its result, because a copy lacks the numbers of the
        // step. If the step turns out to be long, the next slice jumps to the copy.
        let is_single_step = target == self.step + 1 && matches!(self.state, State::Resting(_));
        match copy {
            Some(copy) if target < self.step || (copy.step() > self.step && !is_single_step) => {
                self.rest(copy.clone());
                self.map();
            }
            None if target < self.step && !matches!(self.state, State::Restarting(_)) => self.restart(),
            _ => {}
        }
    }

    fn restart(&mut self) {
        if let Err(error) = editing::check_rows(&self.data) {
            self.failure = Some(error);
            return;
        }
        let preset = self.preset.clone();
        let data = self.data.clone();
        self.state = State::Restarting(Task::new(async move {
            let mut trainer = Trainer::start(&preset, data).await?;
            trainer.advance(&preset.edits, 0).await;
            Ok(trainer)
        }));
        self.diverged = false;
        if let Some(timeline) = &mut self.timeline {
            timeline.clear();
        }
    }

    /// Does one slice of the work that the current state calls for.
    fn work(&mut self, target: u64) {
        match std::mem::replace(&mut self.state, State::Failed) {
            State::Saved(checkpoint) => self.begin_resuming(checkpoint),
            State::Resuming(mut task) => match task.resume() {
                None => self.state = State::Resuming(task),
                Some(Ok(Resumed { trainer, diverged })) => {
                    self.diverged = diverged;
                    self.arrive(trainer, true);
                }
                Some(Err(error)) => self.failure = Some(error),
            },
            State::Restarting(mut task) => match task.resume() {
                None => self.state = State::Restarting(task),
                Some(Ok(trainer)) => self.arrive(trainer, true),
                Some(Err(error)) => self.failure = Some(error),
            },
            State::Resting(trainer) => self.begin_step(trainer, target),
            State::Stepping(mut task) => match task.resume() {
                None => self.state = State::Stepping(task),
                Some(trainer) => {
                    self.arrive(trainer, false);
                    // The map is taken now, because the trainer cannot be read during the next long step.
                    if self.timeline.is_some() {
                        self.map();
                    }
                }
            },
            State::Editing(mut task) => match task.resume() {
                None => self.state = State::Editing(task),
                Some(trainer) => self.arrive(trainer, true),
            },
            State::Failed => {}
        }
    }

    fn begin_resuming(&mut self, checkpoint: Checkpoint) {
        if let Err(error) = editing::check_rows(&self.data) {
            self.failure = Some(error);
            return;
        }
        let preset = self.preset.clone();
        self.state = State::Resuming(Task::new(async move {
            let mut resumed = checkpoint.resume(&preset).await?;
            resumed.trainer.advance(&preset.edits, checkpoint.map.step).await;
            Ok(resumed)
        }));
        self.work(self.step);
    }

    fn begin_step(&mut self, mut trainer: Trainer, target: u64) {
        let next_measure = self.timeline.as_ref().map(|timeline| timeline.next_reading(self.end));
        let stop = next_measure.filter(|&step| step > self.step).map_or(target, |step| step.min(target));
        let edits = self.preset.edits.clone();
        let mut task = Task::new(async move {
            trainer.advance(&edits, stop).await;
            trainer
        });
        match task.resume() {
            Some(trainer) => self.arrive(trainer, stop == self.step),
            None if stop == self.step => self.state = State::Editing(task),
            None => self.state = State::Stepping(task),
        }
    }

    /// Stores the trainer after a task ends. `is_new` means that the timeline has no copy of this state yet,
    /// as after an edit, so a copy is taken now.
    fn arrive(&mut self, trainer: Trainer, is_new: bool) {
        let is_due = self.timeline.as_ref().is_some_and(|timeline| is_new || timeline.is_due(&trainer));
        self.rest(trainer);
        if is_due && self.failure.is_none() {
            self.remember(!is_new && self.step >= self.end);
        }
        for change in std::mem::take(&mut self.waiting) {
            self.record(change);
        }
    }

    fn rest(&mut self, trainer: Trainer) {
        self.step = trainer.step();
        self.end = trainer.end();
        self.failure = trainer.failure.clone();
        self.state = State::Resting(trainer);
        self.map_is_current = false;
    }

    fn remember(&mut self, is_last: bool) {
        let map = self.map();
        let Some(timeline) = &mut self.timeline else { return };
        if let State::Resting(trainer) = &self.state {
            timeline.keep(trainer, &map);
        }
        timeline.begin_measuring(map, is_last);
    }

    /// Changes some keys of the preset. A display key changes at once, and a live parameter becomes a mid-run
    /// edit. Any other change leaves this run as it is, and returns the preset of the run to open instead.
    pub fn change(&mut self, changes: &str) -> Result<Option<Preset>> {
        let is_under_way = self.step > 0 && !self.finished();
        match editing::effect(&self.preset, &self.values(), changes, is_under_way, self.data.has_rows())? {
            Effect::Amends(preset) => self.amend(preset),
            Effect::Edits(change) => self.edit(change)?,
            Effect::Replaces(preset) => return Ok(Some(preset)),
        }
        Ok(None)
    }

    /// Goes on under a completed `preset` that trains exactly as the current preset does.
    pub fn amend(&mut self, preset: Preset) {
        self.map.set_options(&preset.values);
        self.preset = preset;
    }

    /// Makes an edit at the current step.
    pub fn edit(&mut self, change: Change) -> Result<()> {
        editing::check_rows(&self.data)?;
        editing::check_room(self.preset.edits.len() + self.waiting.len())?;
        let model = self.map().model;
        editing::check(&self.preset, &model, &change)?;
        self.record(change);
        Ok(())
    }

    fn record(&mut self, change: Change) {
        if self.busy().is_some() {
            return self.waiting.push(change);
        }
        // A new value has no effect before the next step, so a saved map does not have to be replayed for it
        // yet.
        let can_wait = matches!((&self.state, &change), (State::Saved(_), Change::Set { .. }));
        self.preset.insert_edit(Edit { step: self.step, change });
        if let Some(timeline) = &mut self.timeline {
            timeline.forget_after(self.step);
        }
        if !can_wait {
            self.work(self.step);
        }
    }
}
