//! The starting positions of a lattice's centers.

use super::{Lattice, Shape};
use crate::data::Dataset;
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::random::Stream;
use crate::params::{choices, params};
use std::f64::consts::{PI, TAU};

choices! {
    pub enum Start {
        Random = "random", "Random";
        Tangled = "tangled", "Tangled on purpose";
        Pca = "pca", "Principal plane";
    }
}

params! {
    pub struct StartParams {
        /// Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        /// data's first two principal axes. On a table, the random positions are randomly chosen rows.
        start: Start = Auto("random for data in the plane, otherwise pca", |facts, _| if facts.planar { "random" } else { "pca" }.into()) => {
            label: "Start", shared: true
        }
    }
}

impl Start {
    pub fn centers(self, lattice: &Lattice, data: &Dataset, random: &mut Stream) -> Matrix {
        if self == Self::Random {
            return scattered(lattice.units(), data, random);
        }
        let principal = &data.principal;
        let mut centers = Matrix::from_fn(lattice.units(), data.dims(), |_, axis| principal.mean[axis]);
        for (unit, center) in centers.iter_mut().enumerate() {
            for (axis, deviations) in self.in_plane(lattice, unit).into_iter().enumerate() {
                add_scaled(center, deviations * principal.variances[axis].sqrt(), &principal.axes[axis]);
            }
        }
        centers
    }

    /// A unit's starting coordinates along the first two principal axes, in standard deviations.
    fn in_plane(self, lattice: &Lattice, unit: usize) -> [f64; 2] {
        let span = |at: f64, length: f64| if length > 0.0 { 2.0 * at / length - 1.0 } else { 0.0 };
        let width = (lattice.cols - 1) as f64 + if lattice.rows > 1 { lattice.shift(1) } else { 0.0 };
        let across = span(lattice.position(unit)[0], width);
        let down = span((unit / lattice.cols) as f64, (lattice.rows - 1) as f64);
        // The longer side of the lattice lies along the first principal axis.
        let (long, short) = if lattice.cols >= lattice.rows { (across, down) } else { (down, across) };
        let angle = TAU * unit as f64 / lattice.units() as f64;
        match self {
            Self::Tangled if lattice.side() == lattice.units() => {
                [libm::sin(2.0 * angle), libm::cos(3.0 * angle)]
            }
            Self::Tangled => [1.3 * long, 1.3 * short * libm::sin(PI / 2.0 * long)],
            _ if lattice.shape == Shape::Ring => [libm::cos(angle), libm::sin(angle)],
            _ => [long, short],
        }
    }
}

/// Draws random centers. For a distribution they are uniform in its bounding box, as in Van Hulle (2002). A
/// table's bounding box is mostly empty, so its centers are random rows.
fn scattered(count: usize, data: &Dataset, random: &mut Stream) -> Matrix {
    match data.distribution().map(|distribution| distribution.bounds()) {
        Some(bounds) => {
            Matrix::from_fn(count, bounds.len(), |_, axis| random.between(bounds[axis][0], bounds[axis][1]))
        }
        None => data.points.select(&(0..count).map(|_| random.below(data.points.rows())).collect::<Vec<_>>()),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{assert_close, open_table};

    #[test]
    fn the_principal_start_lies_in_the_plane_of_the_data() {
        let mut run = open_table(
            "algorithm=som&rows=3&cols=3&start=pca&scale=none",
            "10,17,30\n10,23,30\n10,20,29\n10,20,31\n",
        );
        let centers = run.outcome().centers.unwrap();
        let long = 6f64.sqrt();
        let short = (2.0f64 / 3.0).sqrt();
        assert_close(&centers[4], &[10.0, 20.0, 30.0], 1e-6);
        assert_close(&centers[5], &[10.0, 20.0 + long, 30.0], 1e-6);
        assert_close(&centers[7], &[10.0, 20.0, 30.0 + short], 1e-6);
    }
}
