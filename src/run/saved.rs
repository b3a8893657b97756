//! A saved map: a preset, a step and the table. Runs are exact, so replaying restores everything,
//! and training resumes as if it had never stopped. The centers are stored to prove that it did.

use super::Run;
use super::preset::Preset;
use super::source::Source;
use crate::data::catalog::OWN_TABLE;
use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "topodrape-map";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct SavedMap {
    pub format: String,
    pub version: u64,
    pub preset: String,
    pub step: u64,
    pub features: Vec<String>,
    /// In the data's own units, row by row over the lattice.
    pub centers: Vec<Vec<f64>>,
    /// The text of the user's table.
    pub table: Option<String>,
}

impl SavedMap {
    pub fn unreadable(cause: impl std::fmt::Display) -> Error {
        Error::new(format!("This is not a whole saved map ({cause}). Save it again."))
    }

    /// Checks the map, and gives its preset.
    pub fn preset(&self) -> Result<Preset> {
        if self.format != FORMAT || self.preset.is_empty() {
            return Err(Self::unreadable("it lacks its format or its preset"));
        }
        if self.version != VERSION {
            let version = self.version;
            return Err(Error::new(format!("This map has version {version}, and this release reads version {VERSION}.")));
        }
        let preset = Preset::parse(&self.preset)?;
        if preset.data.id == OWN_TABLE && self.table.is_none() {
            return Err(Self::unreadable("it lacks its table"));
        }
        Ok(preset)
    }
}

impl Run {
    pub fn save(&mut self, source: &Source) -> SavedMap {
        let model = self.model();
        SavedMap {
            format: FORMAT.into(),
            version: VERSION,
            preset: self.preset.to_string(),
            step: self.step,
            features: self.data.names.clone(),
            centers: model.centers.iter().flat_map(|it| it.iter()).map(|center| self.data.scaling.to_own(center)).collect(),
            table: source.text.clone().filter(|_| self.preset.data.id == OWN_TABLE),
        }
    }

    /// Once the run has got to the map's step: whether it is the map that was saved.
    pub fn confirm(&mut self, map: &SavedMap) -> Result<()> {
        match self.step == map.step && self.save(&Source::default()).centers == map.centers {
            true => Ok(()),
            false => Err(Error::new("The map's preset and table do not give its centers, so the file was changed after it was saved.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::cases(300))]

        #[test]
        fn a_damaged_file_gives_a_map_or_an_error(at in 0..2000usize, noise: Vec<u8>, cut: bool) {
            let mut bytes = include_bytes!("../../tests/fixtures/v1/table.map.json").to_vec();
            let end = if cut { bytes.len() } else { at };
            bytes.splice(at..end, noise.into_iter().take(3));
            let map = serde_json::from_slice::<SavedMap>(&bytes).map_err(SavedMap::unreadable);
            let opened = map.and_then(|map| crate::numeric::task::finish(Run::open(map.preset()?, &Source::new(map.table))));
            prop_assert!(opened.map_or_else(|error| !error.message.is_empty(), |run| run.step == 0));
        }
    }
}
