//! Counts the pinwheels of an orientation map: the points around which every orientation occurs once.

use crate::lattice::Lattice;
use crate::map::TrainedMap;
use crate::model::Measure;

/// Returns two counts: the pinwheels whose orientation turns the same way as a path around them, and those
/// where it turns the opposite way.
pub fn count(lattice: &Lattice, direction: impl Fn(usize) -> [f64; 2]) -> [usize; 2] {
    let mut counts = [0, 0];
    for row in 1..lattice.rows {
        for col in 1..lattice.cols {
            let last = row * lattice.cols + col;
            let first = last - lattice.cols - 1;
            let corners = [first, first + 1, last, last - 1].map(&direction);
            let turn: f64 = (0..4).map(|at| angle_between(corners[at], corners[(at + 1) % 4])).sum();
            // Around one cell of the lattice, the turns add up to 0 or ±2π.
            if turn.abs() > std::f64::consts::PI {
                counts[usize::from(turn < 0.0)] += 1;
            }
        }
    }
    counts
}

fn angle_between([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    libm::atan2(ax * by - ay * bx, ax * bx + ay * by)
}

pub fn measures(TrainedMap { data, model, .. }: &TrainedMap) -> Vec<Measure> {
    let columns = data.distribution().and_then(|it| it.orientation_columns());
    let (Some(columns), Some(lattice), Some(centers)) = (columns, &model.lattice, &model.centers) else {
        return Vec::new();
    };
    let [positive, negative] = count(lattice, |unit| columns.map(|column| centers[unit][column]));
    vec![
        Measure::new("positive_pinwheels", "Pinwheels, +", positive as f64),
        Measure::new("negative_pinwheels", "Pinwheels, −", negative as f64),
    ]
}
