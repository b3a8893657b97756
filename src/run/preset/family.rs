//! Runs beside a preset's own. `b.rho=0.2` adds a run that differs in ρ, as do `c.` and `d.`;
//! `sweep=rho:0.2,0.4,0.8` stands for one run per value.

use super::{Pairs, Preset, lookup};
use crate::error::{Error, Result, quoted};
use crate::params::Values;
use crate::run::declared::Section;

const PREFIXES: [&str; 3] = ["b.", "c.", "d."];
const MOST_SWEPT: usize = 12;

pub fn is_family_key(key: &str) -> bool {
    key == "sweep" || PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

/// Whether a family key outlives `changes`. A compared run starts afresh with a new method.
pub fn survives(key: &str, changes: &Pairs, new_algorithm: bool, new_kind_of_data: bool) -> bool {
    match key.split_once('.') {
        None => !new_algorithm && !new_kind_of_data,
        Some((_, "algorithm")) => true,
        Some((letter, _)) => !new_kind_of_data && lookup(changes, &format!("{letter}.algorithm")).is_none(),
    }
}

/// One of the runs that a preset shows.
pub struct Member {
    /// What its keys begin with: `b.`, or nothing for the preset's own run and for a sweep.
    pub prefix: &'static str,
    /// What sets it apart.
    pub label: String,
    pub preset: Preset,
}

impl Preset {
    /// The values that a run of the method `id` takes over from this one.
    fn inheritance(&self, id: &str) -> Values {
        let mut inherited = Values::default();
        for it in self.declared() {
            let carries = id == self.algorithm.id
                || it.param.shared
                || !matches!(it.section, Section::Method | Section::Stage);
            if let Some(value) = self
                .values
                .get(&it.key)
                .filter(|_| carries && it.key != "sliders" && it.applies(&self.values))
            {
                inherited.set(&it.key, value.clone());
            }
        }
        inherited
    }

    fn relative(&self, mut pairs: Pairs) -> Result<Self> {
        if let Some((key, _)) = pairs.iter().find(|(key, _)| key == "data" || is_family_key(key)) {
            return Err(Error::at(
                key,
                format!("{} cannot differ between runs that are shown together.", quoted(key)),
            ));
        }
        let id = lookup(&pairs, "algorithm").unwrap_or(self.algorithm.id).to_string();
        pairs.extend([("algorithm".into(), id.clone()), ("data".into(), self.data.id.into())]);
        let preset = Self::from_pairs(&pairs, &self.inheritance(&id))?;
        self.facts.map_or(Ok(preset.clone()), |facts| preset.completed(facts))
    }

    /// The compared runs, or the runs of the sweep.
    pub(super) fn relatives(&self) -> Result<Vec<Member>> {
        if let Some(sweep) = lookup(&self.family, "sweep") {
            let (key, values) = sweep.split_once(':').unwrap_or_default();
            let known = self.declared().iter().any(|it| it.key == key && it.section.trains());
            if !known || self.family.len() > 1 || !(2..=MOST_SWEPT).contains(&values.split(',').count()) {
                let form = format!(
                    "a parameter and 2 to {MOST_SWEPT} values, as in sweep=seed:1,2,3, and no compared runs"
                );
                return Err(Error::at("sweep", format!("sweep cannot be {}. Use {form}.", quoted(sweep))));
            }
            let member = |value: &str| {
                let preset = self.relative(vec![(key.into(), value.into())])?;
                Ok(Member { prefix: "", label: format!("{key} = {value}"), preset })
            };
            return values.split(',').map(member).collect();
        }
        let mut members = Vec::new();
        for prefix in PREFIXES {
            let own = self
                .family
                .iter()
                .filter_map(|(key, value)| Some((key.strip_prefix(prefix)?.into(), value.clone())));
            let pairs: Pairs = own.collect();
            if !pairs.is_empty() {
                let blame = |error: Error| {
                    Error::new(format!("In the keys that begin with {prefix} {}", error.message))
                };
                members.push(Member {
                    prefix,
                    label: String::new(),
                    preset: self.relative(pairs).map_err(blame)?,
                });
            }
        }
        Ok(members)
    }

    /// What `other` must spell out, given what it takes over from this run.
    fn differences(&self, other: &Self) -> Pairs {
        let inherited = self.inheritance(other.algorithm.id);
        let mut pairs = other.pairs();
        pairs.retain(|(key, text)| {
            key != "v" && key != "data" && inherited.get(key).is_none_or(|it| it.to_string() != *text)
        });
        pairs
    }

    pub(super) fn spell_family(&mut self) -> Result<()> {
        let mut spelled = Pairs::new();
        for Member { prefix, preset, .. } in
            self.relatives()?.iter().filter(|member| !member.prefix.is_empty())
        {
            spelled.extend(
                self.differences(preset).into_iter().map(|(key, value)| (format!("{prefix}{key}"), value)),
            );
        }
        if !spelled.is_empty() {
            self.family = spelled;
        }
        Ok(())
    }

    /// All the runs to show, each as a preset of its own. Empty if this one stands alone.
    pub fn members(&self) -> Result<Vec<Member>> {
        let mut members = self.relatives()?;
        if members.first().is_none_or(|member| member.prefix.is_empty()) {
            return Ok(members);
        }
        let twins = members.iter().filter(|member| member.preset.algorithm.id == self.algorithm.id);
        let mut varied: Vec<String> =
            twins.flat_map(|twin| self.differences(&twin.preset)).map(|pair| pair.0).collect();
        varied.sort_unstable();
        varied.dedup();
        members.insert(
            0,
            Member {
                prefix: "",
                label: String::new(),
                preset: Self { family: Pairs::new(), ..self.clone() },
            },
        );
        for Member { label, preset, .. } in &mut members {
            let twin = preset.algorithm.id == self.algorithm.id;
            let values = varied
                .iter()
                .filter(|_| twin)
                .filter_map(|key| Some(format!(", {key} = {}", preset.values.get(key)?)));
            *label = preset.algorithm.short_name().to_string() + &values.collect::<String>();
        }
        Ok(members)
    }
}
