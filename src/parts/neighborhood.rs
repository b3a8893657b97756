//! The Gaussian neighborhood Λ of an online rule, as a product of a row and a column table.

use super::lattice::{Lattice, Shape};
use crate::numeric::simd::LANES;
use std::ops::Range;
use wide::f32x4;

/// Units more than this many widths away along a lattice axis are skipped: their Λ is below 3.4e-4.
pub const CUTOFF: f64 = 4.0;

/// The part of the lattice that a winner reaches: some rows, and some blocks of each.
pub struct Window {
    pub rows: Range<usize>,
    pub blocks: Range<usize>,
}

#[derive(Clone)]
pub struct Neighborhood {
    lattice: Lattice,
    /// By the number of rows between a unit and the winner, as far as the cutoff.
    row_weights: Vec<f32>,
    /// By `cols` plus the column offset from the winner: for rows in line with it, then for the
    /// hexagonal rows half a unit to the right, and to the left.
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
        let cols = self.lattice.cols;
        let winner_row = winner / cols;
        let winner_col = winner % cols;
        let Window { rows, blocks } = self.window(winner);
        let first = blocks.start;
        let occupied = &self.occupied[blocks];
        for row in rows {
            let apart = row.abs_diff(winner_row);
            let row_weight = self.row_weights[apart];
            if row_weight == 0.0 {
                continue;
            }
            let table = if self.col_weights.len() > 1 && apart % 2 == 1 { 1 + winner_row % 2 } else { 0 };
            let (weights, _) =
                self.col_weights[table][cols + first * LANES - winner_col..].as_chunks::<LANES>();
            let start = row * self.occupied.len() + first;
            for (at, (&weights, &occupied)) in weights.iter().zip(occupied).enumerate() {
                visit(start + at, f32x4::from(weights) * occupied * row_weight);
            }
        }
    }
}
