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
        if self.format != FORMAT {
            return Err(Error::new(
                "This JSON is not a saved map. If it is a table, save it as CSV or xlsx.",
            ));
        }
        if self.version != VERSION {
            let version = self.version;
            return Err(Error::new(format!(
                "This map has version {version}, and this release reads version {VERSION}."
            )));
        }
        if self.preset.is_empty() {
            return Err(Self::unreadable("it lacks its preset"));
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
            centers: model
                .centers
                .iter()
                .flat_map(|it| it.iter())
                .map(|center| self.data.scaling.to_own(center))
                .collect(),
            table: source.text.clone().filter(|_| self.preset.data.id == OWN_TABLE),
        }
    }

    /// Once the run has got to the map's step: whether it is the map that was saved.
    pub fn confirm(&mut self, map: &SavedMap) -> Result<()> {
        match self.step == map.step && self.save(&Source::default()).centers == map.centers {
            true => Ok(()),
            false => Err(Error::new(
                "The map's preset and table do not give its centers, so the file was changed after it was saved.",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::finish;
    use crate::testing::open;
    use proptest::prelude::*;

    const RELEASED: &str = include_str!("../../tests/fixtures/v1/table.map.json");

    fn reopen(bytes: &[u8]) -> Result<Run> {
        let map: SavedMap = serde_json::from_slice(bytes).map_err(SavedMap::unreadable)?;
        let mut run = finish(Run::open(map.preset()?, &Source::new(map.table.clone())))?;
        run.go_to(map.step.min(5000)).confirm(&map).map(|()| run)
    }

    #[test]
    fn a_map_from_the_first_release_opens_whole() {
        let mut run = reopen(RELEASED.as_bytes()).unwrap();
        assert_eq!((run.step, run.end, run.preset.edits.len()), (600, 1500, 2));
        assert_eq!(run.data.names, ["mass", "wing span", "beak"]);
        assert_eq!(run.complete().outcome().assignments.unwrap().iter().flatten().count(), 11);
    }

    #[test]
    fn resuming_does_not_restart_the_schedules() {
        for algorithm in ["lde", "som"] {
            let preset = format!("algorithm={algorithm}&steps=200");
            let saved = serde_json::to_vec(&open(&preset).go_to(100).save(&Source::default())).unwrap();
            let (resumed, straight) =
                (reopen(&saved).unwrap().complete().outcome(), open(&preset).complete().outcome());
            assert_eq!(
                (resumed.step, resumed.centers, resumed.radii),
                (200, straight.centers, straight.radii)
            );
        }
    }

    #[test]
    fn a_changed_or_newer_map_is_refused() {
        for (from, to, words) in [
            ("\"version\":1", "\"version\":2", "has version 2"),
            ("topodrape-map", "other", "not a saved map"),
            ("\"table\":", "\"tabel\":", "lacks its table"),
            ("\"step\":600", "\"step\":601", "changed after it was saved"),
            ("9,5;", "9,6;", "changed after it was saved"),
        ] {
            let error = reopen(RELEASED.replace(from, to).as_bytes()).err().expect(from);
            assert!(error.message.contains(words), "{error}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::cases(300))]

        #[test]
        fn a_damaged_file_gives_the_same_centers_or_an_error(at in 0..RELEASED.len(), noise: Vec<u8>, removed in 0..3usize) {
            let mut bytes = RELEASED.as_bytes().to_vec();
            bytes.splice(at..(at + removed).min(RELEASED.len()), noise.iter().take(2).map(|byte| byte % 130));
            prop_assert!(reopen(&noise).is_err());
            if let Ok(mut run) = reopen(&bytes) {
                let stored: SavedMap = serde_json::from_slice(&bytes).unwrap();
                prop_assert_eq!(run.outcome().centers, Some(stored.centers));
            }
        }
    }
}
