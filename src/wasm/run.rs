use super::job::{Job, job};
use super::plain::{plain, typed};
use crate::error::{Error, Result};
use crate::export::csv::{Csv, Dialect};
use crate::export::report::{Subject, report};
use crate::export::rows::{self, Gaps};
use crate::export::som_pak::{self, Units};
use crate::export::{codebook::codebook_csv, outcome::outcome, place::place};
use crate::preset::edit::Change;
use crate::protocol::{answer::answer, description::describe, frame::frame, scene::scene};
use crate::run::{self, agreement::agreement, source::Source};
use crate::saved;
use crate::table::{ReadOptions, TableFile};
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
        let values = self.run.values();
        Ok(job(async move { Ok(plain(&answer(&map, &values, question).await)) }))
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

    pub fn place_sample(&mut self, x: f64, y: f64) -> Result<()> {
        self.run.edit(Change::Sample([x, y].map(coordinate)))
    }

    /// A job that tries the exercise's goal with one seed.
    pub fn attempt(&self, seed: u32) -> Job {
        let preset = self.run.preset.clone();
        let source = self.source.clone();
        job(async move { Ok(plain(&run::exercise::attempt(&preset, &source, seed.into()).await?)) })
    }

    pub fn train_on(&mut self, steps: f64) -> Result<()> {
        self.run.edit(Change::more(steps as u64)?)
    }

    /// The cells of the table rows behind some points, after a row of column names.
    pub fn rows(&self, points: &[u32]) -> JsValue {
        plain(&rows::cells_of(&self.run.data, points.iter().map(|&point| point as usize)))
    }

    /// What the names of its CSV files end in.
    pub fn csv_extension(&self) -> String {
        Csv::new(self.run.data.reading.as_ref(), Dialect::Own).extension().into()
    }

    pub fn rows_csv(&mut self, fills_gaps: bool) -> Job {
        let map = self.run.map();
        let gaps = if fills_gaps { Gaps::Filled } else { Gaps::Left };
        job(async move { Ok(rows::rows_csv(&map, Dialect::Own, gaps).await?.into()) })
    }

    pub fn codebook_csv(&mut self) -> Job {
        let map = self.run.map();
        job(async move { Ok(codebook_csv(&map, Dialect::Own).await?.into()) })
    }

    pub fn cod(&mut self, is_scaled: bool) -> Result<String> {
        som_pak::cod(&self.run.map(), if is_scaled { Units::Scaled } else { Units::Own })
    }

    pub fn scaled_dat(&self) -> Job {
        let data = self.run.data.clone();
        job(async move { Ok(som_pak::scaled_dat(&data).await?.into()) })
    }

    pub fn agreement(&mut self) -> Job {
        let map = self.run.map();
        let preset = self.run.preset.clone();
        let is_finished = self.run.finished();
        job(async move { Ok(plain(&agreement(&preset, &map, is_finished).await?)) })
    }

    /// A job that gives an HTML page. `agreement` is in words.
    pub fn report(&mut self, title: String, agreement: Option<String>) -> Job {
        let map = self.run.map();
        let preset = self.run.preset.clone();
        let end = self.run.end;
        job(async move {
            let subject = Subject { title: &title, preset: &preset, end, agreement: agreement.as_deref() };
            Ok(report(&map, &subject).await?.into())
        })
    }

    /// What to decode new rows from, unless the user says otherwise.
    pub fn text_encoding(&self) -> String {
        self.run.data.text_encoding().into()
    }

    /// A job that gives the CSV, the notes, the records and the file's extension. `answers` are pairs such as
    /// `decimal=comma`. A program gets plain CSV and a record for each row; a person gets the rows' own dialect.
    pub fn place(
        &mut self,
        text: String,
        encoding: String,
        answers: Vec<String>,
        is_for_a_program: bool,
    ) -> Job {
        let map = self.run.map();
        job(async move {
            let mut options = ReadOptions::default();
            for answer in &answers {
                let (key, word) = answer.split_once('=').unwrap_or((answer, ""));
                options.answer(key, word)?;
            }
            let placed = place(&map, &TableFile { text, encoding }, &options).await?;
            let (dialect, records) = if is_for_a_program {
                (Dialect::Plain, placed.records())
            } else {
                (Dialect::Own, Vec::new())
            };
            let notes: Vec<_> = placed.notes.iter().map(|note| &note.text).collect();
            Ok(plain(&(placed.csv(dialect).await, notes, records, placed.extension(dialect))))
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
