//! Swaps the rows and columns of a table whose samples are its columns.

use super::body::Input;
use crate::error::{Error, Result, with_commas};
use crate::note::Note;
use crate::numeric::task::work;
use crate::table::cell::Cell;
use crate::table::entry::Entry;
use crate::table::grid::Sheet;
use crate::table::header::layout::Layout;
use crate::table::limits::{MOST_CELLS, MOST_COLUMNS};
use crate::table::split::records::{Delimiter, Record};
use serde::{Deserialize, Serialize};

/// What a first cell calls the rows of a table in which they are the features.
const KINDS_OF_FEATURE: [&str; 12] = [
    "gene",
    "probe",
    "transcript",
    "protein",
    "metabolite",
    "analyte",
    "otu",
    "taxon",
    "feature",
    "variable",
    "parameter",
    "attribute",
];

/// The lines of the file that become columns. Saved maps store this, so its fields are part of the file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transposition {
    separator: Delimiter,
    /// The line of names, and the lines of the header that label the samples.
    header_lines: Vec<usize>,
    first_line: usize,
}

impl Transposition {
    pub fn of(layout: &Layout) -> Self {
        let labels_samples = |record: &&Record| {
            let is_text = |cell: &str| Cell::of(cell) == Cell::Text;
            record.line < layout.first_line && record.width == layout.width && record.cells().all(is_text)
        };
        let mut header_lines: Vec<_> =
            layout.first_lines.iter().filter(labels_samples).map(|it| it.line).collect();
        header_lines.extend(layout.names_line);
        Self { separator: layout.separator, header_lines, first_line: layout.first_line }
    }

    pub async fn apply(&self, input: Input<'_>) -> Result<Sheet> {
        let mut lines = Vec::new();
        let mut width = 0;
        for record in input.records(self.separator) {
            work(200 + 12 * record.joined.len()).await;
            let is_row = record.line >= self.first_line && !record.comment && !record.is_blank();
            if is_row || self.header_lines.contains(&record.line) {
                width = width.max(record.width);
                lines.push(record);
            }
            if lines.len() > MOST_COLUMNS || lines.len() * width > MOST_CELLS {
                return Err(too_large());
            }
        }
        let mut columns: Vec<_> = lines.iter().map(|record| self.entries(record, width)).collect();
        let mut sheet = Sheet::default();
        for row in 0..width {
            for (column, entries) in columns.iter_mut().enumerate() {
                sheet.push(row, column, entries.next().unwrap_or(Entry::Text("")));
            }
            work(100 * lines.len()).await;
        }
        Ok(sheet)
    }

    /// R writes no name above the row names, so a line of the header that is one cell short starts a cell later.
    fn entries<'a>(&self, record: &'a Record, width: usize) -> impl Iterator<Item = Entry<'a>> {
        let is_short = record.line < self.first_line && record.padded_width + 1 == width;
        is_short.then_some(Entry::Text("")).into_iter().chain(record.entries())
    }
}

fn too_large() -> Error {
    let message = format!(
        "With its rows and columns swapped, the table would be past the limit of {} columns or {} cells. \
         Keep fewer rows in the file, such as those that vary most.",
        with_commas(MOST_COLUMNS),
        with_commas(MOST_CELLS)
    );
    Error::at("transpose", message).with_fix("Do not swap", "transpose=no")
}

/// Suggests swapping if the first column is named after a kind of feature, or the other columns after samples.
pub fn suggestion(names: &[String]) -> Option<Note> {
    let (corner, others) = names.split_first().filter(|(_, others)| others.len() >= 3)?;
    let word =
        |name: &str| name.to_lowercase().split(|c: char| !c.is_alphabetic()).next().unwrap_or("").to_string();
    let names_a_sample = |name: &String| {
        ["sample", "patient", "subject", "gsm"].contains(&word(name).as_str()) && name.len() > 3
    };
    let lists_features = KINDS_OF_FEATURE.contains(&word(corner).trim_end_matches('s'));
    (lists_features || others.iter().all(names_a_sample)).then(|| {
        Note::warning("The map learns from the rows, but the samples of this table seem to be its columns.")
            .with_fix("Swap rows and columns", "transpose=yes&columns=auto&skip=none")
            .with_fix("Keep the rows", "transpose=no")
    })
}
