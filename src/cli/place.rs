//! `topodrape place`.

use super::console::{print, print_notes};
use super::input::{read_map, read_table, source_of, text_encoding};
use crate::error::{Fix, Result};
use crate::export::{self, csv::Dialect};
use crate::numeric::task::finish;
use crate::saved::{Purpose, open};
use crate::table::ReadOptions;
use std::path::PathBuf;

/// The new rows are read as the map's own table was, unless an option says otherwise.
#[derive(clap::Args)]
pub struct Arguments {
    /// A map saved by the page or by --save
    map: PathBuf,
    /// The new rows (- for standard input)
    table: PathBuf,
    /// Their text encoding, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The workbook's sheet to read [default: the one with the most numbers]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Their decimal mark: point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<String>,
    /// What stands between their cells: comma, semicolon, tab, spaces or bar
    #[arg(long, value_name = "NAME")]
    separator: Option<String>,
    /// Whether their first line names the columns: yes or no
    #[arg(long, value_name = "ANSWER")]
    header: Option<String>,
    /// What happens to a row with a gap: drop, mean to fill it with the training table's mean, or keep to
    /// place it by its other columns
    #[arg(long, value_name = "WAY")]
    missing: Option<String>,
    /// Print them with their own separator and decimal mark, ready for Excel
    #[arg(long)]
    own_dialect: bool,
}

pub fn place(arguments: &Arguments) -> Result<()> {
    let options = arguments.options()?;
    let mut saved = read_map(&arguments.map)?;
    let encoding = arguments.encoding.as_deref().unwrap_or(text_encoding(&saved));
    let file = read_table(&arguments.table, encoding, arguments.sheet.as_deref())?;
    let source = source_of(&mut saved)?;
    let mut run = finish(open(&saved, &source, Purpose::Placing))?;
    let mut placed = finish(export::place::place(&run.map(), &file, &options)).map_err(|mut error| {
        as_flags(&mut error.fixes);
        error
    })?;
    for note in &mut placed.notes {
        as_flags(&mut note.fixes);
    }
    print_notes(run.note_on_divergence().as_slice());
    print_notes(&placed.notes);
    print(&finish(placed.csv(if arguments.own_dialect { Dialect::Own } else { Dialect::Plain })))
}

impl Arguments {
    fn options(&self) -> Result<ReadOptions> {
        let given = [
            ("decimal", &self.decimal),
            ("separator", &self.separator),
            ("header", &self.header),
            ("missing", &self.missing),
        ];
        let mut options = ReadOptions::default();
        for (key, word) in given {
            if let Some(word) = word {
                options.answer(key, word)?;
            }
        }
        Ok(options)
    }
}

/// This command has no preset, so the ways out are its flags.
fn as_flags(fixes: &mut [Fix]) {
    for fix in fixes {
        fix.changes = format!("--{}", fix.changes.replace('=', " "));
    }
}
