//! Opens runs, from a preset or from a saved map.

use super::data::Data;
use super::job::Job;
use super::plain::typed;
use super::run::Run;
use crate::api;
use crate::error::Result;
use crate::preset::Preset;
use crate::saved::{self, Head, Purpose};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct SavedMap(api::SavedMap);

#[wasm_bindgen]
impl SavedMap {
    /// Takes parsed JSON. The caller takes the map's table out first, and makes a [`Data`] of it.
    #[wasm_bindgen(constructor)]
    pub fn new(json: JsValue) -> Result<Self> {
        typed::<Head>(json.clone()).unwrap_or_default().check()?;
        let file: saved::SavedMap =
            typed(json).ok_or_else(|| saved::unreadable("a field has the wrong type"))?;
        Ok(Self(file.into()))
    }

    pub fn preset(&self) -> Result<String> {
        Ok(self.0.file.preset()?.to_string())
    }

    /// The encoding that the map's table was decoded from.
    pub fn encoding(&self) -> String {
        self.0.file.encoding().into()
    }
}

#[wasm_bindgen]
impl Data {
    /// A job that gives a [`Run`]. The preset is taken as it is, because the page also gives the bundled tables.
    pub fn open(&self, preset: &str) -> Job {
        Job::converted(api::Run::open_parsed(Preset::parse(preset), self.0.clone()), |run| {
            Run::from(run).into()
        })
    }

    /// A job that gives a [`Run`] at the map's step.
    pub fn open_map(&self, map: &SavedMap, is_watched: bool) -> Job {
        let purpose = if is_watched { Purpose::Watching } else { Purpose::Results };
        Job::converted(api::Run::reopen_for(purpose, &map.0, self.0.clone()), |run| Run::from(run).into())
    }
}
