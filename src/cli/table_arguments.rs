//! The options with which `run` and `phase` are given the user's table.

use super::input::read_table_like;
use crate::api::Data;
use crate::error::Result;
use crate::preset::Preset;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct TableArguments {
    /// Learn from this table instead of the preset's data (- for standard input)
    #[arg(long, value_name = "TABLE")]
    pub file: Option<PathBuf>,
    /// The table's text encoding, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<String>,
    /// The workbook's sheet to read [default: the one with the most numbers]
    #[arg(long, value_name = "NAME", requires = "file")]
    sheet: Option<String>,
}

impl TableArguments {
    /// Reads the table, if there is one. The `preset` may be a link that says how its sender opened the file.
    pub fn read(&self, preset: &str) -> Result<Option<Data>> {
        let Some(path) = &self.file else { return Ok(None) };
        let sender = Preset::parse_for_own_table(preset)?.sender_file();
        read_table_like(&sender, path, self.encoding.as_deref(), self.sheet.as_deref()).map(Some)
    }
}
