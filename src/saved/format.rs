//! The fields of a saved map. A map of version 1 has only the fields up to `table`.

use super::checks::unreadable;
use super::data::SavedData;
use super::model::SavedModel;
use crate::error::{Error, Result};
use crate::map::merge_tree::MergeTree;
use crate::map::usual::Usual;
use crate::model::Measure;
use crate::preset::Preset;
use crate::run::curves::Curves;
use crate::table::{Reading, USUAL_ENCODING};
use serde::{Deserialize, Serialize};

pub const FORMAT: &str = "topodrape-map";
pub const VERSION: u64 = 2;

/// The fields that identify a saved map of any version.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Head {
    format: String,
    version: u64,
}

impl Head {
    pub fn check(&self) -> Result<()> {
        let version = self.version;
        if self.format != FORMAT {
            return Err(Error::new(
                "This JSON is not a saved map. If it is a table, save it as CSV or xlsx.",
            ));
        }
        if !(1..=VERSION).contains(&version) {
            return Err(Error::new(format!(
                "This map has version {version}, and this release reads versions 1 to {VERSION}."
            )));
        }
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedMap {
    pub format: String,
    pub version: u64,
    /// The preset of the run that made the map.
    pub preset: String,
    pub step: u64,
    pub features: Vec<String>,
    /// The centers in the data's own units, row by row over the lattice.
    pub centers: Vec<Vec<f64>>,
    /// The text of the user's table.
    pub table: Option<String>,
    /// The step at which the run expects to finish.
    pub end: u64,
    pub data: Option<SavedData>,
    pub model: Option<SavedModel>,
    pub analyses: SavedAnalyses,
    pub curves: Curves,
}

/// The results that cannot be computed without the rows.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedAnalyses {
    /// The measures are stored only in a map without its table.
    pub measures: Vec<Measure>,
    /// The radius and the weight of each unit's kernel in the density.
    pub kernels: Option<Vec<(f64, f64)>>,
    /// The commonest class among each unit's rows.
    pub unit_classes: Option<Vec<Option<usize>>>,
    /// In a map without units, the mean of each class.
    pub class_means: Option<Vec<Option<Vec<f64>>>>,
    /// How the units join into groups.
    pub merge_tree: Option<MergeTree>,
    /// What new rows are judged against. Maps from releases before 0.3.0 lack this.
    pub usual: Option<Usual>,
}

impl SavedMap {
    pub fn preset(&self) -> Result<Preset> {
        if self.preset.is_empty() {
            return Err(unreadable("it lacks its preset"));
        }
        Preset::parse(&self.preset)
    }

    /// The encoding that the map's table was decoded from.
    pub fn encoding(&self) -> &str {
        self.reading().map_or(USUAL_ENCODING, |reading| &reading.encoding)
    }

    /// Only a map that was saved without its table stores its measures.
    pub fn left_out_its_table(&self) -> bool {
        !self.analyses.measures.is_empty()
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.data.as_ref()?.reading.as_ref()
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_json(text: &str) -> Result<Self> {
        serde_json::from_str::<Head>(text).map_err(unreadable)?.check()?;
        serde_json::from_str(text).map_err(unreadable)
    }
}
