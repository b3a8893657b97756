//! Derives a new preset when the user changes some keys.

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
            let was_chosen = self.facts.is_none_or(|facts| *value != it.default_value(&facts, &self.values));
            if was_chosen && replaced.keeps_value_of(&it) && lookup(&changes, &it.key).is_none() {
                kept.set(&it.key, value.clone());
            }
        }
        let mut pairs: Pairs = vec![
            ("v".into(), self.versions.own().id.into()),
            ("algorithm".into(), self.algorithm.id.into()),
            ("data".into(), self.data.id.into()),
        ];
        pairs.extend(
            self.comparison.iter().filter(|(key, _)| replaced.keeps_comparison_key(key, &changes)).cloned(),
        );
        pairs.extend(self.held_by_compared_runs(&changes, &replaced)?);
        pairs.retain(|(key, _)| lookup(&changes, key).is_none());
        pairs.extend(changes.into_iter().filter(|(_, value)| !value.is_empty()));
        Self::from_pairs(&pairs, &kept)
    }

    /// Returns the values that the compared runs inherit from the first run and that `changes` would alter.
    /// The caller spells them out, so that the compared runs keep them.
    fn held_by_compared_runs(&self, changes: &Pairs, replaced: &Replaced) -> Result<Pairs> {
        let mut held = Pairs::new();
        if self.sweep().is_some() {
            return Ok(held);
        }
        for run in self.other_runs()? {
            for it in run.preset.declared().iter().filter(|it| !it.is_common()) {
                let key = format!("{}{}", run.prefix, it.key);
                let changes_here = replaced.algorithm || lookup(changes, &it.key).is_some();
                let is_inherited = lookup(&self.comparison, &key).is_none();
                if let Some(value) = run.preset.values.get(&it.key)
                    && changes_here
                    && is_inherited
                    && replaced.keeps_comparison_key(&key, changes)
                {
                    held.push((key, value.to_string()));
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
