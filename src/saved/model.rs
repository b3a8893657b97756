//! The model as a saved map stores it: in the working space, and exact to the bit.

use super::checks::{LARGEST, is_length, is_vector, matrix, require, rows_of};
use crate::algorithms::Output;
use crate::data::Dataset;
use crate::embedding::graph::{Edge, Graph, Weights};
use crate::embedding::objective::Objective;
use crate::error::Result;
use crate::lattice::{Lattice, Shape};
use crate::model::{Measure, Model, Placement, Plane};
use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::Matrix;
use crate::numeric::sparse::Sparse;
use crate::preset::Preset;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

type Rows = Vec<Vec<f64>>;

/// [`Model`] explains the parts. The lattice is not stored, because the preset gives it. Only a growing
/// lattice stores its number of rows.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedModel {
    centers: Option<Rows>,
    lattice_rows: Option<usize>,
    radii: Option<Vec<f64>>,
    density_radii: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neighborhood_width: Option<f64>,
    classes: Option<Vec<usize>>,
    graph: Option<SavedGraph>,
    pub embedding: Option<Rows>,
    center_embedding: Option<Rows>,
    placement: Option<SavedPlacement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<Objective>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spectrum: Vec<f64>,
    measures: Vec<Measure>,
    phase: String,
    notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedGraph {
    /// Each edge is two nodes and the distance between them.
    edges: Vec<(usize, usize, f64)>,
    bridges: usize,
    /// For each node, its neighbors and their weights.
    weights: Option<Vec<Vec<(usize, f64)>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedPlacement {
    Projection { mean: Vec<f64>, axes: Rows },
    Interpolation,
    Descent,
}

impl SavedModel {
    pub fn of(model: &Model) -> Self {
        let graph = model.graph.as_ref().map(|graph| SavedGraph {
            edges: graph.edges.iter().map(|edge| (edge.from, edge.to, edge.length)).collect(),
            bridges: graph.bridges,
            weights: model
                .weights
                .as_ref()
                .map(|weights| (0..graph.nodes).map(|node| weights.of(node)).collect()),
        });
        let placement = model.placement.as_ref().map(|placement| match placement {
            Placement::Projection(Plane { mean, axes }) => {
                SavedPlacement::Projection { mean: mean.clone(), axes: rows_of(axes) }
            }
            Placement::Interpolation => SavedPlacement::Interpolation,
            Placement::Descent => SavedPlacement::Descent,
        });
        Self {
            centers: model.centers.as_ref().map(rows_of),
            lattice_rows: model.lattice.map(|lattice| lattice.rows),
            radii: model.radii.clone(),
            density_radii: model.density_radii.clone(),
            neighborhood_width: model.neighborhood_width,
            classes: model.classes.clone(),
            graph,
            embedding: model.embedding.as_ref().map(rows_of),
            center_embedding: model.center_embedding.as_ref().map(rows_of),
            placement,
            objective: model.objective,
            spectrum: model.spectrum.clone(),
            measures: model.measures.iter().filter(|measure| measure.value.is_finite()).cloned().collect(),
            phase: model.phase.clone(),
            notes: model.notes.clone(),
        }
    }

    /// Builds the model, after checking each part against the other parts, the `preset` and the `data`.
    pub fn model(&self, preset: &Preset, data: &Dataset) -> Result<Model> {
        let capabilities = preset.algorithm.capabilities;
        let centers = self.centers.as_ref().map(|rows| matrix(rows, data.dims(), "centers")).transpose()?;
        let units = centers.as_ref().map_or(0, Matrix::rows);
        require(centers.is_some() == capabilities.has_units(&preset.values), "centers")?;
        require(centers.is_none() || units > 0, "centers")?;
        let mut lattice = None;
        if preset.has_fixed_lattice() {
            lattice = Some(Lattice::checked(&preset.values, data.dims())?);
        } else if capabilities.output == Output::Lattice {
            let rows = self.lattice_rows.unwrap_or(0);
            require((2..=units / 2).contains(&rows), "rows")?;
            lattice = Some(Lattice { shape: Shape::Rectangular, rows, cols: units / rows });
        }
        require(lattice.is_none_or(|lattice| lattice.units() == units), "centers")?;
        for radii in [&self.radii, &self.density_radii].into_iter().flatten() {
            require(radii.len() == units && radii.iter().all(|&radius| is_length(radius)), "radii")?;
        }
        if let Some(classes) = &self.classes {
            require(
                classes.len() == units && classes.iter().all(|&it| it < data.class_names.len()),
                "classes",
            )?;
        }
        let mut model = Model {
            centers,
            radii: self.radii.clone(),
            density_radii: self.density_radii.clone(),
            neighborhood_width: self.neighborhood_width,
            lattice,
            classes: self.classes.clone(),
            center_embedding: positions(self.center_embedding.as_ref(), units)?,
            placement: self.placement.as_ref().map(|it| it.placement(data.dims())).transpose()?,
            objective: self.objective,
            spectrum: self.spectrum.clone(),
            measures: self.measures.clone(),
            phase: self.phase.clone(),
            notes: self.notes.clone(),
            ..Model::default()
        };
        if data.has_rows() {
            model.embedding = positions(self.embedding.as_ref(), data.points.rows())?;
        }
        // Without units, a graph links the rows.
        let nodes = if units > 0 { units } else { data.points.rows() };
        if let Some(saved) = &self.graph {
            model.graph = Some(Rc::new(saved.graph(nodes)?));
            model.weights = saved.weights(nodes)?.map(Rc::new);
        }
        if matches!(model.placement, Some(Placement::Interpolation)) {
            let node_positions = if units > 0 { &model.center_embedding } else { &model.embedding };
            require(model.graph.is_some() && node_positions.is_some(), "positions")?;
        }
        if matches!(model.placement, Some(Placement::Descent)) {
            require(model.objective.is_some() && model.embedding.is_some(), "positions")?;
        }
        require(model.objective.is_none_or(|objective| objective.suits(nodes)), "objective")?;
        Ok(model)
    }
}

fn positions(saved: Option<&Rows>, count: usize) -> Result<Option<Matrix>> {
    let Some(rows) = saved else { return Ok(None) };
    require(rows.len() == count, "positions")?;
    matrix(rows, 2, "positions").map(Some)
}

impl SavedGraph {
    fn graph(&self, nodes: usize) -> Result<Graph> {
        let edges: Vec<_> = self.edges.iter().map(|&(from, to, length)| Edge { from, to, length }).collect();
        let fits =
            |edge: &Edge| edge.from < edge.to && edge.to < nodes && (0.0..=LARGEST).contains(&edge.length);
        require(edges.iter().all(fits) && self.bridges <= edges.len(), "edges")?;
        Ok(Graph { nodes, edges, bridges: self.bridges })
    }

    fn weights(&self, nodes: usize) -> Result<Option<Weights>> {
        let Some(rows) = &self.weights else { return Ok(None) };
        require(
            rows.len() == nodes && rows.iter().flatten().all(|&(neighbor, _)| neighbor < nodes),
            "weights",
        )?;
        let mut matrix = Sparse::default();
        for row in rows {
            for &(neighbor, weight) in row {
                matrix.push(neighbor, weight);
            }
            matrix.end_row();
        }
        let distinct = Distinct { firsts: (0..nodes).collect(), places: (0..nodes).collect() };
        Ok(Some(Weights { matrix, distinct: Rc::new(distinct) }))
    }
}

impl SavedPlacement {
    fn placement(&self, dims: usize) -> Result<Placement> {
        match self {
            Self::Projection { mean, axes } => {
                require(is_vector(mean, dims) && axes.len() == 2, "axes")?;
                Ok(Placement::Projection(Plane { mean: mean.clone(), axes: matrix(axes, dims, "axes")? }))
            }
            Self::Interpolation => Ok(Placement::Interpolation),
            Self::Descent => Ok(Placement::Descent),
        }
    }
}
