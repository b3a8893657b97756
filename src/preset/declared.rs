//! The keys that a preset may hold, given its data and method.

use super::display::Display;
use super::goal::Goal;
use super::migration::Versions;
use super::phase::keys::Phase;
use super::story::Story;
use crate::algorithms::{Algorithm, Output, STAGE_PREFIX, stage_values};
use crate::data::catalog::DataEntry;
use crate::map::options::{Cut, Options};
use crate::params::{Facts, Initial, Param, Value, Values, params};
use serde::Serialize;

params! {
    #[allow(dead_code, reason = "callers read the seed directly from the values")]
    pub struct Seed {
        /// Determines the random samples and the random start. The same seed gives the same run on every
        /// computer.
        seed: u64 = Number(1.0) => { label: "Seed", limits: (0.0, 9_007_199_254_740_991.0), carry: Carry::Always }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Data,
    Method,
    /// The keys of the method that runs as a first stage, such as a quantizer.
    Stage,
    Analysis,
    Display,
}

impl Section {
    /// Whether the keys of this section can change what is learned.
    pub fn trains(self) -> bool {
        !matches!(self, Self::Analysis | Self::Display)
    }
}

#[derive(Clone)]
pub struct Declared {
    pub key: String,
    pub param: &'static Param,
    pub default: Initial,
    pub section: Section,
}

impl Declared {
    /// Whether compared runs follow the first run's value of this key, unless they set their own.
    pub fn is_common(&self) -> bool {
        match self.section {
            Section::Method => self.param.shared || self.param.counts_steps || self.is_start(),
            Section::Stage => false,
            Section::Data | Section::Analysis | Section::Display => true,
        }
    }

    /// Whether this key says where the units or points start. Each family of methods declares its own.
    pub fn is_start(&self) -> bool {
        self.key == "start"
    }

    /// Returns the values as this parameter's default and condition see them. For a first stage, the keys
    /// lose their prefix.
    fn scope(&self, values: &Values) -> Values {
        if self.section == Section::Stage { stage_values(values) } else { values.clone() }
    }

    pub fn default_value(&self, facts: &Facts, values: &Values) -> Value {
        self.default.resolve(facts, &self.scope(values))
    }

    pub fn applies(&self, values: &Values) -> bool {
        let Some((key, words)) = self.param.when else { return true };
        self.scope(values).get(key).is_none_or(|value| words.contains(&value.word()))
    }
}

pub fn listed(tables: &[&'static [Param]], defaults: &[(&str, Initial)], section: Section) -> Vec<Declared> {
    let declare = |param: &'static Param| {
        let default = defaults.iter().find(|(key, _)| *key == param.key).map_or(param.default, |pair| pair.1);
        Declared { key: param.key.into(), param, default, section }
    };
    tables.iter().copied().flatten().map(declare).collect()
}

/// Lists every key of a preset, in the order in which defaults are resolved and links are written.
pub fn declared(
    algorithm: &Algorithm,
    data: &DataEntry,
    values: &Values,
    versions: Versions,
) -> Vec<Declared> {
    let of_owner = |owner: &str, tables, defaults, section| {
        let mut all = listed(tables, defaults, section);
        for declared in &mut all {
            declared.default = versions.old_default(owner, declared.param.key).unwrap_or(declared.default);
        }
        all
    };
    let mut all = listed(&[Seed::TABLE], &[], Section::Data);
    all.extend(of_owner(data.id, data.params, data.defaults, Section::Data));
    for mut declared in of_owner(algorithm.id, algorithm.params, algorithm.defaults, Section::Method) {
        declared.default = data.recipe_default(algorithm.id, &declared.key).unwrap_or(declared.default);
        all.push(declared);
    }
    if let Some(stage) = (algorithm.capabilities.stage)(values) {
        for declared in of_owner(stage.id, stage.params, stage.defaults, Section::Stage) {
            if !algorithm.params.iter().copied().flatten().any(|own| own.key == declared.key && own.shared) {
                all.push(Declared { key: format!("{STAGE_PREFIX}{}", declared.key), ..declared });
            }
        }
    }
    if algorithm.capabilities.output == Output::Lattice {
        all.extend(of_owner(algorithm.id, &[Options::TABLE], &[], Section::Analysis));
    }
    if algorithm.capabilities.has_units(values) || data.distribution.is_none() {
        all.extend(listed(&[Cut::TABLE], &[], Section::Analysis));
    }
    all.extend(listed(&[Display::TABLE, Story::TABLE, Goal::TABLE, Phase::TABLE], &[], Section::Display));
    all
}
