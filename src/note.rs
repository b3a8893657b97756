//! Notes: remarks for the user that do not stop the run, each with optional fixes.

use crate::error::Fix;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Note {
    pub text: String,
    /// Whether the result may be misleading unless the user acts on the note.
    pub is_warning: bool,
    pub fixes: Vec<Fix>,
}

impl Note {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: false, fixes: Vec::new() }
    }

    pub(crate) fn warning(text: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(text) }
    }

    pub(crate) fn with_fix(mut self, label: impl Into<String>, changes: impl Into<String>) -> Self {
        self.fixes.push(Fix { label: label.into(), changes: changes.into() });
        self
    }
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.text)?;
        self.fixes.iter().try_for_each(|fix| write!(out, " {fix}"))
    }
}
