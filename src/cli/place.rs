//! `topodrape place`.

use super::console::{print, print_notes};
use super::input::{read_map, read_table};
use crate::api::Run;
use crate::error::{Fix, Result};
use crate::export::csv::Dialect;
use crate::saved::Purpose;
use crate::table::text_encoding;
use std::path::PathBuf;

/// The new rows are read as the map's own table was, unless an option says otherwise.
#[derive(clap::Args)]
pub struct Arguments {
    /// A map saved by the page or by --save
    map: PathBuf,
    /// The new rows (- for standard input)
    table: PathBuf,
    /// The text encoding of the new rows, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The workbook's sheet to read [default: the one with the most numbers]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The decimal mark of the new rows: point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<String>,
    /// The separator between cells: comma, semicolon, tab, spaces or bar
    #[arg(long, value_name = "NAME")]
    separator: Option<String>,
    /// Whether the first line names the columns: yes or no
    #[arg(long, value_name = "ANSWER")]
    header: Option<String>,
    /// What happens to a row with a missing value: drop leaves the row out, mean fills in the training
    /// table's mean, and keep places the row by its other columns
    #[arg(long, value_name = "WAY")]
    missing: Option<String>,
    /// Print the rows with their own separator and decimal mark, ready for Excel
    #[arg(long)]
    own_dialect: bool,
}

pub fn place(arguments: &Arguments) -> Result<()> {
    let saved = read_map(&arguments.map)?;
    let encoding = arguments.encoding.as_deref().unwrap_or(text_encoding(saved.file.encoding()));
    let rows = read_table(&arguments.table, encoding, arguments.sheet.as_deref())?;
    let mut run = Run::reopen_for(Purpose::Placing, &saved, saved.data()).wait()?;
    let placement = run.map().place(&rows, &arguments.options()).wait().map_err(|mut error| {
        as_flags(&mut error.fixes);
        error
    })?;
    let mut notes = placement.notes().to_vec();
    for note in &mut notes {
        as_flags(&mut note.fixes);
    }
    print_notes(run.driver.note_on_divergence().as_slice());
    print_notes(&notes);
    print(&placement.csv_in(if arguments.own_dialect { Dialect::Own } else { Dialect::Plain }).wait()?)
}

impl Arguments {
    /// The flags about reading, as preset pairs.
    fn options(&self) -> String {
        let flags = [
            ("decimal", &self.decimal),
            ("separator", &self.separator),
            ("header", &self.header),
            ("missing", &self.missing),
        ];
        let pairs = flags.into_iter().filter_map(|(key, word)| Some(format!("{key}={}", word.as_ref()?)));
        pairs.collect::<Vec<_>>().join("&")
    }
}

/// This command takes no preset, so each fix is reworded as one of its flags.
fn as_flags(fixes: &mut [Fix]) {
    for fix in fixes {
        fix.changes = format!("--{}", fix.changes.replace('=', " "));
    }
}
