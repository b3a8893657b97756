//! `topodrape run`.

use super::ending::Ending;
use super::input::read_table_like;
use super::output::check_outputs;
use crate::api::Run;
use crate::error::Result;
use crate::preset::Preset;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Keys and values such as 'algorithm=som&data=iris', or a link from the page
    preset: String,
    /// Learn from this table instead of the preset's data (- for standard input)
    #[arg(long, value_name = "TABLE")]
    file: Option<PathBuf>,
    /// The table's text encoding, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<String>,
    /// The workbook's sheet to read [default: the one with the most numbers]
    #[arg(long, value_name = "NAME", requires = "file")]
    sheet: Option<String>,
    #[command(flatten)]
    ending: Ending,
}

pub fn run(Arguments { preset, file, encoding, sheet, ending }: &Arguments) -> Result<()> {
    check_outputs(file.as_deref().as_slice(), &ending.outputs())?;
    let read = |path: &PathBuf| {
        let sender = Preset::parse_for_own_table(preset)?.sender_file();
        read_table_like(&sender, path, encoding.as_deref(), sheet.as_deref())
    };
    let data = file.as_ref().map(read).transpose()?;
    let mut run = Run::open(preset, data.as_ref()).wait()?;
    ending.reach(&mut run, file.as_deref())
}
