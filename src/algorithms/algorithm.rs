//! A method's entry in the catalog: its name, parameters, capabilities and constructor.

use crate::error::{Error, Result};
use crate::learner::{AnyLearner, Pending, Setup};
use crate::model::Model;
use crate::params::{Initial, Param, Values};
use serde::Serialize;

pub struct Algorithm {
    pub id: &'static str,
    pub name: &'static str,
    /// A short description for the list of methods.
    pub summary: &'static str,
    /// The keys of the two or three settings that matter most. The lab shows only these at first.
    pub essentials: &'static [&'static str],
    /// The word for one step, such as "sample" or "epoch".
    pub step_name: &'static str,
    pub params: &'static [&'static [Param]],
    /// Defaults that differ from those in `params`.
    pub defaults: &'static [(&'static str, Initial)],
    pub capabilities: Capabilities,
    pub start: fn(Setup) -> Pending<'static, Box<dyn AnyLearner>>,
}

/// What the rest of the program needs to know about a method before it has learned anything.
#[derive(Clone, Copy)]
pub struct Capabilities {
    pub output: Output,
    /// Whether the method can continue training from one of its own models. See [`Setup::continuation`].
    pub trains_on: bool,
    /// If the method's units cannot be dragged, the reason to show to the user.
    pub refuses_drags: Option<&'static str>,
    /// The method's magnification law for one-dimensional data, if theory gives one.
    pub magnification: Option<Law>,
    /// Estimates the bytes that the method needs for a number of points, not counting its model.
    pub working_memory: fn(usize) -> usize,
    /// Returns another method that runs as the first stage, if the values choose one. That method's
    /// parameters join the preset with [`STAGE_PREFIX`], except for those that this method declares as
    /// `shared`.
    pub stage: fn(&Values) -> Option<&'static Algorithm>,
    /// Refuses parameter values that cannot work with this number of distinct rows or units. A method declares
    /// its check only here. The pipeline calls it at the start, and [`Algorithm::check_edit`] during the run.
    pub check_nodes: fn(&Values, usize) -> Result<()>,
}

/// A magnification law: where the data has the density p, the units have a density proportional to
/// p^`exponent`.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Law {
    pub exponent: f64,
    /// The authors who derived the law.
    pub source: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Lattice,
    Prototypes,
    /// An embedding that computes a point's position from a formula, as PCA does.
    Projection,
    /// An embedding that gives positions to nodes, which are the rows or the units of a first stage.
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

    /// Returns whether the trained map is unusable without the rows that it learned from.
    pub fn needs_rows(&self, values: &Values) -> bool {
        self.output == Output::GraphEmbedding && !self.has_units(values)
    }
}

pub const STAGE_PREFIX: &str = "vq_";

/// Returns a method's values as its first stage reads them, with [`STAGE_PREFIX`] removed from the keys.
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
    /// Refuses the `values` that an edit would give to a run that has reached `model`.
    pub fn check_edit(&self, values: &Values, model: &Model) -> Result<()> {
        model.merged.as_ref().map_or(Ok(()), |merged| (self.capabilities.check_nodes)(values, merged.count()))
    }

    pub fn check_training_on(&self, model: &Model) -> Result<()> {
        let name = self.short_name();
        if !self.capabilities.trains_on {
            return Err(Error::at(
                "edits",
                format!("{name} computes its map with a solver, so its training cannot be continued."),
            ));
        }
        if self.capabilities.embeds() && model.placement.is_none() {
            return Err(Error::at(
                "edits",
                format!("The training of {name} can be continued only after it has an embedding."),
            ));
        }
        Ok(())
    }

    /// The abbreviation in the parentheses of the method's name, or the whole name if it has none.
    pub fn short_name(&self) -> &'static str {
        self.name.split_once('(').map_or(self.name, |(_, rest)| rest.trim_end_matches(')'))
    }
}
