//! What becomes of a preset when the user changes some of its keys.

use super::{Pairs, Preset, family, lookup, split};
use crate::data::catalog::DATA;
use crate::error::Result;
use crate::params::Values;
use crate::run::declared::{Declared, Section};

impl Preset {
    /// The declarations of the keys in `changes`, or `None` for a key that has none here.
    pub fn touched(&self, changes: &str) -> Result<Vec<Option<Declared>>> {
        let declared = self.declared();
        Ok(split(changes)?
            .iter()
            .map(|(key, _)| declared.iter().find(|it| it.key == *key).cloned())
            .collect())
    }

    /// Sets the keys in `changes` and keeps all else. An empty value means the default.
    pub fn with(&self, changes: &str) -> Result<Self> {
        let (mut preset, declared) = (self.clone(), self.declared());
        for (key, text) in split(changes)? {
            match declared.iter().find(|it| it.key == key && text.is_empty()) {
                Some(it) => {
                    preset.values.set(&key, it.default_value(&self.facts.unwrap_or_default(), &self.values))
                }
                None => preset.take(&key, &text, &declared)?,
            }
        }
        Ok(preset)
    }

    /// A fresh run with `changes`. Values that were at their defaults stay at their defaults, so a
    /// larger lattice gets a wider neighborhood. Values that suit only the old method, or only the old
    /// kind of data, are dropped.
    pub fn changed(&self, changes: &str) -> Result<Self> {
        let changes = split(changes)?;
        let new = |key: &str, old: &str| lookup(&changes, key).filter(|id| *id != old);
        let (algorithm, data) = (new("algorithm", self.algorithm.id), new("data", self.data.id));
        let new_kind = data.is_some_and(|id| {
            DATA.iter().any(|it| it.id == id && (it.group != self.data.group || it.distribution.is_none()))
        });
        let new_stage = lookup(&changes, "quantizer").is_some();
        let mut kept = Values::default();
        for it in self.declared() {
            let Some(value) = self.values.get(&it.key) else { continue };
            let chosen = self.facts.is_none_or(|facts| *value != it.default_value(&facts, &self.values));
            let carries = match it.section {
                Section::Data => data.is_none() || it.key == "seed",
                // A radius is a length in the old data. Too short a one leaves neurons that hear no sample.
                Section::Method if it.key == "radius" && data.is_some() => false,
                Section::Method => !new_kind && (algorithm.is_none() || it.param.shared),
                Section::Stage => !new_kind && !new_stage,
                Section::Analysis => data.is_none(),
                Section::Display => {
                    it.key != "at"
                        && (it.key == "theme" || it.key == "speed" || (algorithm.is_none() && !new_kind))
                }
            };
            if chosen && carries && lookup(&changes, &it.key).is_none() {
                kept.set(&it.key, value.clone());
            }
        }
        let mut pairs: Pairs =
            vec![("algorithm".into(), self.algorithm.id.into()), ("data".into(), self.data.id.into())];
        pairs.extend(
            self.family
                .iter()
                .filter(|(key, _)| family::survives(key, &changes, algorithm.is_some(), new_kind))
                .cloned(),
        );
        pairs.retain(|(key, _)| lookup(&changes, key).is_none());
        pairs.extend(changes.into_iter().filter(|(_, value)| !value.is_empty()));
        Self::from_pairs(&pairs, &kept)
    }
}
