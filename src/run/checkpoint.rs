//! The state of a run that was opened from a saved map, and how such a run starts training again.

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
    /// How many of the preset's edits had been made when the map was saved.
    pub edits_made: usize,
    /// Whether replaying the preset is known to give a different map.
    pub diverged: bool,
    /// The trainer that produced the map, if the map had to be replayed to open it.
    pub replayed: Option<Trainer>,
}

pub struct Resumed {
    pub trainer: Trainer,
    pub diverged: bool,
}

impl Checkpoint {
    /// A saved model holds no random streams or running sums, so the run is replayed from step 0 to resume it
    /// exactly. Training on after the end starts from the model, and needs no replay.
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

    /// Returns `None` if replaying the preset does not give the saved map.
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
