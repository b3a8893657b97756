//! Finds the rows that are nearest to one row, by comparing it with every other row.

use crate::data::Dataset;
use crate::numeric::matrix::squared_distance;
use crate::numeric::order::ascending;
use crate::numeric::task::work;

/// Returns up to `count` other points with their distances from `point`, nearest first. Held-out points take part.
/// A distance is the given one if the table is a distance matrix, and otherwise a length in the scaled columns.
pub async fn nearest_points(data: &Dataset, point: usize, count: usize) -> Vec<(usize, f64)> {
    let given = data.table().and_then(|table| table.distances());
    let mut distances = Vec::with_capacity(data.all_points());
    for other in 0..data.all_points() {
        distances.push(match given {
            Some(given) => given[data.row_of(point)][data.row_of(other)],
            None => squared_distance(data.point(point), data.point(other)).sqrt() * data.scaling.zoom,
        });
        work(2 * data.dims() + 20).await;
    }
    let others = ascending(&distances).into_iter().filter(|&other| other != point);
    others.take(count).map(|other| (other, distances[other])).collect()
}
