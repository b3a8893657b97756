//! Lattices of units. This file holds their geometry: units are numbered row by row, and neighbors are a
//! distance of 1 apart. The submodules hold what lattice methods share: the codebook, the neighborhood
//! function, and the starting positions.

pub mod codebook;
pub mod neighborhood;
pub mod smoothing;
pub mod start;

use crate::error::{Error, Result, with_commas};
use crate::params::{Facts, Values, choices, params};
use serde::Serialize;

pub const MOST_UNITS: usize = 40_000;
/// The largest codebook, counted as units × data columns.
pub const MOST_WEIGHTS: usize = 2_000_000;

/// The distance between the rows of a hexagonal lattice, √3 / 2.
pub const HEXAGONAL_PITCH: f64 = 0.866_025_403_784_438_6;

choices! {
    #[derive(Serialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    pub enum Shape {
        Rectangular = "rectangular", "Rectangular";
        Hexagonal = "hexagonal", "Hexagonal";
        Chain = "chain", "Chain";
        Ring = "ring", "Ring";
        Torus = "torus", "Torus";
    }
}

params! {
    pub struct LatticeParams {
        /// How the units are connected. A chain or a ring puts all rows × columns units in a single line.
        lattice: Shape = Word("rectangular") => { label: "Lattice", shared: true }
        /// The number of lattice rows.
        rows: usize = Auto("10 for data in the plane, otherwise 8 to 20, depending on the number of data rows", |facts, _| default_side(facts).into()) => {
            label: "Rows", label_suffices: true, limits: (1.0, 2000.0), slider: Some((1.0, 40.0)), main: true, shared: true
        }
        /// The number of lattice columns.
        cols: usize = Auto("the same default as the lattice rows", |facts, _| default_side(facts).into()) => {
            label: "Columns", label_suffices: true, limits: (1.0, 2000.0), slider: Some((1.0, 40.0)), main: true, shared: true
        }
    }
}

fn default_side(facts: &Facts) -> f64 {
    match facts.rows {
        _ if facts.planar => 10.0,
        0..1000 => 8.0,
        1000..5000 => 12.0,
        5000..50_000 => 16.0,
        _ => 20.0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lattice {
    pub shape: Shape,
    pub rows: usize,
    pub cols: usize,
}

impl Lattice {
    pub fn read(values: &Values) -> Self {
        let LatticeParams { lattice: shape, rows, cols } = LatticeParams::read(values);
        match shape {
            Shape::Chain | Shape::Ring => Self { shape, rows: 1, cols: rows * cols },
            _ => Self { shape, rows, cols },
        }
    }

    /// Reads the lattice from `values`, and refuses it if it is too large for data with `dims` columns.
    pub fn checked(values: &Values, dims: usize) -> Result<Self> {
        let lattice = Self::read(values);
        let most = MOST_UNITS.min(MOST_WEIGHTS / dims);
        if lattice.units() > most {
            let asked = with_commas(lattice.units());
            let most = with_commas(most);
            let message = format!(
                "The lattice has {asked} units (rows × cols), but the limit for {dims}-dimensional data is {most}."
            );
            return Err(Error::at("rows", message).with_fix("Use 24 × 24", "rows=24&cols=24"));
        }
        Ok(lattice)
    }

    pub fn units(&self) -> usize {
        self.rows * self.cols
    }

    pub fn side(&self) -> usize {
        self.rows.max(self.cols)
    }

    pub fn wraps(&self) -> bool {
        matches!(self.shape, Shape::Ring | Shape::Torus)
    }

    /// How far a row is shifted to the right. Hexagonal lattices shift every second row, as SOM_PAK does.
    pub fn shift(&self, row: usize) -> f64 {
        if self.shape == Shape::Hexagonal && row % 2 == 1 { 0.5 } else { 0.0 }
    }

    fn pitch(&self) -> f64 {
        if self.shape == Shape::Hexagonal { HEXAGONAL_PITCH } else { 1.0 }
    }

    pub fn position(&self, unit: usize) -> [f64; 2] {
        let row = unit / self.cols;
        let col = unit % self.cols;
        [col as f64 + self.shift(row), row as f64 * self.pitch()]
    }

    /// The horizontal distance for a column `offset`. If the lattice wraps, it is measured the shorter way
    /// around.
    pub fn across(&self, offset: f64) -> f64 {
        if self.wraps() { offset.abs().min((self.cols as f64 - offset.abs()).abs()) } else { offset.abs() }
    }

    /// The vertical distance between two rows whose indices differ by `apart`.
    pub fn down(&self, apart: usize) -> f64 {
        self.pitch() * if self.wraps() { apart.min(self.rows - apart) } else { apart } as f64
    }

    pub fn squared_distance(&self, a: usize, b: usize) -> f64 {
        let x = self.across(self.position(a)[0] - self.position(b)[0]);
        let y = self.down((a / self.cols).abs_diff(b / self.cols));
        x * x + y * y
    }

    /// Returns whether two units are adjacent. On a square grid the diagonals count, so a unit has eight
    /// neighbors.
    pub fn adjacent(&self, a: usize, b: usize) -> bool {
        a != b && self.squared_distance(a, b) < 2.5
    }

    /// The pairs of units at distance 1, lower index first.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        let Self { rows, cols, .. } = *self;
        let mut edges = Vec::with_capacity(3 * self.units());
        for unit in 0..self.units() {
            let row = unit / cols;
            let col = unit % cols;
            if col + 1 < cols {
                edges.push([unit, unit + 1]);
            } else if self.wraps() && cols > 2 {
                edges.push([unit + 1 - cols, unit]);
            }
            if row + 1 < rows {
                edges.push([unit, unit + cols]);
                let slanted = if row % 2 == 1 { col + 1 } else { col.wrapping_sub(1) };
                if self.shape == Shape::Hexagonal && slanted < cols {
                    edges.push([unit, (row + 1) * cols + slanted]);
                }
            } else if self.wraps() && rows > 2 {
                edges.push([col, unit]);
            }
        }
        edges
    }

    /// Cuts each cell of the lattice into two triangles, all with the same orientation. Cells that wrap
    /// around the edge are left out.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let lattice = *self;
        let corners = (0..self.units() - self.cols).filter(move |unit| (unit + 1) % lattice.cols != 0);
        corners.flat_map(move |a| {
            let b = a + 1;
            let c = a + lattice.cols;
            let d = a + lattice.cols + 1;
            if lattice.shift(a / lattice.cols) > 0.0 {
                [[a, b, d], [a, d, c]]
            } else {
                [[a, b, c], [b, d, c]]
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexagonal_unit_has_six_neighbors_at_one_and_the_next_at_root_three() {
        let lattice = Lattice { shape: Shape::Hexagonal, rows: 5, cols: 5 };
        let mut distances: Vec<f64> = (0..25).map(|unit| lattice.squared_distance(12, unit).sqrt()).collect();
        distances.sort_by(f64::total_cmp);
        assert!(distances[1..7].iter().all(|distance| (distance - 1.0).abs() < 1e-12));
        assert!((distances[7] - 3f64.sqrt()).abs() < 1e-12);
    }

    #[test]
    fn edges_are_exactly_the_pairs_at_distance_one() {
        for shape in [Shape::Rectangular, Shape::Hexagonal, Shape::Torus] {
            for (rows, cols) in [(1, 1), (1, 5), (2, 2), (2, 5), (5, 2), (4, 3), (6, 1)] {
                let lattice = Lattice { shape, rows, cols };
                let pairs = (0..rows * cols).flat_map(|a| (a + 1..rows * cols).map(move |b| [a, b]));
                let close: Vec<_> =
                    pairs.filter(|&[a, b]| (lattice.squared_distance(a, b) - 1.0).abs() < 1e-9).collect();
                let mut edges = lattice.edges();
                edges.sort_unstable();
                assert_eq!(edges, close, "{lattice:?}");
            }
        }
    }
}
