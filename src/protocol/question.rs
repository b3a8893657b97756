//! The questions that a view can ask about a map, and their answers. A question and its answer have the same
//! `kind`.

use super::floats::Floats;
use crate::analysis::rows::contrast::Difference;
use crate::map::merge_tree::Branch;
use crate::model::Measure;
use crate::note::Note;
use serde::{Deserialize, Serialize};

/// At most this many columns get a component plane.
pub const MOST_PLANES: usize = 100;

#[derive(Clone, Deserialize)]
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
    Typical,
    HeldOut,
    /// The columns are counted from 0, through the features and then through the scene's other columns.
    Columns {
        columns: Vec<usize>,
    },
    Neighbors {
        point: usize,
    },
    Placed {
        points: Vec<usize>,
    },
    /// The selection consists of the `points`, and of the rows of the `units`.
    Contrast {
        points: Vec<usize>,
        units: Vec<usize>,
    },
    /// If `as_pictures` is set, the features come as `values` and not as cells.
    Listing {
        points: Vec<usize>,
        as_pictures: bool,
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
    /// The points, from the most typical to the least typical.
    Typical {
        points: Floats,
    },
    /// The x, y and z of each held-out point on the stage, and its nearest unit if the map has units.
    HeldOut {
        points: Floats,
        units: Floats,
    },
    Columns {
        columns: Vec<Column>,
    },
    /// The points that are nearest to `point`, held-out points included. `space` is a sentence that says how the
    /// distances were measured.
    Neighbors {
        point: usize,
        points: Vec<usize>,
        distances: Vec<f64>,
        space: String,
    },
    /// The x and y at which the embedding places each of the `points`.
    Placed {
        points: Vec<usize>,
        positions: Floats,
    },
    /// The columns in which a selection differs most from the other training rows.
    Contrast {
        differences: Vec<Difference>,
    },
    /// The table's cells for some points, without their names and labels. The columns that were not learned from
    /// come first. `omitted` counts the columns that did not fit.
    Listing {
        columns: Vec<String>,
        cells: Vec<Vec<String>>,
        omitted: usize,
        values: Floats,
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

/// A column that colors the rows. It has one value for each point, which is NaN if the value is missing. In a column
/// of `categories`, the value is an index, and an index beyond the list stands for all further categories. In any
/// other column, the value is 0 at `low` and 1 at `high`, and only outliers lie beyond those.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Column {
    pub index: usize,
    pub values: Floats,
    pub categories: Option<Vec<String>>,
    pub is_label: bool,
    /// Whether `low` and `high` are days since 1970.
    pub is_date: bool,
    pub low: f64,
    pub high: f64,
    pub unit: String,
}
