//! A run for JavaScript. The first block translates the public interface, and the second serves only the page.

use super::data::Data;
use super::job::{Job, job};
use super::plain::{plain, typed};
use crate::api;
use crate::error::{Error, Result};
use crate::export::csv::{Csv, Dialect};
use crate::export::rows::Gaps;
use crate::export::som_pak::Units;
use crate::preset::Preset;
use crate::preset::edit::Change;
use crate::preset::phase::diagram::Trial;
use crate::protocol::{
    answer::answer,
    description::{Description, describe},
    frame::frame,
    scene::scene,
};
use crate::run;
use crate::run::summary::summary;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Run(api::Run);

impl From<api::Run> for Run {
    fn from(run: api::Run) -> Self {
        Self(run)
    }
}

#[wasm_bindgen]
impl Run {
    /// Takes more steps without pausing, and throws the error that stops the run early, if there is one.
    pub fn advance_by(&mut self, steps: f64) -> Result<()> {
        self.0.advance(steps as u64)
    }

    pub fn train_on(&mut self, steps: f64) -> Result<()> {
        self.0.train_on(steps as u64)
    }

    pub fn step(&self) -> f64 {
        self.0.step() as f64
    }

    pub fn finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn preset(&self) -> String {
        self.0.preset()
    }

    pub fn keeps_table_private(&self) -> bool {
        self.0.keeps_table_private
    }

    pub fn outcome(&mut self) -> Job {
        self.0.map().result().into()
    }

    pub fn rows_csv(&mut self, fills_gaps: bool) -> Job {
        self.0.map().rows_csv(Dialect::Own, if fills_gaps { Gaps::Filled } else { Gaps::Left }).into()
    }

    pub fn codebook_csv(&mut self) -> Job {
        self.0.map().codebook_csv(Dialect::Own).into()
    }

    pub fn cod(&mut self, is_scaled: bool) -> Result<String> {
        self.0.map().som_pak_codebook(if is_scaled { Units::Scaled } else { Units::Own })
    }

    pub fn scaled_dat(&mut self) -> Job {
        self.0.map().som_pak_rows().into()
    }

    pub fn agreement(&mut self) -> Job {
        self.0.map().agreement().into()
    }

    /// A job that says how the run ended, or gives null if it has not.
    pub fn summary(&mut self) -> Job {
        let snapshot = self.0.driver.snapshot();
        job(async move { Ok(plain(&summary(&snapshot).await)) })
    }

    /// A job that gives an HTML page. `agreement` says in words how well other seeds agree.
    pub fn report(&mut self, title: String, agreement: Option<String>) -> Job {
        self.0.map().report_with(title, agreement).into()
    }

    /// A job that gives the CSV, the notes, the records and the file's extension. `options` are pairs such as
    /// `decimal=comma`. A program gets plain CSV and a record for each row; a person gets the rows' own dialect.
    pub fn place(&mut self, rows: &Data, options: &str, is_for_a_program: bool) -> Job {
        let placing = self.0.map().place(&rows.0, options);
        job(async move {
            let placement = placing.result().await?;
            let dialect = if is_for_a_program { Dialect::Plain } else { Dialect::Own };
            let records = if is_for_a_program { placement.rows() } else { Vec::new() };
            let notes: Vec<_> = placement.notes().iter().map(|note| &note.text).collect();
            let csv = placement.csv_in(dialect).result().await?;
            Ok(plain(&(csv, notes, records, placement.0.extension(dialect))))
        })
    }

    /// A job that gives the map, ready for `JSON.stringify`, and the notes on it.
    pub fn save(&mut self, with_table: bool, may_reveal_rows: bool) -> Job {
        let map = self.0.map();
        let saving =
            if may_reveal_rows && !with_table { map.save_revealing_rows() } else { map.save(with_table) };
        Job::converted(saving, |saved| plain(&(&saved.file, saved.notes())))
    }
}

#[wasm_bindgen]
impl Run {
    /// Starts to record a timeline. The memory for timelines is shared among the given number of `runs`.
    pub fn watch(&mut self, runs: usize) {
        self.0.driver.watch(runs);
    }

    /// Throws if the runs of the preset's comparison or sweep are too large to show together.
    pub fn check_memory(&self) -> Result<()> {
        run::memory::check_group(&self.0.driver.preset, &self.0.driver.data)
    }

    /// Does a slice of work toward step `target`. Returns whether the run has reached that step or its end.
    pub fn advance(&mut self, target: f64) -> bool {
        self.0.driver.advance(target as u64)
    }

    pub fn frame(&mut self) -> JsValue {
        plain(&frame(&mut self.0.driver))
    }

    pub fn describe(&self) -> Result<JsValue> {
        let keeps_table_private = self.0.keeps_table_private;
        Ok(plain(&Description { keeps_table_private, ..describe(&self.0.driver)? }))
    }

    pub fn scene(&mut self) -> Job {
        let map = self.0.driver.map();
        job(async move { Ok(plain(&scene(&map).await)) })
    }

    pub fn ask(&mut self, question: JsValue) -> Result<Job> {
        let question = typed(question)
            .ok_or_else(|| Error::new("The page asked a question that the core does not know."))?;
        let map = self.0.driver.map();
        let values = self.0.driver.values();
        Ok(job(async move { Ok(plain(&answer(&map, &values, question).await)) }))
    }

    /// Applies the changes. If they need a new run, this returns the preset of that run instead.
    pub fn change(&mut self, changes: &str) -> Result<Option<String>> {
        Ok(self.0.driver.change(changes)?.map(|preset| preset.to_string()))
    }

    /// Gives a compared run its new preset, after a change to the comparison that does not affect training.
    pub fn amend(&mut self, preset: &str) -> Result<()> {
        let preset = Preset::parse(preset)?.completed(self.0.driver.data.facts())?;
        self.0.driver.amend(preset);
        Ok(())
    }

    /// Returns the settings that a stop must record to show this run, if the last stop showed the run `before`.
    pub fn settings_since(&self, before: &str) -> Result<JsValue> {
        Ok(plain(&self.0.driver.preset.settings_since(&Preset::parse(before)?)?))
    }

    /// Returns this run's preset with some keys set, and all other keys unchanged.
    pub fn preset_with(&self, changes: &str) -> Result<String> {
        Ok(self.0.driver.preset.with(changes)?.to_string())
    }

    /// Like `preset_with`, but in the short form for a link.
    pub fn link_with(&self, changes: &str) -> Result<String> {
        Ok(self.0.driver.preset.with(changes)?.link(&self.0.driver.data))
    }

    pub fn drag(&mut self, unit: usize, x: f64, y: f64) -> Result<()> {
        self.0.driver.edit(Change::Drag { unit, to: [x, y].map(coordinate) })
    }

    pub fn point_at(&mut self, x: f64, y: f64) -> Result<()> {
        self.0.driver.edit(Change::Pointer([x, y].map(coordinate)))
    }

    pub fn place_sample(&mut self, x: f64, y: f64) -> Result<()> {
        self.0.driver.edit(Change::Sample([x, y].map(coordinate)))
    }

    /// A job that judges this answer with one seed, against the task that it carries.
    pub fn attempt(&self, seed: u32) -> Job {
        let preset = self.0.driver.preset.clone();
        let api::Data(source) = self.0.data.clone();
        job(async move { Ok(plain(&run::exercise::attempt(&preset, &preset, &source, seed.into()).await?)) })
    }

    /// A job that trains and judges one run of this preset's phase diagram.
    pub fn judge_trial(&self, trial: JsValue) -> Result<Job> {
        let (diagram, trial) = (self.0.driver.preset.diagram()?, trial_from(trial)?);
        let api::Data(source) = self.0.data.clone();
        Ok(job(async move { Ok(plain(&run::phase::verdict(&diagram, &source, trial).await?)) }))
    }

    /// A job that does the beginning of a trial, and gives the share of the trial's work that it did.
    pub fn probe_trial(&self, trial: JsValue) -> Result<Job> {
        let (diagram, trial) = (self.0.driver.preset.diagram()?, trial_from(trial)?);
        let api::Data(source) = self.0.data.clone();
        Ok(job(async move { Ok(run::phase::probe(&diagram, &source, trial).await.into()) }))
    }

    pub fn preset_of_trial(&self, trial: JsValue) -> Result<String> {
        Ok(self.0.driver.preset.diagram()?.preset_of(trial_from(trial)?)?.to_string())
    }

    /// Makes the run longer. Unlike `train_on`, this leaves the work to `advance`, so that the page can pause it.
    pub fn lengthen(&mut self, steps: f64) -> Result<()> {
        self.0.driver.edit(Change::more(steps as u64)?)
    }

    /// The file extension for this run's CSV exports.
    pub fn csv_extension(&self) -> String {
        Csv::new(self.0.driver.data.reading.as_ref(), Dialect::Own).extension().into()
    }
}

fn trial_from(value: JsValue) -> Result<Trial> {
    typed(value).ok_or_else(|| Error::new("The diagram has no such cell."))
}

/// Rounds a coordinate so that it is short in a link, and clamps it to the range that a preset accepts.
fn coordinate(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { (value.clamp(-1000.0, 1000.0) * 1000.0).round() / 1000.0 + 0.0 }
}
