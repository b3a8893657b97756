//! Collects the filled cells of a sheet, and repeats each merged cell in the rows that it covers.

use super::cell::Cell;
use crate::{MOST_BYTES, MOST_CELLS};
use calamine::Dimensions;
use std::collections::BTreeMap;

/// The filled cells of a sheet, row by row. The first three lists have one item for each cell.
#[derive(Default)]
pub struct Cells {
    /// Counted from 0.
    pub rows: Vec<u32>,
    /// Counted from 0.
    pub columns: Vec<u32>,
    /// NaN for a cell that holds text.
    pub numbers: Vec<f64>,
    /// One item for each NaN in `numbers`.
    pub texts: Vec<String>,
}

impl Cells {
    pub fn width(&self) -> usize {
        self.columns.iter().max().map_or(0, |&last| (last as usize).saturating_add(1))
    }

    pub fn height(&self) -> usize {
        self.rows.iter().max().map_or(0, |&last| (last as usize).saturating_add(1))
    }

    pub fn has_row(&self, row: usize) -> bool {
        self.rows.binary_search_by_key(&row, |&filled| filled as usize).is_ok()
    }
}

pub struct TooLarge;

/// A row and a column, counted from 0.
type Position = (u32, u32);

#[derive(Default)]
pub struct Collector {
    pub cells: Cells,
    /// How many of the sheet's own cells look like numbers.
    pub number_count: usize,
    text_bytes: usize,
    /// The last row of each merged cell, by the position of its top left corner.
    merged: BTreeMap<Position, u32>,
    /// The merged cells that still have rows to cover: the content and last row of each, by its next position.
    continued: BTreeMap<Position, (Cell, u32)>,
}

impl Collector {
    /// A cell that is merged downward applies to each of its rows. A cell that is merged across is a title,
    /// so it stays in its first column.
    pub fn new(merged: &[Dimensions]) -> Self {
        Self { merged: merged.iter().map(|region| (region.start, region.end.0)).collect(), ..Self::default() }
    }

    /// The cells must be added row by row.
    pub fn add(&mut self, position: Position, cell: Cell) -> Result<(), TooLarge> {
        self.continue_before(position)?;
        self.continued.remove(&position);
        self.number_count += usize::from(cell.looks_like_a_number());
        self.push(position, cell, self.merged.get(&position).copied().unwrap_or(0))
    }

    pub fn finish(&mut self) -> Result<(), TooLarge> {
        self.continue_before((self.cells.height() as u32, 0))
    }

    fn continue_before(&mut self, position: Position) -> Result<(), TooLarge> {
        while let Some(next) = self.continued.first_entry().filter(|next| *next.key() < position) {
            let (position, (cell, last_row)) = next.remove_entry();
            self.push(position, cell, last_row)?;
        }
        Ok(())
    }

    fn push(&mut self, (row, column): Position, cell: Cell, last_row: u32) -> Result<(), TooLarge> {
        if row < last_row {
            self.continued.insert((row + 1, column), (cell.clone(), last_row));
        }
        self.cells.rows.push(row);
        self.cells.columns.push(column);
        match cell {
            Cell::Number(number) => self.cells.numbers.push(number),
            Cell::Text(text) => {
                self.text_bytes += text.len();
                self.cells.numbers.push(f64::NAN);
                self.cells.texts.push(text);
            }
        }
        let fits = self.cells.numbers.len() <= MOST_CELLS && self.text_bytes <= MOST_BYTES;
        if fits { Ok(()) } else { Err(TooLarge) }
    }
}
