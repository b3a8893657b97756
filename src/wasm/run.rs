use super::job::{Job, job};
use super::plain::{plain, typed};
use crate::data::table::{ReadOptions, TableFile};
use crate::error::{Error, Result};
use crate::export::{codebook, outcome::outcome, place::place, rows};
use crate::preset::edit::Change;
use crate::protocol::{answer::answer, description::describe, frame::frame, scene::scene};
use crate::run::{self, source::Source};
use crate::saved;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Run {
    run: run::Run,
    source: Rc<Source>,
}

impl Run {
    pub fn new(run: run::Run, source: Rc<Source>) -> Self {
        Self { run, source }
    }
}

#[wasm_bindgen]
impl Run {
    /// Begins to keep a timeline, in its share of the memory for that many `runs`.
    pub fn watch(&mut self, runs: usize) {
        self.run.watch(runs);
    }

    /// Throws if the runs of its comparison or sweep are too large to show together.
    pub fn check_memory(&self) -> Result<()> {
        run::memory::check_group(&self.run.preset, &self.run.data)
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
        plain(&frame(&mut self.run))
    }

    pub fn describe(&self) -> Result<JsValue> {
        Ok(plain(&describe(&self.run)?))
    }

    pub fn scene(&mut self) -> Job {
        let map = self.run.map();
        job(async move { Ok(plain(&scene(&map).await)) })
    }

    pub fn ask(&mut self, question: JsValue) -> Result<Job> {
        let question =
            typed(question).ok_or_else(|| Error::new("That is no question that a map can answer."))?;
        let map = self.run.map();
        Ok(job(async move { Ok(plain(&answer(&map, question).await)) }))
    }

    pub fn outcome(&mut self) -> Job {
        let preset = self.run.preset.to_string();
        let map = self.run.map();
        job(async move { Ok(plain(&outcome(preset, &map).await)) })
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

    pub fn train_on(&mut self, steps: f64) -> Result<()> {
        self.run.edit(Change::more(steps as u64)?)
    }

    /// The cells of the table rows behind some points, after a row of column names.
    pub fn rows(&self, points: &[u32]) -> JsValue {
        plain(&rows::cells_of(&self.run.data, points.iter().map(|&point| point as usize)))
    }

    pub fn rows_csv(&mut self) -> Job {
        let map = self.run.map();
        job(async move { Ok(rows::rows_csv(&map).await?.into()) })
    }

    pub fn codebook_csv(&mut self) -> Result<String> {
        codebook::codebook_csv(&self.run.map())
    }

    pub fn codebook_cod(&mut self) -> Result<String> {
        codebook::codebook_cod(&self.run.map())
    }

    /// What to decode new rows from, unless the user says otherwise.
    pub fn text_encoding(&self) -> String {
        self.run.data.text_encoding().into()
    }

    /// A job that gives the CSV, the notes and, if asked, a record for each row. `answers` are pairs such
    /// as `decimal=comma`.
    pub fn place(&mut self, text: String, encoding: String, answers: Vec<String>, with_records: bool) -> Job {
        let map = self.run.map();
        job(async move {
            let mut options = ReadOptions::default();
            for answer in &answers {
                let (key, word) = answer.split_once('=').unwrap_or((answer, ""));
                options.answer(key, word)?;
            }
            let placed = place(&map, &TableFile { text, encoding }, &options).await?;
            let records = if with_records { placed.records() } else { Vec::new() };
            Ok(plain(&(placed.csv().await, &placed.notes, records)))
        })
    }

    /// A job that gives the map, ready for `JSON.stringify`, and the notes on it.
    pub fn save(&mut self, with_table: bool) -> Job {
        let saving = saved::save(&mut self.run, &self.source, with_table);
        job(async move {
            let saved::Saving { map, notes } = saving.await?;
            Ok(plain(&(map, notes)))
        })
    }
}

/// Short enough for a link, and within what one accepts.
fn coordinate(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { (value.clamp(-1000.0, 1000.0) * 1000.0).round() / 1000.0 + 0.0 }
}
