//! The U-matrix of a lattice. It is high where the lattice is stretched, which happens between clusters.

use crate::model::Model;
use crate::numeric::matrix::squared_distance;

/// For each unit, the mean distance from its center to the centers of its lattice neighbors.
pub fn umatrix(model: &Model) -> Option<Vec<f64>> {
    let lattice = model.lattice?;
    let centers = model.centers.as_ref()?;
    let mut sums = vec![(0.0, 0.0); lattice.units()];
    for [a, b] in lattice.edges() {
        let length = squared_distance(&centers[a], &centers[b]).sqrt();
        for unit in [a, b] {
            sums[unit] = (sums[unit].0 + length, sums[unit].1 + 1.0);
        }
    }
    Some(sums.iter().map(|&(length, links)| length / f64::max(links, 1.0)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::{Lattice, Shape};
    use crate::numeric::matrix::Matrix;

    #[test]
    fn a_border_unit_averages_over_the_links_that_it_has() {
        let centers =
            Matrix::from_fn(6, 2, |unit, axis| [[0.0, 1.0, 8.0][unit % 3], (unit / 3) as f64][axis]);
        let lattice = Lattice { shape: Shape::Rectangular, rows: 2, cols: 3 };
        let model = Model { centers: Some(centers), lattice: Some(lattice), ..Model::default() };
        assert_eq!(umatrix(&model).unwrap(), [1.0, 3.0, 4.0, 1.0, 3.0, 4.0]);
    }
}
