//! The questions that a view can ask about a map, and their answers. A question and its answer have the same
//! `kind`.

use super::floats::Floats;
use crate::map::merge_tree::Branch;
use crate::model::Measure;
use crate::note::Note;
use serde::{Deserialize, Serialize};

/// At most this many columns get a component plane.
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
    /// Unless `full` is set, the quality is estimated from a sample of the points.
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
    /// The density at the midpoints of `side` × `side` cells, row by row from the bottom. It is per unit area
    /// in the units that the axes show.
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
    /// `labels` holds the group of each unit. Without a merge tree, `found` equals `count` and `branches` is
    /// empty.
    Groups {
        labels: Floats,
        count: usize,
        found: usize,
        branches: Vec<Branch>,
        verdict: Note,
    },
    /// The problems found in the map. Only a finished run is diagnosed.
    Diagnosis {
        notes: Vec<Note>,
    },
    /// The result of hill-climbing. `curve` holds pairs of k and the number of clusters at that k.
    Climb {
        labels: Floats,
        pointers: Floats,
        tops: Floats,
        k: usize,
        curve: Floats,
        plateau: (usize, usize),
        /// For each plateau, the two values of k between which its length is measured, and its number of clusters.
        plateaus: Vec<[usize; 3]>,
    },
    Umatrix {
        values: Floats,
    },
    /// The winning unit of each point. `count` is the number of units that the map had at the time.
    Winners {
        units: Floats,
        count: usize,
    },
    /// The most common class among each unit's rows, or -1 for a unit without rows.
    Labels {
        classes: Floats,
    },
    Planes {
        planes: Vec<Plane>,
    },
    /// The centers, one after another, in the data's original units.
    Codebook {
        values: Floats,
    },
    /// The points, one after another, in the data's original units.
    Vectors {
        values: Floats,
    },
    /// The index of the point that is nearest to each unit.
    Nearest {
        points: Floats,
    },
    /// The natural logarithm of the density at each unit, minus the highest of these logarithms.
    Heights {
        values: Floats,
    },
    /// The densities between each pair of adjacent units on a line. The fitted power law is `factor` × (true
    /// density) ^ `exponent`.
    Magnification {
        places: Floats,
        unit_densities: Floats,
        true_densities: Floats,
        exponent: f64,
        factor: f64,
    },
    /// Both images hold red, green and blue from 0 to 255, row by row from the top. `error` is the root mean
    /// squared difference between them.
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
    /// `center` is in the data's original units.
    Unit {
        unit: usize,
        center: Vec<f64>,
    },
    /// The numbers of the last step for one unit, or for one point if the method has no units.
    Worked {
        node: usize,
        numbers: Vec<(&'static str, Vec<f64>)>,
    },
    /// `row` is the index among the table's data rows, starting at 0.
    Point {
        point: usize,
        row: usize,
        values: Vec<f64>,
    },
    Weights {
        node: usize,
        neighbors: Floats,
        weights: Floats,
        /// The attractive and the repulsive force on the node, for an embedding found by gradient descent.
        forces: Option<[[f64; 2]; 2]>,
    },
    /// For each point, `false_neighbors` counts how many of its `judged` nearest neighbors in the map are not
    /// its neighbors in the data. `missing_neighbors` counts the reverse.
    Faults {
        judged: usize,
        false_neighbors: Floats,
        missing_neighbors: Floats,
    },
    /// The distances of a sample of pairs, in the data and in the map, and their rank correlation.
    Shepard {
        in_data: Floats,
        in_map: Floats,
        correlation: f64,
    },
    /// The leading eigenvalues. The first two belong to the axes of the embedding.
    Spectrum {
        values: Vec<f64>,
        /// Whether the eigenvalues after the first two are only estimates from an iterative solver.
        are_estimates: bool,
    },
}

/// A component plane, which shows one column over the lattice. `shares` run from 0 at `low` to 1 at `high`,
/// and these two limits are in the column's original units.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plane {
    pub low: f64,
    pub high: f64,
    pub shares: Floats,
}
