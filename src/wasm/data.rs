//! Tables from JavaScript.

use super::job::{Job, job};
use super::plain::plain;
use crate::api;
use crate::data::picture::table_of_pieces;
use crate::error::Result;
use crate::preset::Preset;
use crate::table::{Matrix, ReadOptions, Sheet, Table, TableFile};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Data(#[wasm_bindgen(skip)] pub api::Data);

#[wasm_bindgen]
impl Data {
    /// Stands for the data that a preset computes or carries.
    pub fn of_preset() -> Self {
        Self(api::Data::of_preset())
    }

    /// `encoding` is what the `text` was decoded from.
    pub fn of_text(text: String, encoding: String) -> Self {
        Self(api::Data::from_file(TableFile::of_text(text, encoding)))
    }

    /// Takes a file's bytes as they are, which spares a large table its decoding in JavaScript. Returns `None` if the
    /// bytes are not valid UTF-8.
    pub fn of_utf8(bytes: Vec<u8>, encoding: String) -> Option<Self> {
        let mut text = String::from_utf8(bytes).ok()?;
        // The browser's decoder drops a byte-order mark too.
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Some(Self::of_text(text, encoding))
    }

    pub fn of_matrix(
        values: Vec<f64>,
        columns: usize,
        names: Vec<String>,
        labels: Vec<String>,
    ) -> Result<Self> {
        api::Data::from_matrix(Matrix { values, columns, names, labels }).map(Self)
    }

    pub fn of_sheet(
        rows: Vec<u32>,
        columns: Vec<u32>,
        numbers: Vec<f64>,
        texts: Vec<String>,
        name: String,
    ) -> Self {
        Self(api::Data::from_file(TableFile::of_sheet(Sheet { rows, columns, numbers, texts }, name)))
    }

    /// A photo, cut into square pieces of `side` pixels. `rgba` has four bytes for each pixel, row by row.
    pub fn of_photo(rgba: &[u8], width: usize, side: usize) -> Result<Self> {
        let pixel =
            |left: usize, top: usize| [0, 1, 2].map(|channel| rgba[4 * (top * width + left) + channel]);
        api::Data::from_matrix(table_of_pieces([width, rgba.len() / 4 / width], side, pixel)).map(Self)
    }

    pub fn fingerprint(&self) -> Result<String> {
        Ok(self.0.0.own_file()?.fingerprint())
    }

    /// The table as text, for a link or a figure that carries it.
    pub fn text(&self) -> Result<String> {
        Ok(self.0.0.own_file()?.to_text().into())
    }

    /// A job that gives the table as the preset's options read it, and any reason why it cannot be trained on.
    pub fn preview(&self, preset: String) -> Job {
        let api::Data(source) = self.0.clone();
        job(async move {
            let options = ReadOptions::among(&Preset::parse(&preset)?.values);
            let mut table = Table::read(source.own_file()?, &options).await?;
            let features = table.features().await;
            let mut preview = table.preview();
            let mut problem = None;
            match features {
                Ok(features) => preview.notes = features.notes,
                Err(error) => problem = Some(error),
            }
            Ok(plain(&(preview, problem)))
        })
    }
}
