//! The `Preset` type, and the handling of the keys and values of a single run.

use super::declared::{Declared, Section, declared};
use super::edit::{Change, Edit};
use super::migration::{RETIRED_KEYS, Versions};
use super::sender_file::SenderFile;
use super::text::{Pairs, is_comparison_key, lookup};
use crate::algorithms::{self, Algorithm};
use crate::data::Dataset;
use crate::data::catalog::{DATA, DataEntry, OWN_TABLE, READING_KEY, TABLE_KEY};
use crate::error::{Error, Result, quoted};
use crate::map::TrainedMap;
use crate::model::Model;
use crate::params::{Facts, Values, escaped};
use std::rc::Rc;

const MOST_FAULTS_NAMED: usize = 8;

#[derive(Clone)]
pub struct Preset {
    pub algorithm: &'static Algorithm,
    pub data: &'static DataEntry,
    /// The values that the text gave. After the preset is completed, every declared key has a value.
    pub values: Values,
    /// The mid-run edits, sorted by step.
    pub edits: Rc<Vec<Edit>>,
    /// The keys that add compared or swept runs beside this run.
    pub(super) comparison: Pairs,
    /// What a link says about the sender's file. It is dropped when the preset is completed.
    pub(super) sender_values: Values,
    pub(super) versions: Versions,
    /// The facts about the data that the defaults were computed from. `None` until the preset is completed.
    pub(super) facts: Option<Facts>,
}

fn find<T>(key: &str, id: &str, all: Vec<&'static T>, id_of: fn(&T) -> &str) -> Result<&'static T> {
    all.iter().copied().find(|entry| id_of(entry) == id).ok_or_else(|| {
        let ids = all.iter().map(|entry| id_of(entry)).collect::<Vec<_>>().join(", ");
        Error::at(key, format!("{key} cannot be {}. Use one of {ids}.", quoted(id)))
    })
}

impl Preset {
    /// Parses and validates the keys of one run. The keys of a comparison are stored unchecked. `inherited`
    /// supplies values for declared keys that `pairs` lacks.
    pub(super) fn single(pairs: &Pairs, inherited: &Values) -> Result<Self> {
        let versions = Versions::since(lookup(pairs, "v"))?;
        let algorithm = lookup(pairs, "algorithm").unwrap_or("lde");
        let algorithm = find("algorithm", algorithm, algorithms::all().collect(), |entry| entry.id)?;
        let data = lookup(pairs, "data").unwrap_or("square");
        let data = find("data", data, DATA.iter().collect(), |entry| entry.id)?;

        let mut unchecked = inherited.clone();
        for (key, text) in pairs {
            unchecked.set(key, text.as_str().into());
        }
        let declared = declared(algorithm, data, &unchecked, versions);
        let mut preset = Self {
            algorithm,
            data,
            values: Values::default(),
            edits: Rc::default(),
            comparison: Pairs::new(),
            sender_values: Values::default(),
            versions,
            facts: None,
        };
        for Declared { key, param, .. } in &declared {
            if let Some(Ok(value)) = inherited.get(key).map(|value| param.parse(key, &value.to_string())) {
                preset.values.set(key, value);
            }
        }
        let faults: Vec<Error> =
            pairs.iter().filter_map(|(key, text)| preset.take(key, text, &declared).err()).collect();
        let Some(first) = faults.first() else {
            preset.make_implied_choices(pairs, &declared);
            return Ok(preset);
        };
        let messages: Vec<_> =
            faults.iter().take(MOST_FAULTS_NAMED).map(|fault| fault.message.as_str()).collect();
        Err(Error { message: messages.join("\n"), ..first.clone() })
    }

    pub(super) fn take(&mut self, key: &str, text: &str, declared: &[Declared]) -> Result<()> {
        let param_of = |key: &str| {
            declared.iter().find(|it| it.key == key).map(|it| it.param).ok_or_else(|| {
                let keys = declared.iter().map(|it| it.key.as_str()).collect::<Vec<_>>().join(", ");
                let run = format!("{} on {}", self.algorithm.id, self.data.id);
                Error::at(
                    key,
                    format!("{} is not a key of {run}. Use v, algorithm, data, edits, {keys}.", quoted(key)),
                )
            })
        };
        if let Some(param) = SenderFile::TABLE.iter().find(|it| it.key == key && self.data.id == OWN_TABLE) {
            self.sender_values.set(key, param.parse(key, text)?);
            return Ok(());
        }
        match key {
            "v" | "algorithm" | "data" => {}
            _ if RETIRED_KEYS.contains(&key) => {}
            "edits" => self.edits = Rc::new(Edit::parse_all(text, declared)?),
            _ if is_comparison_key(key) => self.comparison.push((key.into(), text.into())),
            _ => {
                let param = param_of(key)?;
                let value = param.parse(key, text)?;
                for listed in text.split(',').filter(|listed| param.lists_keys && !listed.is_empty()) {
                    param_of(listed)?;
                }
                self.values.set(key, value);
            }
        }
        Ok(())
    }

    /// Selects the options that the keys in `pairs` imply, unless `pairs` makes the choice itself. For
    /// example, `climb_k=8` or `sliders=climb_k` implies `grouping=climb`.
    pub(super) fn make_implied_choices(&mut self, pairs: &Pairs, declared: &[Declared]) {
        let lists = declared.iter().filter(|it| it.param.lists_keys).filter_map(|it| lookup(pairs, &it.key));
        let offered: Vec<&str> = lists.flat_map(|list| list.split(',')).collect();
        let is_named = |key: &str| lookup(pairs, key).is_some() || offered.contains(&key);
        // Iterate in reverse, so that the key that is declared first wins a conflict.
        for it in declared.iter().rev().filter(|it| it.param.selects && is_named(&it.key)) {
            if let Some((key, [word, ..])) = it.param.when
                && lookup(pairs, key).is_none()
                && declared.iter().any(|choice| choice.key == key)
            {
                self.values.set(key, (*word).into());
            }
        }
    }

    pub fn sender_file(&self) -> SenderFile {
        SenderFile::among(&self.sender_values)
    }

    pub fn declared(&self) -> Vec<Declared> {
        declared(self.algorithm, self.data, &self.values, self.versions)
    }

    /// Whether a key has the value that it would get by default. This is known only for a completed preset.
    pub fn has_default(&self, declared: &Declared) -> bool {
        let default = self.facts.map(|facts| declared.default_value(&facts, &self.values));
        default.is_some() && self.values.get(&declared.key) == default.as_ref()
    }

    /// The keys that differ from their defaults, at the start or after an edit.
    pub fn changed_keys(&self) -> Vec<String> {
        let is_edited = |it: &Declared| self.edits.iter().any(|edit| edit.change.sets(&it.key));
        self.declared()
            .into_iter()
            .filter(|it| !self.has_default(it) || is_edited(it))
            .map(|it| it.key)
            .collect()
    }

    fn with_defaults(&self, facts: &Facts) -> Values {
        let mut values = self.values.clone();
        for declared in self.declared().iter().filter(|it| self.values.get(&it.key).is_none()) {
            values.set(&declared.key, declared.default_value(facts, &values));
        }
        values
    }

    /// Returns this run without any compared or swept runs.
    pub fn alone(&self) -> Self {
        Self { comparison: Pairs::new(), ..self.clone() }
    }

    /// Returns this run alone, with every default filled in.
    pub(super) fn completed_alone(&self, facts: Facts) -> Self {
        let mut values = self.with_defaults(&facts);
        self.versions.migrate_cell_column(&mut values, &facts);
        Self {
            values,
            sender_values: Values::default(),
            versions: Versions::NEWEST,
            facts: Some(facts),
            ..self.alone()
        }
    }

    /// Returns the values of the keys that describe the data. They are known before the data is loaded.
    pub fn data_values(&self) -> Values {
        let all = self.with_defaults(&Facts { dims: 1, ..Facts::default() });
        let mut values = Values::default();
        for Declared { key, .. } in self.declared().iter().filter(|it| it.section == Section::Data) {
            values.set(key, all.declared(key).clone());
        }
        values
    }

    /// Whether the preset fixes the size of a lattice. If it does not, the method may add units during the
    /// run.
    pub fn has_fixed_lattice(&self) -> bool {
        self.values.get("rows").is_some()
    }

    /// The text of the user's table, if its author has put it in the preset.
    pub fn carried_table(&self) -> Option<&str> {
        self.values.get(TABLE_KEY).map(|value| value.word()).filter(|text| !text.is_empty())
    }

    /// Whether the preset sets a goal for students. The goal of a phase diagram is not one.
    pub fn is_exercise(&self) -> bool {
        self.values.get("goal").is_some_and(|goal| !goal.word().is_empty()) && !self.is_diagram()
    }

    /// Returns an error if this run's map cannot be saved without the user's table.
    pub fn check_without_table(&self) -> Result<()> {
        if self.carried_table().is_some() {
            return Err(Error::at(
                TABLE_KEY,
                "This run's preset holds its table, so the map cannot be saved without the table.",
            ));
        }
        if self.data.id != OWN_TABLE || !self.algorithm.capabilities.needs_rows(&self.values) {
            return Ok(());
        }
        let message = format!(
            "{} places a new row among the rows that it learned from, so its map needs the table. \
         With a quantizer, new rows are placed among the units and the table is not needed.",
            self.algorithm.short_name()
        );
        Err(Error::at("quantizer", message).with_fix("Quantize with k-means", "quantizer=kmeans"))
    }

    /// The number of steps that the method's parameters ask for, if the method has a parameter for that.
    pub fn scheduled_steps(&self) -> Option<u64> {
        let declared = self.declared();
        let length = declared.iter().find(|it| it.param.counts_steps && it.section == Section::Method)?;
        Some(self.values.get(&length.key)?.number() as u64)
    }

    pub fn edits_until(&self, step: u64) -> impl Iterator<Item = &Edit> {
        self.edits.iter().take_while(move |edit| edit.step <= step)
    }

    /// Returns the values after applying the edits up to `step`.
    pub fn values_at(&self, step: u64) -> Values {
        self.values_after(self.edits_until(step).count())
    }

    /// Returns the values after applying the first `count` edits.
    pub fn values_after(&self, count: usize) -> Values {
        let mut values = self.values.clone();
        for edit in &self.edits[..count] {
            edit.change.update(&mut values);
        }
        values
    }

    /// The position of the pointer at `step`, relative to the middle of the stage.
    pub fn pointer_at(&self, step: u64) -> [f64; 2] {
        let moves = self.edits_until(step).filter_map(|edit| match edit.change {
            Change::Pointer(at) => Some(at.map(|coordinate| coordinate - 0.5)),
            _ => None,
        });
        moves.last().unwrap_or_default()
    }

    /// The trained map for a `model` that this completed preset has reached at `step`.
    pub fn trained_map(&self, data: Rc<Dataset>, model: Model, step: u64) -> TrainedMap {
        TrainedMap::new(data, model, step, self.pointer_at(step), &self.values)
    }

    /// Inserts an edit at its step. Later edits are kept, except those that would undo the new edit.
    pub fn insert_edit(&mut self, new: Edit) {
        self.retain_edits(|edit| edit.step <= new.step || !edit.change.undoes(&new.change));
        let place = self.edits_until(new.step).count();
        Rc::make_mut(&mut self.edits).insert(place, new);
    }

    pub fn retain_edits(&mut self, keep: impl Fn(&Edit) -> bool) {
        Rc::make_mut(&mut self.edits).retain(keep);
    }

    /// The pairs to write in a link: every value that can affect the run, and the display options that differ
    /// from their defaults.
    pub(super) fn pairs(&self) -> Pairs {
        let head = [("v", self.versions.own().id), ("algorithm", self.algorithm.id), ("data", self.data.id)];
        let mut pairs: Pairs = head.map(|(key, value)| (key.into(), value.into())).into();
        for declared in self.declared() {
            let Some(value) = self.values.get(&declared.key) else { continue };
            let spelled = match declared.section {
                Section::Display => *value != declared.default_value(&Facts::default(), &self.values),
                _ if [TABLE_KEY, READING_KEY].contains(&declared.key.as_str()) => !value.word().is_empty(),
                // A live parameter is always written, because an edit may make it apply later in the run.
                _ => self.facts.is_none() || declared.param.live || declared.applies(&self.values),
            };
            if spelled {
                pairs.push((declared.key, value.to_string()));
            }
        }
        if !self.edits.is_empty() {
            let edits: Vec<_> = self.edits.iter().map(Edit::to_string).collect();
            pairs.push(("edits".into(), edits.join(",")));
        }
        pairs.extend(self.comparison.iter().cloned());
        pairs.extend(self.sender_file().pairs());
        pairs
    }
}

impl std::fmt::Display for Preset {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let pairs: Vec<_> =
            self.pairs().iter().map(|(key, value)| format!("{key}={}", escaped(value))).collect();
        out.write_str(&pairs.join("&"))
    }
}
