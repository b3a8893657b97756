//! The ways to a run: from a preset or from a saved map, with the table that either needs.

use super::job::{Job, job};
use super::plain::{plain, typed};
use super::run::Run;
use crate::error::Result;
use crate::preset::Preset;
use crate::run::{self, source};
use crate::saved::{self, Head, Purpose};
use crate::table::{ReadOptions, Table, TableFile};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct SavedMap(Rc<saved::SavedMap>);

#[wasm_bindgen]
impl SavedMap {
    /// From parsed JSON. Its table is left to the caller, who makes a [`Source`] of it.
    #[wasm_bindgen(constructor)]
    pub fn new(json: JsValue) -> Result<Self> {
        typed::<Head>(json.clone()).unwrap_or_default().check()?;
        let map = typed(json).ok_or_else(|| saved::unreadable("a field has the wrong type"))?;
        Ok(Self(Rc::new(map)))
    }

    pub fn preset(&self) -> Result<String> {
        Ok(self.0.preset()?.to_string())
    }

    /// What its table was decoded from.
    pub fn encoding(&self) -> String {
        self.0.encoding().into()
    }
}

#[wasm_bindgen]
pub struct Source(Rc<source::Source>);

#[wasm_bindgen]
impl Source {
    /// `encoding` is what the `text` was decoded from.
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<String>, encoding: String) -> Self {
        Self(Rc::new(source::Source::new(text.map(|text| TableFile { text, encoding }))))
    }

    /// A job that gives a [`Run`].
    pub fn open(&self, preset: String) -> Job {
        let source = self.0.clone();
        job(async move {
            let run = run::Run::open(Preset::parse(&preset)?, &source).await?;
            Ok(Run::new(run, source).into())
        })
    }

    /// A job that gives a [`Run`] at the map's step.
    pub fn open_map(&self, map: &SavedMap, is_watched: bool) -> Job {
        let source = self.0.clone();
        let map = map.0.clone();
        let purpose = if is_watched { Purpose::Watching } else { Purpose::Results };
        job(async move {
            let run = saved::open(&map, &source, purpose).await?;
            Ok(Run::new(run, source).into())
        })
    }

    /// A job that gives the table as the preset's options read it, and why it cannot be trained on, if so.
    pub fn preview(&self, preset: String) -> Job {
        let source = self.0.clone();
        job(async move {
            let options = ReadOptions::among(&Preset::parse(&preset)?.values);
            let table = Table::read(source.file.as_ref().map_or("", |file| &file.text), &options).await?;
            let mut preview = table.preview();
            let mut problem = None;
            match table.features().await {
                Ok(features) => preview.notes = features.notes,
                Err(error) => problem = Some(error),
            }
            Ok(plain(&(preview, problem)))
        })
    }
}
