//! A map in the form in which it is stored.

use super::data::Data;
use crate::saved::{self, Saving};
use crate::table::TableFile;
use std::rc::Rc;

/// A [`Map`](crate::Map) that can be written to a file, and opened again by [`Run::reopen`](crate::Run::reopen).
/// The page and the command line use the same files, which docs/saved-maps.md describes.
pub struct SavedMap {
    pub(crate) file: Rc<saved::SavedMap>,
    notes: Vec<String>,
}

impl SavedMap {
    /// Reads the text of a saved map from this or any earlier release.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_json(text: &str) -> crate::error::Result<Self> {
        saved::SavedMap::from_json(text).map(Self::from)
    }

    /// The text to store.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.file).expect("a saved map has only text keys")
    }

    /// What the user should know before sharing a map that was just saved.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The table that the map holds, or else the data that its preset names.
    pub(crate) fn data(&self) -> Data {
        let Some(text) = &self.file.table else { return Data::of_preset() };
        Data::from_file(TableFile::of_text(text.clone(), self.file.encoding().into()))
    }
}

impl From<saved::SavedMap> for SavedMap {
    fn from(file: saved::SavedMap) -> Self {
        Self { file: Rc::new(file), notes: Vec::new() }
    }
}

impl From<Saving> for SavedMap {
    fn from(Saving { map, notes }: Saving) -> Self {
        Self { file: Rc::new(map), notes }
    }
}
