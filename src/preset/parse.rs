//! From text to a whole preset: its own run, and the runs beside it.

use super::single::Preset;
use super::text::{Pairs, lookup, split};
use crate::data::catalog::{DATA, OWN_TABLE, TABLE_KEY};
use crate::error::{Error, Result};
use crate::params::{Facts, Values};

impl Preset {
    /// Checks every key and value. This needs no data, and the error names each fault.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_pairs(&split(text)?, &Values::default())
    }

    /// As [`Preset::parse`], but on the user's table whatever data the text names.
    pub fn parse_for_own_table(text: &str) -> Result<Self> {
        let mut pairs = split(text)?;
        if let Some(named) = DATA.iter().find(|entry| Some(entry.id) == lookup(&pairs, "data")) {
            let shapes = |key: &str| {
                named.distribution.is_some() && named.params.concat().iter().any(|it| it.key == key)
            };
            pairs.retain(|(key, _)| key != "data" && !shapes(key));
        }
        pairs.retain(|(key, _)| key != TABLE_KEY);
        if lookup(&pairs, "data").is_none() {
            pairs.push(("data".into(), OWN_TABLE.into()));
        }
        Self::from_pairs(&pairs, &Values::default())
    }

    pub(super) fn from_pairs(pairs: &Pairs, inherited: &Values) -> Result<Self> {
        let preset = Self::single(pairs, inherited)?;
        preset.other_runs()?;
        if preset.is_exercise() && preset.is_comparison() {
            return Err(Error::at("goal", "An exercise is about one run, so it cannot compare or sweep."));
        }
        Ok(preset)
    }

    /// Fills in every default, as the preset's version meant it. The result is of the newest version.
    pub fn completed(&self, facts: Facts) -> Result<Self> {
        let mut completed = self.completed_alone(facts);
        let as_written =
            Self { comparison: self.comparison.clone(), versions: self.versions, ..completed.clone() };
        completed.comparison = completed.spelled_comparison(self.sweep(), &as_written.other_runs()?);
        Ok(completed)
    }
}
