//! `topodrape resume` and `topodrape place`: what can be done with a saved map.

use super::files::{check_outputs, read_table, read_text};
use super::run::{Ending, open, print_notes, train};
use crate::data::table::Format;
use crate::error::{Error, Result};
use crate::numeric::task::finish;
use crate::run::saved::SavedMap;
use crate::run::source::Source;
use crate::run::{Run, export};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Resume {
    /// A map saved by the page or by --save
    map: PathBuf,
    #[command(flatten)]
    ending: Ending,
}

#[derive(clap::Args)]
pub struct Place {
    /// A map saved by the page or by --save
    map: PathBuf,
    /// The new rows (- for standard input)
    table: PathBuf,
    /// The table's text encoding, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

pub fn resume(Resume { map, ending }: &Resume) -> Result<String> {
    // A map may be saved over itself, as a checkpoint is.
    check_outputs(Some(map), [ending.rows.as_deref(), ending.codebook.as_deref()])?;
    check_outputs(None, [&ending.save, &ending.rows, &ending.codebook].map(Option::as_deref))?;
    let map = read_map(map)?;
    if let Some(until) = ending.until.filter(|&until| until < map.step) {
        return Err(Error::new(format!(
            "--until cannot be {until}: the map was saved at step {}.",
            map.step
        )));
    }
    let (mut run, source) = reopen(map)?;
    ending.reach(&mut run, &source)
}

pub fn place(Place { map, table, encoding }: &Place) -> Result<String> {
    let (map, text) = (read_map(map)?, read_table(table, encoding.as_deref())?);
    let (csv, notes) = finish(export::place(reopen(map)?.0.snapshot(), text))?;
    print_notes(&notes);
    Ok(csv)
}

fn read_map(path: &Path) -> Result<SavedMap> {
    match read_text(path, None)? {
        (Format::SavedMap, text) => serde_json::from_str(&text).map_err(SavedMap::unreadable),
        _ => Err(Error::new(format!(
            "{} is not a saved map. Make one with topodrape run --save.",
            path.display()
        ))),
    }
}

fn reopen(mut map: SavedMap) -> Result<(Run, Source)> {
    let (mut run, source) = open(map.preset()?, map.table.take())?;
    train(&mut run, map.step)?;
    run.confirm(&map).map(|()| (run, source))
}
