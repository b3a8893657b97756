//! Finds the subtotals that pivot tables and reports put between their rows.

use super::numbers::Numbers;
use crate::numeric::order::higher;
use crate::numeric::task::work;
use crate::table::columns::names::totaled_name;
use crate::table::roles::Assigned;

/// A total is often saved rounded, as the spreadsheet displayed it.
const TOLERANCE: f64 = 1e-3;
/// Without a name that says so, a row is a total only if it adds up at least this many rows in two columns.
const LEAST_UNNAMED: usize = 5;

#[derive(Clone)]
struct Sums {
    of_columns: Vec<f64>,
    /// The largest size of any value in each column.
    largest: Vec<f64>,
    rows: usize,
}

impl Sums {
    fn add(&mut self, row: &[f64]) {
        self.rows += 1;
        for (at, &value) in row.iter().enumerate() {
            self.of_columns[at] += if value.is_nan() { 0.0 } else { value };
            self.largest[at] = higher(self.largest[at], value.abs());
        }
    }

    /// In how many columns `row` is the sum, and larger than any part of it. Returns 0 if any column is not the sum.
    fn columns_totaled(&self, row: &[f64]) -> usize {
        let given = || (0..row.len()).filter(|&at| !row[at].is_nan());
        let adds_up = given().all(|at| (self.of_columns[at] - row[at]).abs() <= TOLERANCE * row[at].abs());
        if adds_up { given().filter(|&at| row[at].abs() > self.largest[at]).count() } else { 0 }
    }
}

/// Returns the table's rows that are totals of other rows.
pub async fn find(table: &Assigned, Numbers { values, kept, .. }: &Numbers) -> Vec<usize> {
    // A total either has a name, or leaves a column of text empty.
    if table.typed.columns.iter().all(|column| column.texts == 0) {
        return Vec::new();
    }
    let none = Sums { of_columns: vec![0.0; values.cols()], largest: vec![0.0; values.cols()], rows: 0 };
    let mut block = none.clone();
    let mut totals = Vec::new();
    let named_columns = (0..table.roles.len()).filter(|&at| table.typed.columns[at].first_total.is_some());
    let named_columns: Vec<_> = named_columns.collect();
    for (numbers, &row) in values.iter().zip(kept) {
        let name = |&at: &usize| Some((at, totaled_name(table.typed.rows.entry(row, at).word())?));
        let columns_totaled = block.columns_totaled(numbers);
        let is_total = match named_columns.iter().find_map(name) {
            Some((at, name)) => columns_totaled > 0 || is_a_neighbors_label(table, row, at, name),
            None => block.rows >= LEAST_UNNAMED && columns_totaled >= 2 && lacks_its_label(table, row),
        };
        if is_total {
            totals.push(row);
            block = none.clone();
        } else {
            block.add(numbers);
        }
        work(10 * numbers.len()).await;
    }
    totals
}

/// "Total A" is a total if a row beside it is labeled "A". This also finds a total of means, or one above its rows.
fn is_a_neighbors_label(table: &Assigned, row: usize, column: usize, name: &str) -> bool {
    let rows = &table.typed.rows;
    let mut neighbors = [row.wrapping_sub(1), row + 1].into_iter().filter(|&other| other < rows.len());
    !name.is_empty() && neighbors.any(|other| rows.entry(other, column).word().eq_ignore_ascii_case(name))
}

/// A total without a name leaves a text column empty. In a table of numbers alone, a sum could be chance.
fn lacks_its_label(table: &Assigned, row: usize) -> bool {
    let mut cells = table.typed.rows.entries(row).zip(&table.typed.columns);
    cells.any(|(entry, column)| entry.is_empty() && column.texts > column.numbers)
}
