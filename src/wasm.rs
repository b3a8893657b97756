//! The binding. Only plain data crosses it, and whatever may take long is a [`Job`].

use crate::data::catalog::read_options;
use crate::data::table::{self, Table};
use crate::error::{Error, Result};
use crate::numeric::task::Task;
use crate::run::edit::Change;
use crate::run::preset::Preset;
use crate::run::saved::SavedMap;
use crate::run::show::{answer::answer, scene::scene};
use crate::run::{self, export, table1};
use crate::starter::beyond_starter;
use serde::Serialize;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

fn plain(value: &impl Serialize) -> JsValue {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true).serialize_maps_as_objects(true);
    value.serialize(&serializer).unwrap_throw()
}

/// Thrown as an `Error` that also has the `key` and `fixes`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        js_sys::Object::assign(&js_sys::Error::new(&error.message), plain(&error).unchecked_ref()).into()
    }
}

#[wasm_bindgen]
pub struct Job(Task<Result<JsValue>>);

#[wasm_bindgen]
impl Job {
    /// Does a slice of the work. Gives `undefined` until it has the result.
    pub fn resume(&mut self) -> Result<JsValue> {
        self.0.resume().unwrap_or(Ok(JsValue::UNDEFINED))
    }

    pub fn busy(&self) -> JsValue {
        plain(&self.0.busy)
    }
}

fn job(work: impl Future<Output = Result<JsValue>> + 'static) -> Job {
    Job(Task::new(work))
}

#[wasm_bindgen]
pub fn catalog() -> JsValue {
    plain(&run::catalog::catalog())
}

#[wasm_bindgen]
pub fn fresh_seed() -> u32 {
    getrandom::u32().unwrap_throw() % 100_000
}

/// The id of a preset's data, once the preset is checked.
#[wasm_bindgen]
pub fn data_of(preset: &str) -> Result<String> {
    Ok(Preset::parse(preset)?.data.id.into())
}

/// A preset that has not been opened, with some keys changed.
#[wasm_bindgen]
pub fn changed(preset: &str, changes: &str) -> Result<String> {
    Ok(Preset::parse(preset)?.changed(changes)?.to_string())
}

#[wasm_bindgen]
pub fn on_own_table(preset: &str) -> Result<String> {
    Ok(Preset::parse_for_own_table(preset)?.to_string())
}

#[wasm_bindgen]
pub fn identify(name: &str, head: &[u8], size: f64) -> Result<JsValue> {
    Ok(plain(&table::identify(name, head, size as u64)?))
}

fn saved_map(map: JsValue) -> Result<SavedMap> {
    serde_wasm_bindgen::from_value(map).map_err(|_| SavedMap::unreadable("a field has the wrong type"))
}

/// Checks parsed JSON as a saved map, and gives its preset.
#[wasm_bindgen]
pub fn saved_preset(map: JsValue) -> Result<String> {
    Ok(saved_map(map)?.preset()?.to_string())
}

#[wasm_bindgen]
pub fn table1_rows() -> JsValue {
    plain(&table1::rows())
}

#[wasm_bindgen]
pub fn table1_score(row: usize, seed: u32) -> Job {
    job(beyond_starter(async move { Ok(plain(&table1::score(row, seed.into()).await?)) }))
}

#[wasm_bindgen]
pub struct Source(Rc<run::source::Source>);

#[wasm_bindgen]
impl Source {
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<String>) -> Self {
        Self(Rc::new(run::source::Source::new(text)))
    }

    /// A job that gives a [`Run`].
    pub fn open(&self, preset: String) -> Job {
        let source = self.0.clone();
        job(
            async move { Ok(Run { run: run::Run::open(Preset::parse(&preset)?, &source).await?, source }.into()) },
        )
    }

    /// A job that gives the table as the preset's options read it, and why it cannot be trained on, if so.
    pub fn preview(&self, preset: String) -> Job {
        let source = self.0.clone();
        job(beyond_starter(async move {
            let options = read_options(&Preset::parse(&preset)?.values);
            let table = Table::read(source.text.as_deref().unwrap_or_default(), &options).await?;
            let mut preview = table.preview();
            let problem = table.features().await.map(|features| preview.notes = features.notes).err();
            Ok(plain(&(preview, problem)))
        }))
    }
}

#[wasm_bindgen]
pub struct Run {
    run: run::Run,
    source: Rc<run::source::Source>,
}

#[wasm_bindgen]
impl Run {
    pub fn watch(&mut self) {
        self.run.watch();
    }

    /// Does a slice of work toward step `target`, and says whether it is there, or at the end.
    pub fn advance(&mut self, target: f64) -> bool {
        self.run.advance(target as u64)
    }

    pub fn step(&self) -> f64 {
        self.run.step as f64
    }

    pub fn finished(&self) -> bool {
        self.run.finished()
    }

    /// Throws what stopped the run early, if anything did.
    pub fn check(&self) -> Result<()> {
        self.run.failure.clone().map_or(Ok(()), Err)
    }

    pub fn frame(&mut self) -> JsValue {
        plain(&self.run.frame())
    }

    pub fn describe(&self) -> Result<JsValue> {
        Ok(plain(&self.run.describe()?))
    }

    pub fn scene(&mut self) -> Job {
        let (data, start) = (self.run.data.clone(), self.run.model());
        job(async move { Ok(plain(&scene(&data, &start).await)) })
    }

    pub fn ask(&mut self, kind: String, index: usize) -> Job {
        let snapshot = self.run.snapshot();
        job(async move { Ok(plain(&answer(snapshot, kind, index).await)) })
    }

    pub fn outcome(&mut self) -> Job {
        let outcome = self.run.outcome_task();
        job(async move { Ok(plain(&outcome.await)) })
    }

    /// Gives a preset if the changes need a new run.
    pub fn change(&mut self, changes: &str) -> Result<Option<String>> {
        Ok(self.run.change(changes)?.map(|preset| preset.to_string()))
    }

    /// This run's preset with some keys set, and all else kept.
    pub fn preset_with(&self, changes: &str) -> Result<String> {
        Ok(self.run.preset.with(changes)?.to_string())
    }

    pub fn drag(&mut self, unit: usize, x: f64, y: f64) -> Result<()> {
        self.run.edit(Change::Drag { unit, to: [x, y].map(coordinate) })
    }

    pub fn point_at(&mut self, x: f64, y: f64) -> Result<()> {
        self.run.edit(Change::Pointer([x, y].map(coordinate)))
    }

    /// The cells of the table rows behind some points, after a row of column names.
    pub fn rows(&self, points: &[u32]) -> JsValue {
        plain(&self.run.cells_of(points.iter().map(|&point| point as usize)))
    }

    pub fn rows_csv(&mut self) -> Job {
        let csv = export::rows(self.run.snapshot(), self.run.table.clone());
        job(async move { Ok(csv.await.into()) })
    }

    pub fn place(&mut self, text: String) -> Job {
        let placed = export::place(self.run.snapshot(), text);
        job(beyond_starter(async move { Ok(plain(&placed.await?)) }))
    }

    pub fn codebook_csv(&mut self) -> Result<String> {
        self.run.codebook_csv()
    }

    pub fn codebook_cod(&mut self) -> Result<String> {
        self.run.codebook_cod()
    }

    pub fn save(&mut self) -> JsValue {
        plain(&self.run.save(&self.source))
    }

    pub fn confirm(&mut self, map: JsValue) -> Result<()> {
        self.run.confirm(&saved_map(map)?)
    }
}

/// Short enough for a link, and within what one accepts.
fn coordinate(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { (value.clamp(-1000.0, 1000.0) * 1000.0).round() / 1000.0 + 0.0 }
}
