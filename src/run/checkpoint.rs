//! A run that was stopped and stored, and how it gets a trainer again.

use super::curves::Curves;
use super::trainer::Trainer;
use crate::error::Result;
use crate::map::TrainedMap;
use crate::preset::Preset;
use crate::preset::edit::{Change, Edit};

pub const REPLAYING: &str = "Replaying up to the saved step";

#[derive(Clone)]
pub struct Checkpoint {
    pub map: TrainedMap,
    pub end: u64,
    pub curves: Curves,
    /// How many of its preset's edits led to the map.
    pub edits_made: usize,
    /// Its preset is known to give another map.
    pub diverged: bool,
    /// The trainer that gave the map, if opening it took a replay.
    pub replayed: Option<Trainer>,
}

pub struct Resumed {
    pub trainer: Trainer,
    pub diverged: bool,
}

impl Checkpoint {
    /// A model holds no random streams or running sums, so an exact resumption replays. Training on needs none
    /// of them.
    pub async fn resume(&self, preset: &Preset) -> Result<Resumed> {
        let Self { map, edits_made, .. } = self;
        let end = self.end.max(map.step);
        if let Some(Edit { step, change: Change::More(steps) }) = preset.edits.get(*edits_made)
            && *step == map.step
        {
            let trainer = Trainer::train_on(preset, map, edits_made + 1, end + steps).await?;
            return Ok(Resumed { trainer, diverged: self.diverged });
        }
        if let Some(trainer) = self.replay(preset).await? {
            return Ok(Resumed { trainer, diverged: false });
        }
        Ok(Resumed { trainer: Trainer::train_on(preset, map, *edits_made, end).await?, diverged: true })
    }

    /// `None` if the preset does not give the map.
    async fn replay(&self, preset: &Preset) -> Result<Option<Trainer>> {
        if self.diverged || self.replayed.is_some() {
            return Ok(self.replayed.clone());
        }
        let mut trainer = Trainer::start(preset, self.map.data.clone()).await?;
        trainer.run_to(&preset.edits[..self.edits_made], self.map.step, REPLAYING).await;
        let matches = trainer.step() == self.map.step && trainer.model().matches(&self.map.model);
        Ok(matches.then_some(trainer))
    }
}
