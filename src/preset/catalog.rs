//! The methods, data sets and parameters as serializable data, for the page's controls, `topodrape list` and
//! the reference page.

use super::declared::{Declared, Section, Seed, listed};
use super::display::Display;
use super::goal::Goal;
use super::phase::keys::Phase;
use super::story::Story;
use crate::algorithms::{FAMILIES, Output};
use crate::data::catalog::DATA;
use crate::map::options::{Cut, Options};
use crate::params::{Initial, Kind, Value, Zero};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Parameter {
    pub key: String,
    pub label: &'static str,
    pub symbol: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// The default value, or `auto` if the default depends on the data or on other parameters. `auto_rule`
    /// then describes how it is computed.
    pub default: Value,
    pub auto_rule: Option<&'static str>,
    pub allowed: String,
    pub limits: (f64, f64),
    pub slider: (f64, f64),
    pub zero: Zero,
    pub live: bool,
    pub main: bool,
    pub label_suffices: bool,
    pub section: Section,
}

impl From<&Declared> for Parameter {
    fn from(Declared { key, param, default, section }: &Declared) -> Self {
        let (default, auto_rule) = match *default {
            Initial::Number(number) => (number.into(), None),
            Initial::Word(word) => (word.into(), None),
            Initial::Auto(rule, _) => ("auto".into(), Some(rule)),
        };
        Self {
            key: key.clone(),
            label: param.label,
            symbol: param.symbol,
            help: param.help,
            kind: param.kind,
            default,
            auto_rule,
            allowed: param.allowed(),
            limits: param.limits,
            slider: param.slider.unwrap_or(param.limits),
            zero: param.zero,
            live: param.live,
            main: param.main,
            label_suffices: param.label_suffices,
            section: *section,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub id: &'static str,
    pub name: &'static str,
    pub group: &'static str,
    pub summary: &'static str,
    /// What a method learns: `lattice`, `prototypes` or `embedding`. A data set has none.
    pub learns: Option<&'static str>,
    pub parameters: Vec<Parameter>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    pub algorithms: Vec<Entry>,
    pub data: Vec<Entry>,
    /// The keys that do not belong to a particular method or data set.
    pub general: Vec<Parameter>,
}

pub fn catalog() -> Catalog {
    let describe = |tables, defaults, section| {
        listed(tables, defaults, section).iter().map(Parameter::from).collect::<Vec<_>>()
    };
    let algorithms = FAMILIES.iter().flat_map(|&(group, algorithms)| {
        algorithms.iter().map(move |it| {
            let parameters = describe(it.params, it.defaults, Section::Method);
            let learns = match it.capabilities.output {
                Output::Lattice => "lattice",
                Output::Prototypes => "prototypes",
                Output::Projection | Output::GraphEmbedding => "embedding",
            };
            Entry { id: it.id, name: it.name, group, summary: it.summary, learns: Some(learns), parameters }
        })
    });
    let data = DATA.iter().map(|it| {
        let parameters = describe(it.params, it.defaults, Section::Data);
        Entry { id: it.id, name: it.name, group: it.group, summary: it.summary, learns: None, parameters }
    });
    let general = [
        describe(&[Seed::TABLE], &[], Section::Data),
        describe(&[Options::TABLE, Cut::TABLE], &[], Section::Analysis),
        describe(&[Display::TABLE, Story::TABLE, Goal::TABLE, Phase::TABLE], &[], Section::Display),
    ];
    Catalog {
        algorithms: algorithms.collect(),
        data: data.collect(),
        general: general.into_iter().flatten().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The methods sentence would otherwise report a learning rate of 0.
    #[test]
    fn a_setting_whose_help_gives_zero_a_meaning_declares_that_meaning() {
        let Catalog { algorithms, general, .. } = catalog();
        let parameters = algorithms.iter().flat_map(|entry| &entry.parameters).chain(&general);
        for parameter in parameters.filter(|it| it.section != Section::Display) {
            let is_special = ["0 uses", "With 0,", "0 runs to"].iter().any(|it| parameter.help.contains(it));
            assert_eq!(parameter.zero != Zero::Literal, is_special, "{}", parameter.key);
        }
    }
}
