//! Parses text into a whole preset: the first run, and any runs that are shown beside it.

use super::declared::Section;
use super::single::Preset;
use super::text::{Pairs, lookup, split};
use crate::data::catalog::{DATA, OWN_TABLE, READING_KEY, TABLE_KEY};
use crate::error::{Error, Result};
use crate::params::{Facts, Values};

impl Preset {
    /// Parses a preset and validates every key and value, without loading any data. The error lists the
    /// faults.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_pairs(&split(text)?, &Values::default())
    }

    /// Like [`Preset::parse`], but replaces the data that the text names with the user's own table.
    pub fn parse_for_own_table(text: &str) -> Result<Self> {
        let mut pairs = split(text)?;
        if let Some(named) = DATA.iter().find(|entry| Some(entry.id) == lookup(&pairs, "data")) {
            let shapes = |key: &str| {
                named.distribution.is_some() && named.params.concat().iter().any(|it| it.key == key)
            };
            pairs.retain(|(key, _)| key != "data" && !shapes(key));
        }
        pairs.retain(|(key, _)| key != TABLE_KEY && key != READING_KEY);
        if lookup(&pairs, "data").is_none() {
            pairs.push(("data".into(), OWN_TABLE.into()));
        }
        Self::from_pairs(&pairs, &Values::default())
    }

    /// This preset without its choices about reading and scaling, which belong to one file.
    pub fn for_another_file(&self) -> Result<Self> {
        let declared = self.declared();
        let is_about_the_file = |key: &str| {
            key != "seed" && declared.iter().any(|it| it.key == key && it.section == Section::Data)
        };
        let mut pairs = self.pairs();
        pairs.retain(|(key, _)| !is_about_the_file(key));
        Self::from_pairs(&pairs, &Values::default())
    }

    pub(super) fn from_pairs(pairs: &Pairs, inherited: &Values) -> Result<Self> {
        let mut preset = Self::single(pairs, inherited)?;
        preset.pin_first_stop()?;
        preset.other_runs()?;
        if preset.is_diagram() {
            preset.check_axes()?;
        }
        if preset.is_exercise() && preset.is_comparison() {
            return Err(Error::at("goal", "An exercise is about one run, so it cannot compare or sweep."));
        }
        Ok(preset)
    }

    /// Fills in every default, using the defaults of the preset's own version. The result has the newest
    /// version.
    pub fn completed(&self, facts: Facts) -> Result<Self> {
        let mut completed = self.completed_alone(facts);
        let as_written =
            Self { comparison: self.comparison.clone(), versions: self.versions, ..completed.clone() };
        completed.comparison = completed.spelled_comparison(self.sweep(), &as_written.other_runs()?);
        Ok(completed)
    }
}
