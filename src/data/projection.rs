//! Projects points onto the stage, the plot of the data space. 2-D data and 3-D shapes keep their own
//! coordinates, and all other data is projected onto its principal axes.

use crate::data::Dataset;
use crate::numeric::matrix::add_scaled;

pub fn is_principal(data: &Dataset) -> bool {
    data.dims() > 2 && data.distribution().is_none()
}

pub fn project(data: &Dataset, point: &[f64]) -> [f64; 3] {
    if is_principal(data) {
        data.principal.scores(point)
    } else {
        [0, 1, 2].map(|axis| point.get(axis).copied().unwrap_or(0.0))
    }
}

/// Moves `point` parallel to the stage until its projection is `to`.
pub fn slide(data: &Dataset, point: &mut [f64], to: [f64; 2]) {
    if is_principal(data) {
        for (axis, target) in to.into_iter().enumerate() {
            add_scaled(point, target - data.principal.score(point, axis), &data.principal.axes[axis]);
        }
    } else {
        point.iter_mut().zip(to).for_each(|(value, target)| *value = target);
    }
}
