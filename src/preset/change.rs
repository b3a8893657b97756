//! Derives a new preset when the user changes some keys.

use super::comparison::ShownRun;
use super::declared::{Declared, Section};
use super::single::Preset;
use super::text::{COMPARED_PREFIXES, Pairs, lookup, split};
use crate::data::catalog::DATA;
use crate::error::Result;
use crate::params::{Carry, Values};

/// The major parts of a preset that a change replaces.
struct Replaced {
    algorithm: bool,
    stage: bool,
    data: bool,
    /// Whether the new data is so different that the method's settings should be dropped. This is the case if
    /// the data comes from another section of the catalog, is a table, or brings its own defaults for
    /// methods.
    kind_of_data: bool,
}

impl Replaced {
    fn keeps_value_of(&self, declared: &Declared) -> bool {
        let belongs = match declared.section {
            Section::Data | Section::Analysis => !self.data,
            Section::Method => !self.kind_of_data && (!self.algorithm || declared.param.shared),
            Section::Stage => !self.kind_of_data && !self.stage,
            Section::Display => !self.kind_of_data && !self.algorithm,
        };
        match declared.param.carry {
            Carry::Usual => belongs,
            Carry::Length | Carry::Words => belongs && !self.data,
            Carry::Always => true,
            Carry::Never => false,
        }
    }

    /// Whether a key of the comparison survives the change. A compared run loses its values when its own
    /// method changes. A sweep keeps only the key `sweep`, from which its runs are derived again.
    fn keeps_comparison_key(&self, key: &str, changes: &Pairs) -> bool {
        match COMPARED_PREFIXES.into_iter().find(|prefix| key.starts_with(prefix)) {
            Some(prefix) => {
                let method_key = format!("{prefix}algorithm");
                key == method_key || (!self.kind_of_data && lookup(changes, &method_key).is_none())
            }
            None => key == "sweep" && !self.algorithm && !self.kind_of_data,
        }
    }
}

impl Preset {
    /// Returns the declarations of the keys in `changes`, or `None` if this preset does not declare all of
    /// them.
    pub fn touched(&self, changes: &str) -> Result<Option<Vec<Declared>>> {
        let declared = self.declared();
        Ok(split(changes)?
            .iter()
            .map(|(key, _)| declared.iter().find(|it| it.key == *key).cloned())
            .collect())
    }

    /// Sets the keys in `changes` for the whole run, and keeps everything else. An empty value resets a key
    /// to its default.
    pub fn with(&self, changes: &str) -> Result<Self> {
        let mut preset = self.clone();
        let declared = self.declared();
        let changes = split(changes)?;
        for (key, text) in &changes {
            match declared.iter().find(|it| it.key == *key && text.is_empty()) {
                Some(it) => {
                    preset.values.set(key, it.default_value(&self.facts.unwrap_or_default(), &self.values))
                }
                None => preset.take(key, text, &declared)?,
            }
            preset.retain_edits(|edit| !edit.change.sets(key));
        }
        preset.make_implied_choices(&changes, &declared);
        preset.pin_first_stop()?;
        Ok(preset)
    }

    /// Returns the preset of a new run with `changes` applied. Keys that had their default get their new
    /// default, so a larger lattice gets a wider neighborhood. Values that suit only the old method, or only
    /// the old kind of data, are dropped.
    pub fn changed(&self, changes: &str) -> Result<Self> {
        let changes = split(changes)?;
        let replaced = self.replaced_by(&changes);
        let mut kept = Values::default();
        for it in self.declared().into_iter().filter(|it| !it.param.selects || it.applies(&self.values)) {
            let Some(value) = self.values.get(&it.key) else { continue };
            if !self.has_default(&it) && replaced.keeps_value_of(&it) && lookup(&changes, &it.key).is_none() {
                kept.set(&it.key, value.clone());
            }
        }
        let mut pairs: Pairs = vec![
            ("v".into(), self.versions.own().id.into()),
            ("algorithm".into(), self.algorithm.id.into()),
            ("data".into(), self.data.id.into()),
        ];
        let mut comparison = self.held_by_compared_runs()?;
        comparison.retain(|(key, _)| replaced.keeps_comparison_key(key, &changes));
        pairs.extend(comparison);
        pairs.retain(|(key, _)| lookup(&changes, key).is_none());
        pairs.extend(changes.iter().filter(|(_, value)| !value.is_empty()).cloned());
        Ok(self.with_axes_kept(Self::from_pairs(&pairs, &kept)?, &changes))
    }

    /// Returns the keys of the comparison, written so that a change to the first run reaches the compared runs
    /// only through the common keys. A key that has its default gets an empty value, so that it follows those
    /// keys as it does in the first run.
    fn held_by_compared_runs(&self) -> Result<Pairs> {
        let mut held = self.comparison.clone();
        if self.sweep().is_some() {
            return Ok(held);
        }
        for ShownRun { prefix, preset, .. } in self.other_runs()? {
            for it in preset.declared() {
                let key = format!("{prefix}{}", it.key);
                let is_own = lookup(&held, &key).is_some() || (!it.is_common() && it.applies(&preset.values));
                if let Some(value) = preset.values.get(&it.key).filter(|_| is_own) {
                    held.retain(|(other, _)| *other != key);
                    held.push((key, if preset.has_default(&it) { String::new() } else { value.to_string() }));
                }
            }
        }
        Ok(held)
    }

    fn replaced_by(&self, changes: &Pairs) -> Replaced {
        let data = lookup(changes, "data").filter(|id| *id != self.data.id);
        let entry = DATA.iter().find(|entry| Some(entry.id) == data);
        Replaced {
            algorithm: lookup(changes, "algorithm").is_some_and(|id| id != self.algorithm.id),
            stage: self
                .declared()
                .iter()
                .any(|it| it.param.chooses_stage && lookup(changes, &it.key).is_some()),
            data: data.is_some(),
            kind_of_data: entry.is_some_and(|it| {
                it.group != self.data.group || it.distribution.is_none() || !it.recipes.is_empty()
            }),
        }
    }
}
