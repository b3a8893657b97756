//! Fills in missing values, called gaps, so that methods get complete rows. A gap is stored as NaN.

use crate::numeric::matrix::Matrix;
use crate::numeric::task::{report, work};

/// The row and the column of each gap, in order.
pub fn find(points: &Matrix) -> Vec<(usize, usize)> {
    let places = points.values().iter().enumerate().filter(|(_, value)| value.is_nan());
    places.map(|(at, _)| (at / points.cols(), at % points.cols())).collect()
}

/// Picks the donors: the rows that gaps may borrow values from. They are few enough that every row with a gap
/// can be compared with all of them.
pub fn donors(points: &Matrix, gaps: usize) -> Matrix {
    const OPERATIONS: usize = 500_000_000;
    let affordable = OPERATIONS / points.cols() / gaps.clamp(1, points.rows());
    points.thinned(affordable.clamp(30, 2000))
}

/// Fills each gap from the nearest donor that has a value in that column, judged by the other columns. If no
/// donor has a value, the gap gets 0, which is close to the mean in the working space.
pub async fn fill_from_nearest(points: &mut Matrix, donors: &Matrix) {
    let count = points.rows();
    for (row, point) in points.iter_mut().enumerate() {
        work(point.len()).await;
        if !point.iter().any(|value| value.is_nan()) {
            continue;
        }
        let distances: Vec<f64> = donors.iter().map(|donor| mean_squared_difference(point, donor)).collect();
        for (column, value) in point.iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
            let offers = donors.iter().zip(&distances).filter(|(donor, _)| !donor[column].is_nan());
            let nearest = offers.reduce(|best, next| if next.1 < best.1 { next } else { best });
            *value = nearest.map_or(0.0, |(donor, _)| donor[column]);
        }
        report("Filling the gaps", row, count);
        work(4 * donors.values().len()).await;
    }
}

/// The mean squared difference over the columns that both rows have. It is infinite if they share none.
fn mean_squared_difference(a: &[f64], b: &[f64]) -> f64 {
    let mut sum = 0.0;
    let mut shared = 0.0;
    for difference in a.iter().zip(b).map(|(a, b)| a - b).filter(|difference| !difference.is_nan()) {
        sum += difference * difference;
        shared += 1.0;
    }
    if shared > 0.0 { sum / shared } else { f64::INFINITY }
}
