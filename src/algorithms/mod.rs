//! The catalog of methods. Each family lists its own.

mod batch;
mod embed;
mod kernel;
mod online;
mod quantize;
mod som;

use crate::learner::{AnyLearner, Pending, Setup};
use crate::params::{Initial, Param, Values};

pub struct Algorithm {
    pub id: &'static str,
    pub name: &'static str,
    /// One sentence.
    pub summary: &'static str,
    /// What one step is, such as "sample" or "epoch".
    pub step_name: &'static str,
    pub params: &'static [&'static [Param]],
    /// Defaults that differ from those in `params`.
    pub defaults: &'static [(&'static str, Initial)],
    /// Another method that runs as its first stage, chosen by the given values. The parameters of that
    /// method join the preset with [`STAGE_PREFIX`], except those that this one declares as `shared`.
    pub stage: fn(&Values) -> Option<&'static Algorithm>,
    pub start: fn(Setup) -> Pending<'static, Box<dyn AnyLearner>>,
}

pub const STAGE_PREFIX: &str = "vq_";

pub const FAMILIES: &[(&str, &[Algorithm])] = &[
    ("Kernel maps", kernel::ALGORITHMS),
    ("Self-organizing maps", som::ALGORITHMS),
    ("Quantizers", quantize::ALGORITHMS),
    ("Embeddings", embed::ALGORITHMS),
];

pub fn all() -> impl Iterator<Item = &'static Algorithm> {
    FAMILIES.iter().flat_map(|(_, algorithms)| *algorithms)
}

/// A method's values as its first stage reads them: without the prefix.
pub fn stage_values(values: &Values) -> Values {
    let mut plain = values.clone();
    for (key, value) in values.iter() {
        if let Some(key) = key.strip_prefix(STAGE_PREFIX) {
            plain.set(key, value.clone());
        }
    }
    plain
}

impl Algorithm {
    /// The abbreviation in its name's parentheses, or else its name.
    pub fn short_name(&self) -> &'static str {
        self.name.split_once('(').map_or(self.name, |(_, rest)| rest.trim_end_matches(')'))
    }
}
