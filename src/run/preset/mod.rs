//! A run as a value, and its text form: `v=1&algorithm=lde&data=square&seed=1&rows=10`.

mod change;
mod family;
#[cfg(test)]
mod tests;

use super::declared::{Declared, Section, declared};
use super::edit::Edit;
use crate::algorithms::{self, Algorithm};
use crate::data::catalog::{DATA, DataEntry, OWN_TABLE};
use crate::error::{Error, Result, quoted};
use crate::params::{Facts, Values};
use percent_encoding::percent_decode_str;

pub const VERSION: &str = "1";
const MOST_CHARACTERS: usize = 200_000;

type Pairs = Vec<(String, String)>;

#[derive(Clone)]
pub struct Preset {
    pub algorithm: &'static Algorithm,
    pub data: &'static DataEntry,
    /// The values given, or all of them once the preset is [`Preset::completed`].
    pub values: Values,
    pub edits: Vec<Edit>,
    /// The keys that add runs beside this one: `sweep`, `b.KEY`, `c.KEY` and `d.KEY`.
    family: Pairs,
    /// What the defaults were worked out from.
    facts: Option<Facts>,
}

/// Splits a preset, or a whole link, into its keys and values.
fn split(text: &str) -> Result<Pairs> {
    if text.len() > MOST_CHARACTERS {
        return Err(Error::new(format!("A preset can be at most {MOST_CHARACTERS} characters long.")));
    }
    let text = text.trim().rsplit('#').next().unwrap_or_default().replace("&amp;", "&");
    let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().trim().to_string();
    let mut pairs = Pairs::new();
    for part in text.split('&').filter(|part| !part.trim().is_empty()) {
        let malformed =
            || Error::new(format!("{} is not of the form key=value, as in algorithm=som.", quoted(part)));
        let (key, value) =
            part.split_once('=').map(|(key, value)| (decode(key), decode(value))).ok_or_else(malformed)?;
        if lookup(&pairs, &key).is_some() {
            return Err(Error::at(&key, format!("{} is given twice. Keep one.", quoted(&key))));
        }
        if pairs.len() > 300 {
            return Err(Error::new("A preset can hold at most 300 keys."));
        }
        pairs.push((key, value));
    }
    Ok(pairs)
}

fn lookup<'a>(pairs: &'a Pairs, key: &str) -> Option<&'a str> {
    pairs.iter().find(|(held, _)| held == key).map(|(_, value)| value.as_str())
}

fn find<T>(key: &str, id: &str, all: Vec<&'static T>, id_of: fn(&T) -> &str) -> Result<&'static T> {
    all.iter().copied().find(|entry| id_of(entry) == id).ok_or_else(|| {
        let ids = all.iter().map(|entry| id_of(entry)).collect::<Vec<_>>().join(", ");
        Error::at(key, format!("{key} cannot be {}. Use one of {ids}.", quoted(id)))
    })
}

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
        if lookup(&pairs, "data").is_none() {
            pairs.push(("data".into(), OWN_TABLE.into()));
        }
        Self::from_pairs(&pairs, &Values::default())
    }

    /// `inherited` values fill in for keys that are declared but not among the `pairs`.
    fn from_pairs(pairs: &Pairs, inherited: &Values) -> Result<Self> {
        if let Some(version) = lookup(pairs, "v").filter(|version| *version != VERSION) {
            let message = format!(
                "v cannot be {}. This release reads presets of version v={VERSION}.",
                quoted(version)
            );
            return Err(Error::at("v", message));
        }
        let algorithm = lookup(pairs, "algorithm").unwrap_or("lde");
        let algorithm = find("algorithm", algorithm, algorithms::all().collect(), |entry| entry.id)?;
        let data =
            find("data", lookup(pairs, "data").unwrap_or("square"), DATA.iter().collect(), |entry| entry.id)?;

        let mut unchecked = inherited.clone();
        pairs.iter().for_each(|(key, text)| unchecked.set(key, text.as_str().into()));
        let declared = declared(algorithm, data, &unchecked);
        let mut preset = Self {
            algorithm,
            data,
            values: Values::default(),
            edits: Vec::new(),
            family: Pairs::new(),
            facts: None,
        };
        for Declared { key, param, .. } in &declared {
            if let Some(Ok(value)) = inherited.get(key).map(|value| param.parse(key, &value.to_string())) {
                preset.values.set(key, value);
            }
        }
        let faults: Vec<Error> =
            pairs.iter().filter_map(|(key, text)| preset.take(key, text, &declared).err()).collect();
        match faults.first() {
            None => preset.relatives().map(|_| preset),
            Some(first) => {
                let messages: Vec<_> = faults.iter().take(8).map(|fault| fault.message.as_str()).collect();
                Err(Error { message: messages.join("\n"), ..first.clone() })
            }
        }
    }

    fn take(&mut self, key: &str, text: &str, declared: &[Declared]) -> Result<()> {
        let known = |key: &str| declared.iter().find(|it| it.key == key);
        let unknown = |key: &str| {
            let keys = declared.iter().map(|it| it.key.as_str()).collect::<Vec<_>>().join(", ");
            let (name, method, data) = (quoted(key), self.algorithm.id, self.data.id);
            Error::at(
                key,
                format!("{name} is not a key of {method} on {data}. Use v, algorithm, data, edits, {keys}."),
            )
        };
        match key {
            "v" | "algorithm" | "data" => {}
            "edits" => self.edits = Edit::parse_all(text, declared)?,
            _ if family::is_family_key(key) => self.family.push((key.into(), text.into())),
            _ => {
                let value = known(key).ok_or_else(|| unknown(key))?.param.parse(key, text)?;
                if let Some(stray) =
                    text.split(',').find(|it| key == "sliders" && !it.is_empty() && known(it).is_none())
                {
                    return Err(unknown(stray));
                }
                self.values.set(key, value);
            }
        }
        Ok(())
    }

    pub fn declared(&self) -> Vec<Declared> {
        declared(self.algorithm, self.data, &self.values)
    }

    fn with_defaults(&self, facts: &Facts) -> Values {
        let mut values = self.values.clone();
        for declared in self.declared().iter().filter(|it| self.values.get(&it.key).is_none()) {
            values.set(&declared.key, declared.default_value(facts, &values));
        }
        values
    }

    /// The values of the data's keys, which do not depend on the data itself.
    pub fn data_values(&self) -> Values {
        let (all, mut values) =
            (self.with_defaults(&Facts { dims: 1, ..Facts::default() }), Values::default());
        for Declared { key, .. } in self.declared().iter().filter(|it| it.section == Section::Data) {
            all.get(key).into_iter().for_each(|value| values.set(key, value.clone()));
        }
        values
    }

    /// Fills in every default.
    pub fn completed(&self, facts: Facts) -> Result<Self> {
        let mut preset = Self { values: self.with_defaults(&facts), facts: Some(facts), ..self.clone() };
        preset.spell_family()?;
        Ok(preset)
    }

    /// Every value that can affect the run, and the display options that differ from their defaults.
    fn pairs(&self) -> Pairs {
        let head = [("v", VERSION), ("algorithm", self.algorithm.id), ("data", self.data.id)];
        let mut pairs: Pairs = head.map(|(key, value)| (key.into(), value.into())).into();
        for declared in self.declared() {
            let Some(value) = self.values.get(&declared.key) else { continue };
            let spelled = match declared.section {
                Section::Display => *value != declared.default_value(&Facts::default(), &self.values),
                // A live parameter may come to apply in the middle of the run.
                _ => self.facts.is_none() || declared.param.live || declared.applies(&self.values),
            };
            if spelled {
                pairs.push((declared.key, value.to_string()));
            }
        }
        if !self.edits.is_empty() {
            pairs
                .push(("edits".into(), self.edits.iter().map(Edit::to_string).collect::<Vec<_>>().join(",")));
        }
        pairs.extend(self.family.iter().cloned());
        pairs
    }
}

/// No checked value holds a character that a link would have to escape.
impl std::fmt::Display for Preset {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(
            &self.pairs().iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join("&"),
        )
    }
}
