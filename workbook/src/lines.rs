//! Lays a sheet's cells out as lines of text, all equally wide.

use calamine::Dimensions;
use std::collections::BTreeMap;

/// The table reader's limits, which stop a small file from unpacking into more than it would take.
pub const MOST_CELLS: usize = 30_000_000;
pub const MOST_BYTES: usize = 250_000_000;

pub struct TooLarge;

/// A row and a column, from 0.
type Position = (u32, u32);

#[derive(Clone, Default)]
struct Line {
    text: String,
    tabs: usize,
}

#[derive(Default)]
pub struct Lines {
    lines: Vec<Line>,
    last_column: usize,
    bytes: usize,
    pub numbers: usize,
    /// The last row of each merged cell, by its first position.
    merged: BTreeMap<Position, u32>,
    /// The text and last row of the merged cells that go on, by their next position.
    continued: BTreeMap<Position, (String, u32)>,
}

impl Lines {
    /// A cell that is merged downward is true of each of its rows. One that is merged across is a title, and
    /// stays in its first column.
    pub fn new(merged: &[Dimensions]) -> Self {
        Self { merged: merged.iter().map(|region| (region.start, region.end.0)).collect(), ..Self::default() }
    }

    /// Cells come row by row.
    pub fn add(&mut self, position: Position, text: String) -> Result<(), TooLarge> {
        self.continue_before(position)?;
        self.continued.remove(&position);
        self.numbers += usize::from(text.trim_matches('"').replace(',', ".").parse::<f64>().is_ok());
        self.write(position, text, self.merged.get(&position).copied().unwrap_or(0))
    }

    pub fn finish(&mut self) -> Result<(), TooLarge> {
        self.continue_before((self.lines.len() as u32, 0))
    }

    fn continue_before(&mut self, position: Position) -> Result<(), TooLarge> {
        while let Some(next) = self.continued.first_entry().filter(|next| *next.key() < position) {
            let (position, (text, last_row)) = next.remove_entry();
            self.write(position, text, last_row)?;
        }
        Ok(())
    }

    fn write(&mut self, (row, column): Position, text: String, last_row: u32) -> Result<(), TooLarge> {
        let rows = self.lines.len().max((row as usize).saturating_add(1));
        self.last_column = self.last_column.max(column as usize);
        self.bytes += text.len();
        if rows.saturating_mul(self.columns()) > MOST_CELLS || self.bytes > MOST_BYTES {
            return Err(TooLarge);
        }
        self.lines.resize(rows, Line::default());
        let line = &mut self.lines[row as usize];
        line.text += &"\t".repeat((column as usize).saturating_sub(line.tabs));
        line.text += &text;
        line.tabs = line.tabs.max(column as usize);
        if row < last_row {
            self.continued.insert((row + 1, column), (text, last_row));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn columns(&self) -> usize {
        self.last_column.saturating_add(1)
    }

    pub fn has_cells_in(&self, row: usize) -> bool {
        self.lines.get(row).is_some_and(|line| !line.text.is_empty())
    }

    pub fn into_text(self) -> String {
        let padded = |Line { text, tabs }| text + &"\t".repeat(self.last_column - tabs) + "\n";
        self.lines.into_iter().map(padded).collect()
    }
}
