//! What a saved map records about its data, apart from the rows.

use super::checks::{is_length, is_vector, matrix, require, rows_of};
use crate::data::scaling::Scaling;
use crate::data::{Dataset, Origin, Summary};
use crate::error::{Error, Result};
use crate::numeric::eigen::Principal;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use crate::table::Reading;
use serde::{Deserialize, Serialize};

/// `mean` and the fields after it are in the working space, that is, after the columns are scaled.
#[derive(Serialize, Deserialize)]
pub struct SavedData {
    pub training_rows: usize,
    pub class_names: Vec<String>,
    pub reading: Option<Reading>,
    /// See [`rows_checksum`]. Maps from releases before 0.3.0 lack this.
    #[serde(default)]
    pub rows_checksum: Option<String>,
    pub scaling: Scaling,
    mean: Vec<f64>,
    spread: f64,
    principal_axes: Vec<Vec<f64>>,
    principal_variances: Vec<f64>,
}

impl SavedData {
    pub async fn of(data: &Dataset) -> Self {
        Self {
            training_rows: data.training_rows(),
            class_names: data.class_names.clone(),
            reading: data.reading.clone(),
            rows_checksum: rows_checksum(data).await,
            scaling: data.scaling.clone(),
            mean: data.principal.mean.clone(),
            spread: data.spread,
            principal_axes: rows_of(&data.principal.axes),
            principal_variances: data.principal.variances.clone(),
        }
    }

    pub fn summary(&self, features: &[String]) -> Result<Summary> {
        let dims = features.len();
        let Scaling { offsets, factors, zoom, cofactors, .. } = &self.scaling;
        require(dims > 0 && self.training_rows > 0, "features")?;
        require(self.reading.as_ref().is_none_or(|reading| reading.gives(features)), "features")?;
        require(is_vector(offsets, dims) && factors.len() == dims, "scaling factors")?;
        require(
            factors.iter().chain([zoom, &self.spread]).all(|&factor| is_length(factor)),
            "scaling factors",
        )?;
        require(cofactors.is_empty() || cofactors.len() == dims, "scaling factors")?;
        require(cofactors.iter().all(|&cofactor| cofactor >= 0.0), "scaling factors")?;
        require(is_vector(&self.mean, dims) && self.principal_axes.len() == 3, "principal axes")?;
        let variances = &self.principal_variances;
        require(is_vector(variances, 3) && variances[0] > 0.0, "principal axes")?;
        let principal = Principal {
            mean: self.mean.clone(),
            variances: variances.clone(),
            axes: matrix(&self.principal_axes, dims, "principal axes")?,
        };
        Ok(Summary {
            names: features.to_vec(),
            class_names: self.class_names.clone(),
            training_rows: self.training_rows,
            reading: self.reading.clone(),
            rows_checksum: self.rows_checksum.clone(),
            scaling: self.scaling.clone(),
            principal,
            spread: self.spread,
        })
    }

    /// Refuses `data` unless the map was trained on that data.
    pub fn check_against(&self, features: &[String], data: &Dataset) -> Result<()> {
        // A recorded reading fixes the names, except for those of rare categories that the map withholds.
        let has_same_names =
            data.names == features || (self.reading.is_some() && data.names.len() == features.len());
        let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-9;
        let has_same_shape = has_same_names
            && data.training_rows() == self.training_rows
            && data.class_names.len() == self.class_names.len();
        let has_same_mean = data.principal.mean.iter().zip(&self.mean).all(|(&a, &b)| is_near(a, b));
        if has_same_shape && has_same_mean && is_near(data.spread, self.spread) {
            return Ok(());
        }
        Err(Error::new("This table is not the one that the map was trained on."))
    }
}

/// A checksum of a table's numbers and labels, in their order. The way in which the file writes them does not affect it.
pub async fn rows_checksum(data: &Dataset) -> Option<String> {
    match &data.origin {
        Origin::Distribution(_) => return None,
        Origin::Absent { rows_checksum, .. } => return rows_checksum.clone(),
        Origin::Table { .. } => {}
    }
    let mut hasher = crc32fast::Hasher::new();
    for point in data.points.iter().chain(data.held_out.iter()) {
        hash(&mut hasher, point).await;
    }
    for row in data.distances.iter().flat_map(Matrix::iter) {
        hash(&mut hasher, row).await;
    }
    for &class in data.classes.iter().chain(&data.held_out_classes) {
        hasher.update(&(class as u32).to_le_bytes());
    }
    Some(format!("{:08x}", hasher.finalize()))
}

async fn hash(hasher: &mut crc32fast::Hasher, values: &[f64]) {
    // Adding zero turns -0 into 0.
    let bytes: Vec<u8> = values.iter().flat_map(|value| (value + 0.0).to_le_bytes()).collect();
    hasher.update(&bytes);
    work(20 * values.len() + 50).await;
}

/// Refuses `data` unless its rows have the `expected` checksum.
pub async fn check_rows(expected: Option<String>, data: &Dataset) -> Result<()> {
    if expected.is_none() || expected == rows_checksum(data).await {
        return Ok(());
    }
    Err(Error::new(
        "This table is not the one that the map was trained on: its rows are in another order, or some cells have \
         changed. Give the table as it was.",
    ))
}
