//! Finds the folds of a lattice in the plane, where its cells lie face down.

use crate::model::Model;

pub struct Folds {
    /// The triangles whose orientation is opposite to the majority's, or that have no area.
    pub triangles: Vec<[usize; 3]>,
    /// The share of all triangles that are folded. It is 0 for an ordered map, and about 0.5 for a random
    /// one.
    pub share: f64,
    /// The share of the total area that has the less common orientation.
    pub area_share: f64,
}

/// Returns the lattice's triangles, each with twice its area. The sign of the area says which side faces up.
/// Returns `None` unless the model is a lattice, and its data is two-dimensional.
pub fn signed_areas(model: &Model) -> Option<Vec<([usize; 3], f64)>> {
    let lattice = model.lattice?;
    let centers = model.centers.as_ref().filter(|centers| centers.cols() == 2)?;
    let area = |&[a, b, c]: &[usize; 3]| {
        let a = &centers[a];
        let b = &centers[b];
        let c = &centers[c];
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    Some(lattice.triangles().map(|triangle| (triangle, area(&triangle))).collect())
}

/// Returns `None` unless the model is a lattice with cells, and its data is two-dimensional.
pub fn folds(model: &Model) -> Option<Folds> {
    let cells = signed_areas(model)?;
    let facing = |side: f64| cells.iter().filter(|(_, area)| area * side > 0.0).count();
    let side = if facing(1.0) >= facing(-1.0) { 1.0 } else { -1.0 };
    let triangles: Vec<_> = cells.iter().filter(|(_, area)| area * side <= 0.0).map(|cell| cell.0).collect();
    let share = triangles.len() as f64 / cells.len() as f64;
    let covered = |side: f64| cells.iter().map(|(_, area)| (area * side).max(0.0)).sum::<f64>();
    let area_share = covered(1.0).min(covered(-1.0)) / (covered(1.0) + covered(-1.0));
    (!cells.is_empty()).then_some(Folds { triangles, share, area_share })
}
