//! The summary as the page receives it: a sentence, and the offers that follow it.

use serde::Serialize;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub text: String,
    /// Whether the run ended badly.
    pub is_warning: bool,
    pub offers: Vec<Offer>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Offer {
    /// Changes some keys of the preset.
    Change { label: String, changes: String },
    /// Goes back to a step of this run.
    Seek { label: String, step: u64 },
}

impl Summary {
    pub(super) fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub(super) fn offer(&mut self, label: impl Into<String>, changes: impl Into<String>) {
        self.offers.push(Offer::Change { label: label.into(), changes: changes.into() });
    }
}
