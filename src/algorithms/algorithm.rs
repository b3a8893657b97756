//! What a method declares about itself.

use crate::error::{Error, Result};
use crate::learner::{AnyLearner, Pending, Setup};
use crate::model::Model;
use crate::params::{Initial, Param, Values};
use serde::Serialize;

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
    pub capabilities: Capabilities,
    pub start: fn(Setup) -> Pending<'static, Box<dyn AnyLearner>>,
}

/// What must be known of a method before it has learned anything.
#[derive(Clone, Copy)]
pub struct Capabilities {
    pub output: Output,
    /// It can start from a model of its own: see [`Setup::continuation`].
    pub trains_on: bool,
    /// Why its units cannot be dragged, if they cannot.
    pub refuses_drags: Option<&'static str>,
    /// How its units crowd on a line, where theory says.
    pub magnification: Option<Law>,
    /// Roughly the bytes that it holds for this many points, besides its model.
    pub working_memory: fn(usize) -> usize,
    /// Another method that runs as its first stage, chosen by the given values. The parameters of that
    /// method join the preset with [`STAGE_PREFIX`], except those that this one declares as `shared`.
    pub stage: fn(&Values) -> Option<&'static Algorithm>,
    /// Refuses live values that cannot work on so many distinct rows or units.
    pub check_nodes: fn(&Values, usize) -> Result<()>,
}

/// Where the data has the density p, the units have the density p^`exponent`.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Law {
    pub exponent: f64,
    /// Who derived it.
    pub source: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Lattice,
    Prototypes,
    /// An embedding that is a formula of the point.
    Projection,
    /// An embedding of nodes: the rows, or the units of a first stage.
    GraphEmbedding,
}

impl Capabilities {
    pub const LATTICE: Self = Self {
        output: Output::Lattice,
        trains_on: true,
        refuses_drags: None,
        magnification: None,
        working_memory: |_| 0,
        stage: |_| None,
        check_nodes: |_, _| Ok(()),
    };
    pub const QUANTIZER: Self = Self { output: Output::Prototypes, ..Self::LATTICE };

    pub const fn magnifying(self, exponent: f64, source: &'static str) -> Self {
        Self { magnification: Some(Law { exponent, source }), ..self }
    }

    pub fn embeds(&self) -> bool {
        matches!(self.output, Output::Projection | Output::GraphEmbedding)
    }

    pub fn has_units(&self, values: &Values) -> bool {
        !self.embeds() || (self.stage)(values).is_some()
    }

    /// Whether the map is nothing without the rows that it learned from.
    pub fn needs_rows(&self, values: &Values) -> bool {
        self.output == Output::GraphEmbedding && !self.has_units(values)
    }
}

pub const STAGE_PREFIX: &str = "vq_";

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
    pub fn check_training_on(&self, model: &Model) -> Result<()> {
        let name = self.short_name();
        if !self.capabilities.trains_on {
            return Err(Error::at(
                "edits",
                format!("{name} solves for its map, so it cannot be trained on."),
            ));
        }
        if self.capabilities.embeds() && model.placement.is_none() {
            return Err(Error::at(
                "edits",
                format!("{name} can be trained on only once it has an embedding."),
            ));
        }
        Ok(())
    }

    /// The abbreviation in its name's parentheses, or else its name.
    pub fn short_name(&self) -> &'static str {
        self.name.split_once('(').map_or(self.name, |(_, rest)| rest.trim_end_matches(')'))
    }
}
