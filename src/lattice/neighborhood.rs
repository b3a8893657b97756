//! The Gaussian neighborhood function Λ of an online rule, computed as the product of a row weight and a
//! column weight.

use super::{Lattice, Shape};
use crate::numeric::simd::LANES;
use std::ops::Range;
use wide::f32x4;

/// Units more than this many widths away along a lattice axis are skipped: their Λ is below 3.4e-4.
pub const CUTOFF: f64 = 4.0;

/// The part of the lattice that a winner's neighborhood covers: a range of rows, and a range of blocks in
/// each row.
pub struct Window {
    pub rows: Range<usize>,
    pub blocks: Range<usize>,
}

#[derive(Clone)]
pub struct Neighborhood {
    lattice: Lattice,
    /// The row weights up to the cutoff, indexed by the number of rows between a unit and the winner.
    row_weights: Vec<f32>,
    /// The column weights, indexed by `cols` plus the column offset from the winner. The first table is for
    /// rows that are aligned with the winner's row. A hexagonal lattice has two more, for rows that are
    /// shifted half a unit to the right and to the left.
    col_weights: Vec<Vec<f32>>,
    /// Columns past this offset have no weight.
    col_reach: usize,
    /// For each block of a row, 1 in the lanes that hold a unit.
    occupied: Vec<f32x4>,
}

impl Neighborhood {
    pub fn new(lattice: Lattice) -> Self {
        let block = |at: usize| std::array::from_fn(|lane| f32::from(at * LANES + lane < lattice.cols));
        let tables = if lattice.shape == Shape::Hexagonal { 3 } else { 1 };
        Self {
            lattice,
            row_weights: Vec::new(),
            col_weights: vec![vec![0.0; 2 * lattice.cols + LANES]; tables],
            col_reach: 0,
            occupied: (0..lattice.cols.div_ceil(LANES)).map(|at| f32x4::from(block(at))).collect(),
        }
    }

    pub fn set_width(&mut self, width: f64) {
        let lattice = self.lattice;
        let weight = |distance: f64| match distance / width {
            widths if widths <= CUTOFF => libm::expf((-0.5 * widths * widths) as f32),
            _ => 0.0,
        };
        self.row_weights.clear();
        let by_row = (0..lattice.rows).map(|apart| weight(lattice.down(apart)));
        self.row_weights.extend(by_row.take_while(|&weight| weight > 0.0 || lattice.wraps()));
        let slack = lattice.shift(1);
        self.col_reach =
            if lattice.wraps() { lattice.cols } else { lattice.cols.min((CUTOFF * width + slack) as usize) };
        for (table, shift) in self.col_weights.iter_mut().zip([0.0, 0.5, -0.5]) {
            table.fill(0.0);
            let reached = lattice.cols - self.col_reach..=lattice.cols + self.col_reach;
            for (at, entry) in reached.clone().zip(&mut table[reached]) {
                *entry = weight(lattice.across(at as f64 - lattice.cols as f64 + shift));
            }
        }
    }

    #[inline(always)]
    pub fn window(&self, winner: usize) -> Window {
        let Lattice { rows, cols, .. } = self.lattice;
        let row = winner / cols;
        let col = winner % cols;
        let reach = self.row_weights.len();
        Window {
            rows: (row + 1).saturating_sub(reach)..rows.min(row + reach),
            blocks: col.saturating_sub(self.col_reach) / LANES
                ..(col + self.col_reach).min(cols - 1) / LANES + 1,
        }
    }

    /// Calls `visit(block, Λ)` for each block of the codebook that the winner reaches.
    #[inline(always)]
    pub fn around(&self, winner: usize, mut visit: impl FnMut(usize, f32x4)) {
        self.rows_around(
            winner,
            #[inline(always)]
            |row| {
                for (at, closeness) in row.closeness().enumerate() {
                    visit(row.first_block + at, closeness);
                }
            },
        );
    }

    /// Like [`Self::around`], but visits a whole lattice row at a time.
    #[inline(always)]
    pub fn rows_around(&self, winner: usize, mut visit: impl FnMut(Row)) {
        let cols = self.lattice.cols;
        let winner_row = winner / cols;
        let winner_col = winner % cols;
        let Window { rows, blocks } = self.window(winner);
        let first = blocks.start;
        let occupied = &self.occupied[blocks];
        let across =
            |table: usize| self.col_weights[table][cols + first * LANES - winner_col..].as_chunks().0;
        let in_line = across(0);
        let shifted = if self.col_weights.len() > 1 { across(1 + winner_row % 2) } else { in_line };
        for row in rows {
            let apart = row.abs_diff(winner_row);
            let row_weight = self.row_weights[apart];
            if row_weight != 0.0 {
                let col_weights = if apart % 2 == 1 { shifted } else { in_line };
                visit(Row {
                    first_block: row * self.occupied.len() + first,
                    row_weight,
                    col_weights,
                    occupied,
                });
            }
        }
    }
}

/// The blocks of one lattice row that a winner reaches.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub first_block: usize,
    row_weight: f32,
    col_weights: &'a [[f32; LANES]],
    occupied: &'a [f32x4],
}

impl Row<'_> {
    /// The neighborhood weights Λ of each block in the row.
    #[inline(always)]
    pub fn closeness(self) -> impl Iterator<Item = f32x4> {
        let row_weight = f32x4::splat(self.row_weight);
        self.col_weights
            .iter()
            .zip(self.occupied)
            .map(move |(&weights, &occupied)| f32x4::from(weights) * occupied * row_weight)
    }
}
