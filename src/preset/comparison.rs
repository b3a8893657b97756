//! Comparisons and sweeps: several runs that one preset shows side by side. `b.rho=0.2` adds a run that
//! differs from the first in ρ, and the prefixes `c.` to `f.` add more. `sweep=rho:0.2,0.4,0.8` gives one run
//! per value, and `s2.KEY` sets a key of the second of those runs.

use super::declared::{Declared, Section};
use super::single::Preset;
use super::text::{COMPARED_PREFIXES, Pairs, SWEPT_PREFIXES, is_comparison_key, lookup, under};
use crate::algorithms;
use crate::error::{Error, Result, quoted, with_commas};
use crate::params::{Kind, Param, Values};

/// One of the runs that a preset shows together.
pub struct ShownRun {
    /// The prefix of this run's keys, such as `b.` or `s1.`. It is empty for the first run of a comparison.
    pub prefix: &'static str,
    /// A label that says how this run differs from the others.
    pub label: String,
    pub preset: Preset,
}

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub key: &'a str,
    /// The values to sweep over, separated by commas.
    pub values: &'a str,
}

impl Preset {
    pub fn sweep(&self) -> Option<Sweep<'_>> {
        let text = lookup(&self.comparison, "sweep")?;
        let (key, values) = text.split_once(':').unwrap_or((text, ""));
        Some(Sweep { key, values })
    }

    /// The prefix for one more compared run, if there is room for one.
    pub fn free_prefix(&self) -> Option<&'static str> {
        let is_free = |prefix: &&str| under(&self.comparison, prefix).is_empty();
        // A new run goes last if it can, so that the other runs keep their places.
        let after_the_last = COMPARED_PREFIXES.into_iter().rev().take_while(is_free).last();
        after_the_last.or_else(|| COMPARED_PREFIXES.into_iter().find(is_free))
    }

    /// The values that a compared run of the method `id` inherits from this run.
    fn inheritance(&self, id: &str) -> Values {
        // Embeddings never share their length, because each needs a very different number of steps.
        let counts_alike = !self.algorithm.capabilities.embeds()
            && algorithms::all().any(|it| it.id == id && it.step_name == self.algorithm.step_name);
        let shares_steps = counts_alike && self.versions.own().shares_steps;
        // A start among the data means nothing to an embedding, which starts in a plane of its own.
        let embeds = algorithms::all().any(|it| it.id == id && it.capabilities.embeds());
        let shares_start = embeds == self.algorithm.capabilities.embeds() && self.versions.own().shares_start;
        let is_inherited = |it: &Declared| match it.section {
            _ if it.param.lists_keys => false,
            _ if id == self.algorithm.id || it.param.shared => true,
            Section::Method if it.is_start() => shares_start,
            Section::Method => it.param.counts_steps && shares_steps,
            Section::Stage => false,
            Section::Data | Section::Analysis | Section::Display => true,
        };
        let mut inherited = Values::default();
        for it in self.declared().iter().filter(|it| is_inherited(it) && it.applies(&self.values)) {
            if let Some(value) = self.values.get(&it.key) {
                inherited.set(&it.key, value.clone());
            }
        }
        inherited
    }

    /// Builds the run that differs from this run by `pairs`. A key with an empty value is not inherited, and
    /// gets its default.
    fn variant(&self, mut pairs: Pairs) -> Result<Self> {
        if let Some((key, _)) = pairs.iter().find(|(key, _)| key == "data" || is_comparison_key(key)) {
            let message = format!("{} cannot differ between runs that are shown together.", quoted(key));
            return Err(Error::at(key, message));
        }
        let id = lookup(&pairs, "algorithm").unwrap_or(self.algorithm.id).to_string();
        pairs.push(("v".into(), self.versions.own().id.into()));
        pairs.push(("algorithm".into(), id.clone()));
        pairs.push(("data".into(), self.data.id.into()));
        let mut inherited = Values::default();
        for (key, value) in self.inheritance(&id).iter().filter(|(key, _)| lookup(&pairs, key) != Some("")) {
            inherited.set(key, value.clone());
        }
        pairs.retain(|(_, value)| !value.is_empty());
        let preset = Self::single(&pairs, &inherited)?;
        Ok(match self.facts {
            Some(facts) => preset.completed_alone(facts),
            None => preset,
        })
    }

    /// The compared runs, or the runs of the sweep.
    pub(super) fn other_runs(&self) -> Result<Vec<ShownRun>> {
        let runs = match self.sweep() {
            Some(sweep) => self.swept_runs(sweep)?,
            None => self.compared_runs()?,
        };
        let has_a_run = |key: &str| key == "sweep" || runs.iter().any(|run| key.starts_with(run.prefix));
        match self.comparison.iter().find(|(key, _)| !has_a_run(key)) {
            Some((key, _)) => Err(Error::at(
                key,
                format!("{} refers to a run of a sweep, but the preset has no such run.", quoted(key)),
            )),
            None => Ok(runs),
        }
    }

    fn swept_runs(&self, Sweep { key, values }: Sweep) -> Result<Vec<ShownRun>> {
        let most = SWEPT_PREFIXES.len();
        let is_known = self.declared().iter().any(|it| it.key == key && it.section.trains());
        let compares = COMPARED_PREFIXES.iter().any(|prefix| !under(&self.comparison, prefix).is_empty());
        if !is_known || compares || !(2..=most).contains(&values.split(',').count()) {
            let text = quoted(lookup(&self.comparison, "sweep").unwrap_or_default());
            let form =
                format!("a parameter and 2 to {most} values, as in sweep=seed:1,2,3, and no compared runs");
            return Err(Error::at("sweep", format!("sweep cannot be {text}. Use {form}.")));
        }
        let mut runs = Vec::new();
        for (prefix, value) in SWEPT_PREFIXES.into_iter().zip(values.split(',')) {
            let mut pairs = under(&self.comparison, prefix);
            pairs.retain(|(held, _)| held != key);
            pairs.push((key.into(), value.into()));
            let preset = self.variant(pairs)?;
            runs.push(ShownRun { prefix, label: swept_label(&preset, key, value), preset });
        }
        Ok(runs)
    }

    fn compared_runs(&self) -> Result<Vec<ShownRun>> {
        let mut runs = Vec::new();
        for prefix in COMPARED_PREFIXES {
            let pairs = under(&self.comparison, prefix);
            if !pairs.is_empty() {
                let blame = |error: Error| {
                    Error::new(format!("In run {}: {}", prefix[..1].to_uppercase(), error.message))
                };
                runs.push(ShownRun {
                    prefix,
                    label: String::new(),
                    preset: self.variant(pairs).map_err(blame)?,
                });
            }
        }
        Ok(runs)
    }

    /// The pairs that `other` must spell out, because it does not inherit those values from this run.
    fn differences(&self, other: &Self) -> Pairs {
        let inherited = self.inheritance(other.algorithm.id);
        let mut pairs = other.pairs();
        pairs.retain(|(key, text)| {
            key != "v" && key != "data" && inherited.get(key).is_none_or(|it| it.to_string() != *text)
        });
        pairs
    }

    /// Spells out the keys of the comparison, so that they give the same `runs` even if defaults change
    /// later.
    pub(super) fn spelled_comparison(&self, sweep: Option<Sweep>, runs: &[ShownRun]) -> Pairs {
        let mut pairs = Pairs::new();
        if let Some(Sweep { key, values }) = sweep {
            pairs.push(("sweep".into(), format!("{key}:{values}")));
        }
        for ShownRun { prefix, preset, .. } in runs {
            for (key, value) in self.differences(preset) {
                let is_implied = sweep.is_some_and(|sweep| {
                    key == sweep.key || (key == "algorithm" && value == self.algorithm.id)
                });
                if !is_implied {
                    pairs.push((format!("{prefix}{key}"), value));
                }
            }
        }
        pairs
    }

    pub fn is_comparison(&self) -> bool {
        !self.comparison.is_empty()
    }

    /// Returns every run to show, each as a separate preset. The list is empty if there is no comparison or
    /// sweep.
    pub fn shown_runs(&self) -> Result<Vec<ShownRun>> {
        let mut runs = self.other_runs()?;
        if runs.is_empty() || self.sweep().is_some() {
            return Ok(runs);
        }
        let has_own_method = |preset: &Self| preset.algorithm.id == self.algorithm.id;
        let mut varied = Vec::new();
        for run in runs.iter().filter(|run| has_own_method(&run.preset)) {
            varied.extend(self.differences(&run.preset).into_iter().map(|(key, _)| key));
        }
        varied.sort_unstable();
        varied.dedup();
        runs.insert(0, ShownRun { prefix: "", label: String::new(), preset: self.alone() });
        for ShownRun { label, preset, .. } in &mut runs {
            *label = preset.algorithm.short_name().into();
            for key in varied.iter().filter(|_| has_own_method(preset)) {
                if let Some(value) = preset.values.get(key) {
                    *label += &format!(", {key} = {value}");
                }
            }
        }
        Ok(runs)
    }
}

/// Labels a run of a sweep. A value of `until` is written as a time, such as "t = 1,000", and a choice is
/// written with its display name.
fn swept_label(preset: &Preset, key: &str, value: &str) -> String {
    let param = preset.declared().iter().find(|it| it.key == key).map_or(&Param::BLANK, |it| it.param);
    match (param.kind, value.parse()) {
        (_, Ok(0)) if key == "until" => "the end".into(),
        (_, Ok(step)) if key == "until" => format!("t = {}", with_commas(step)),
        (Kind::Choice(choices), _) => {
            choices.iter().find(|it| it.id == value).map_or(value, |it| it.label).into()
        }
        _ => format!("{key} = {value}"),
    }
}
