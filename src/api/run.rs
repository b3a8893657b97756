//! A method that is learning from data.

use super::data::Data;
use super::job::Job;
use super::map::Map;
use super::saved_map::SavedMap;
use crate::data::catalog::OWN_TABLE;
use crate::error::{Error, Result};
use crate::note::Note;
use crate::numeric::task::Busy;
use crate::preset::Preset;
use crate::preset::edit::Change;
use crate::run::Driver;
use crate::saved::{self, Purpose};

/// One method that learns from one set of data, step by step.
///
/// A run stays on the thread that opened it. To use several cores, open a run on each thread.
pub struct Run {
    /// The page also edits the run and goes back in it, which the public interface does not offer.
    pub(crate) driver: Driver,
    pub(crate) data: Data,
    /// Whether the run was reopened from a map without its table. Saving then leaves the table out by default.
    pub(crate) keeps_table_private: bool,
}

impl Run {
    /// Opens a run at step 0. The `preset` is text such as `algorithm=som&rows=12&cols=12`, or a link from the
    /// page; docs/parameters.md lists its keys. Without `data`, the run learns from the data that the preset names.
    pub fn open(preset: &str, data: Option<&Data>) -> Job<Self> {
        match data {
            Some(data) => Self::open_parsed(Preset::parse_for_own_table(preset), data.clone()),
            None => Self::open_parsed(Preset::parse(preset), Data::of_preset()),
        }
    }

    pub(crate) fn open_parsed(preset: Result<Preset>, data: Data) -> Job<Self> {
        Job::new(async move {
            Ok(Self { driver: Driver::open(preset?, &data.0).await?, data, keeps_table_private: false })
        })
    }

    /// Opens a saved map at the step where it was saved, without training. A map that was saved without its
    /// table can still place rows, but needs that table as `data` to train any further.
    pub fn reopen(saved: &SavedMap, data: Option<&Data>) -> Job<Self> {
        if data.is_some() && saved.file.preset().is_ok_and(|preset| preset.data.id != OWN_TABLE) {
            let refusal = Error::new("This map was trained on built-in data, so it takes no table.");
            return Job::new(async { Err(refusal) });
        }
        Self::reopen_for(Purpose::Results, saved, data.cloned().unwrap_or_else(|| saved.data()))
    }

    pub(crate) fn reopen_for(purpose: Purpose, saved: &SavedMap, data: Data) -> Job<Self> {
        let file = saved.file.clone();
        let keeps_table_private = file.left_out_its_table();
        Job::new(async move {
            Ok(Self { driver: saved::open(&file, &data.0, purpose).await?, data, keeps_table_private })
        })
    }

    /// Takes `steps` more steps, or fewer if the run ends first. How the steps are divided among calls does not
    /// change the result.
    pub fn advance(&mut self, steps: u64) -> Result<()> {
        let target = self.step().saturating_add(steps);
        while self.advance_toward(target)?.is_some() {}
        Ok(())
    }

    /// Trains to the end of the run.
    pub fn finish(&mut self) -> Result<()> {
        self.advance(u64::MAX)
    }

    /// Does about a millisecond of work toward step `target`, for a caller that must stay responsive. This gives
    /// the progress of the current step, or `None` once the run has reached the target or its end.
    pub fn advance_toward(&mut self, target: u64) -> Result<Option<Busy>> {
        if !self.driver.advance(target) {
            return Ok(Some(self.driver.busy().unwrap_or_default()));
        }
        self.driver.failure.clone().map_or(Ok(None), Err)
    }

    /// Makes the run longer by `steps`, starting from the map as it stands. [`Run::advance`] then takes them.
    pub fn train_on(&mut self, steps: u64) -> Result<()> {
        self.driver.edit(Change::more(steps)?)?;
        self.advance(0)
    }

    /// The number of steps that the run has taken.
    pub fn step(&self) -> u64 {
        self.driver.step
    }

    /// The step at which the run expects to end. A method that stops when it converges revises this as it goes.
    pub fn end(&self) -> u64 {
        self.driver.end
    }

    /// Whether the run has reached its end, or has stopped with an error.
    pub fn is_finished(&self) -> bool {
        self.driver.finished()
    }

    /// The preset of the run, with every value spelled out.
    pub fn preset(&self) -> String {
        self.driver.preset.to_string()
    }

    /// Whether the run was reopened from a map that was saved without its table. Saving should then leave the table
    /// out, unless the user asks for it.
    pub fn keeps_table_private(&self) -> bool {
        self.keeps_table_private
    }

    /// What the user should know about how the table was read and how training has gone.
    pub fn notes(&mut self) -> Vec<Note> {
        self.driver.notes()
    }

    /// The map at the current step. The map stays as it is while the run goes on.
    pub fn map(&mut self) -> Map {
        Map::new(self.driver.snapshot(), self.data.clone())
    }
}
