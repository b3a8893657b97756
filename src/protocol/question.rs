//! What a view can ask of a map, and what it gets back. A question and its answer have the same `kind`.

use super::floats::Floats;
use crate::model::Measure;
use crate::note::Note;
use crate::parts::merge_tree::Branch;
use serde::{Deserialize, Serialize};

/// The columns that get a component plane.
pub const MOST_PLANES: usize = 100;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Question {
    Density,
    Truth,
    Measures,
    Radius,
    Groups,
    Climb,
    Diagnosis,
    Umatrix,
    Winners,
    Labels,
    Planes,
    Codebook,
    Vectors,
    Nearest,
    Heights,
    Magnification,
    Picture,
    Faults,
    Shepard,
    Spectrum,
    /// Unless it is `full`, it is judged on a sample of the points.
    Quality {
        full: bool,
    },
    Unit {
        unit: usize,
    },
    Point {
        point: usize,
    },
    Weights {
        node: usize,
    },
    Worked {
        node: usize,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Answer {
    /// Values at the midpoints of `side` × `side` cells, row by row from the bottom, per unit area of the axes' ticks.
    Density {
        side: usize,
        bounds: [[f64; 2]; 2],
        estimate: Floats,
    },
    Truth {
        side: usize,
        bounds: [[f64; 2]; 2],
        values: Floats,
    },
    Measures {
        measures: Vec<Measure>,
    },
    Radius {
        radii: Floats,
        scores: Floats,
        best: f64,
        by_mse: bool,
    },
    /// `labels` has the group of each unit. Without a merge tree, `found` is `count` and there are no `branches`.
    Groups {
        labels: Floats,
        count: usize,
        found: usize,
        branches: Vec<Branch>,
        verdict: Note,
    },
    /// What is wrong with the map, if its run has finished.
    Diagnosis {
        notes: Vec<Note>,
    },
    /// `curve` holds pairs of k and the number of clusters.
    Climb {
        labels: Floats,
        pointers: Floats,
        tops: Floats,
        k: usize,
        curve: Floats,
        plateau: (usize, usize),
    },
    Umatrix {
        values: Floats,
    },
    /// The unit of each point, out of the `count` that the map had then.
    Winners {
        units: Floats,
        count: usize,
    },
    /// The commonest class among each unit's rows, or -1 if it has none.
    Labels {
        classes: Floats,
    },
    Planes {
        planes: Vec<Plane>,
    },
    /// The centers, one after the other, in the data's own units.
    Codebook {
        values: Floats,
    },
    /// The same for the points.
    Vectors {
        values: Floats,
    },
    /// The point nearest to each unit.
    Nearest {
        points: Floats,
    },
    /// The natural logarithm of the density at each unit, less that of the highest.
    Heights {
        values: Floats,
    },
    /// Between each two units on a line. The fit is `factor` × the true density ^ `exponent`.
    Magnification {
        places: Floats,
        unit_densities: Floats,
        true_densities: Floats,
        exponent: f64,
        factor: f64,
    },
    /// Red, green and blue from 0 to 255, row by row from the top. `error` is the root of their mean squared difference.
    Picture {
        width: usize,
        height: usize,
        original: Floats,
        rebuilt: Floats,
        bits_per_pixel: f64,
        error: f64,
    },
    Quality {
        trustworthiness: f64,
        continuity: f64,
        auc: f64,
        sampled: bool,
        rnx: Floats,
    },
    /// `center` is in the data's own units.
    Unit {
        unit: usize,
        center: Vec<f64>,
    },
    /// The numbers of the last step for a unit or, without units, for a point.
    Worked {
        node: usize,
        numbers: Vec<(&'static str, Vec<f64>)>,
    },
    /// `row` counts the table's data rows from 0.
    Point {
        point: usize,
        row: usize,
        values: Vec<f64>,
    },
    Weights {
        node: usize,
        neighbors: Floats,
        weights: Floats,
        /// The pull and the push on the node in its embedding, if that is found by descent.
        forces: Option<[[f64; 2]; 2]>,
    },
    /// For each point, how many of its `judged` nearest in the map are false, and how many of those in the data are missing.
    Faults {
        judged: usize,
        false_neighbors: Floats,
        missing_neighbors: Floats,
    },
    /// The distances of some pairs. `correlation` is that of their ranks.
    Shepard {
        in_data: Floats,
        in_map: Floats,
        correlation: f64,
    },
    /// The first two belong to the axes.
    Spectrum {
        values: Vec<f64>,
    },
}

/// One column over the lattice: `shares` run from 0 at `low` to 1 at `high`, which are in its own units.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plane {
    pub low: f64,
    pub high: f64,
    pub shares: Floats,
}
