//! What a method has learned, described in parts that all methods share.

use crate::embedding::graph::{Graph, Weights};
use crate::embedding::merged::Merged;
use crate::embedding::objective::Objective;
use crate::lattice::Lattice;
use crate::numeric::matrix::{Matrix, add_scaled, squared_distance};
use crate::numeric::task::work;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::rc::Rc;

/// A snapshot of what a learner has learned. Each method fills in the parts that it has. Views and measures
/// are chosen by those parts, and never by the method's name.
///
/// Positions and lengths are in the data set's working space.
#[derive(Clone, Default)]
pub struct Model {
    /// The center of each unit. If there is a lattice, the units are listed row by row.
    pub centers: Option<Matrix>,
    /// The radius of each unit's Gaussian kernel.
    pub radii: Option<Vec<f64>>,
    /// The radii to use in a density estimate, where they differ from `radii`.
    pub density_radii: Option<Vec<f64>>,
    /// Present if the factor from `radii` to the radii of a density estimate is left to be chosen from the
    /// data. The choice needs this width of the neighborhood, to tell how far each row pulled each center.
    pub neighborhood_width: Option<f64>,
    pub lattice: Option<Lattice>,
    /// Links between the centers, or between the data's rows if there are no centers.
    pub graph: Option<Rc<Graph>>,
    /// The weights that each node of `graph` gives its neighbors.
    pub weights: Option<Rc<Weights>>,
    /// A position in the plane for each row of the data.
    pub embedding: Option<Matrix>,
    /// A position in the plane for each center.
    pub center_embedding: Option<Matrix>,
    /// For an embedding, how a new row gets its position in the plane.
    pub placement: Option<Placement>,
    /// The objective that an iterative embedding minimizes.
    pub objective: Option<Objective>,
    /// The distinct rows or units that are embedded, if the learner has already computed them.
    pub merged: Option<Rc<Merged>>,
    /// The eigenvalues of the two axes, and estimates of the next few.
    pub spectrum: Vec<f64>,
    /// For a rule that the user typed: each unit's lattice distance from the winner, and its pull, for a
    /// sample that falls on the middle unit.
    pub pulls: Vec<[f64; 2]>,
    /// The class that each unit votes for, in a supervised method.
    pub classes: Option<Vec<usize>>,
    /// The details of the last step, if it was a single step that learned from one sample.
    pub update: Option<Update>,
    /// Measures that only the learner knows, such as its objective.
    pub measures: Vec<Measure>,
    /// What the learner is doing, in a few words, if it has phases.
    pub phase: String,
    /// Things that the user should know about the result.
    pub notes: Vec<String>,
}

impl Model {
    /// The edges of the lattice or graph. They link units, or rows if there are no units.
    pub fn edges(&self) -> Option<Vec<[usize; 2]>> {
        match (&self.lattice, &self.graph) {
            (Some(lattice), _) => Some(lattice.edges()),
            (None, Some(graph)) => Some(graph.edges.iter().map(|edge| [edge.from, edge.to]).collect()),
            (None, None) => None,
        }
    }

    /// The positions of the units in the embedding, or of the rows if there are no units.
    pub fn node_embedding(&self) -> Option<&Matrix> {
        self.center_embedding.as_ref().or(self.embedding.as_ref())
    }

    pub fn embedded_nodes(&self) -> usize {
        self.node_embedding().map_or(0, Matrix::rows)
    }

    /// Returns whether both models have learned the same numbers. The rows' positions are not compared if
    /// they follow from the centers or from a projection.
    pub fn matches(&self, other: &Self) -> bool {
        self.centers == other.centers
            && self.radii == other.radii
            && self.center_embedding == other.center_embedding
            && (self.centers.is_some() || self.placement_is_a_formula() || self.embedding == other.embedding)
    }

    fn placement_is_a_formula(&self) -> bool {
        matches!(self.placement, Some(Placement::Projection(_)))
    }

    /// Sets the radii of the density estimate to `factor` times the kernels' radii.
    pub fn scale_density_radii(&mut self, factor: f64) {
        self.density_radii = self.radii.as_ref().map(|radii| radii.iter().map(|it| it * factor).collect());
    }
}

#[derive(Clone, Debug)]
pub enum Placement {
    Projection(Plane),
    /// A new row is reconstructed from its nearest node and that node's graph neighbors. The same weights
    /// then give its position in the map.
    Interpolation,
    /// A new row minimizes the model's objective, while the map stays fixed.
    Descent,
}

/// A plane through `mean`. Each of its two axes has length 1, or is all zeros if the data lies on a line.
#[derive(Clone, Debug)]
pub struct Plane {
    pub mean: Vec<f64>,
    pub axes: Matrix,
}

impl Plane {
    /// Projects the points on the plane. Returns two coordinates for each point, multiplied by `zoom`.
    pub async fn project(&self, points: &Matrix, zoom: f64) -> Matrix {
        let mut positions = Vec::with_capacity(2 * points.rows());
        for point in points.iter() {
            positions.extend(self.coordinates(point).map(|coordinate| coordinate * zoom));
            work(6 * point.len()).await;
        }
        Matrix::from_values(2, positions)
    }

    fn coordinates(&self, point: &[f64]) -> [f64; 2] {
        let along = |axis: &[f64]| -> f64 {
            point.iter().zip(&self.mean).zip(axis).map(|((x, mean), direction)| (x - mean) * direction).sum()
        };
        // Adding zero turns -0 into 0.
        [along(&self.axes[0]) + 0.0, along(&self.axes[1]) + 0.0]
    }

    /// The point on the plane that is nearest to `point`.
    pub fn foot(&self, point: &[f64]) -> Vec<f64> {
        let mut foot = self.mean.clone();
        for (coordinate, axis) in self.coordinates(point).into_iter().zip(self.axes.iter()) {
            add_scaled(&mut foot, coordinate, axis);
        }
        foot
    }

    pub fn distance(&self, point: &[f64]) -> f64 {
        squared_distance(point, &self.foot(point)).sqrt()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measure {
    /// The measure's name in the `measures` of the CLI's output.
    #[cfg_attr(test, ts(type = "string"))]
    pub key: Cow<'static, str>,
    #[cfg_attr(test, ts(type = "string"))]
    pub label: Cow<'static, str>,
    pub value: f64,
}

impl Measure {
    pub fn new(key: &'static str, label: &'static str, value: f64) -> Self {
        Self { key: key.into(), label: label.into(), value }
    }
}

/// One step of an online rule, with the numbers that a student needs to check it by hand.
#[derive(Clone, Debug, Default)]
pub struct Update {
    pub sample: Vec<f64>,
    pub winner: usize,
    /// Each unit's neighborhood weight.
    pub neighborhood: Vec<f64>,
    pub centers_before: Matrix,
    pub radii_before: Option<Vec<f64>>,
    /// The scheduled values that this step used, under the names that the method's notes page gives them.
    pub scheduled: Vec<(&'static str, f64)>,
    /// Each node's graph distance from the winner, if the neighborhood weights are based on that distance.
    pub graph_distances: Option<Vec<f64>>,
    /// Further values for each unit, under the names that the method's notes page gives them.
    pub columns: Vec<(&'static str, Vec<f64>)>,
    /// Whether the step happened in the embedding of the graph's nodes, instead of in the data's space.
    pub embedded: bool,
}

impl Update {
    pub fn scheduled_value(&self, name: &str) -> f64 {
        self.scheduled.iter().find(|(held, _)| *held == name).map_or(0.0, |&(_, value)| value)
    }
}
