//! Orders the rows from the most typical to the least typical, so that the most telling names are shown first.
//!
//! The map is divided into regions: its units, or else the squares of a grid over its embedding. A row is typical if
//! it lies near its region's center in the data's space.

use crate::analysis::winners::own_winners;
use crate::map::TrainedMap;
use crate::numeric::matrix::{Matrix, add_scaled, squared_distance};
use crate::numeric::order::{ascending, sorted_by};
use crate::numeric::task::work;

const MOST_SQUARES_ACROSS: usize = 12;
/// The grid is coarser if its squares would hold fewer rows than this on average.
const LEAST_ROWS_PER_SQUARE: usize = 8;

/// Each point's region, and its squared distance from the center of that region.
type Regions = (Vec<usize>, Vec<f64>);

/// Returns the most typical point of each region, then the second most typical of each, and so on. Among equals, the
/// fuller region comes first. Returns `None` if the map has neither units nor an embedding.
pub async fn typical_order(map: &TrainedMap) -> Option<Vec<usize>> {
    let (regions, distances): Regions = match &map.model.centers {
        _ if !map.data.has_rows() => return None,
        Some(centers) => own_winners(map, centers)
            .await
            .iter()
            .map(|[winner, _]| (winner.index, winner.squared_distance))
            .unzip(),
        None => by_squares(&map.data.points, map.model.embedding.as_ref()?).await,
    };
    let nearest_first = ascending(&distances);
    let mut sizes = vec![0.0; regions.iter().max()? + 1];
    let mut ranks = vec![0.0; regions.len()];
    for &point in &nearest_first {
        ranks[point] = sizes[regions[point]];
        sizes[regions[point]] += 1.0;
    }
    work(100 * regions.len()).await;
    // The fraction lies between 0 and 1/2, so it only breaks ties.
    Some(sorted_by(&nearest_first, |&point| ranks[point] + 0.5 / sizes[regions[point]]))
}

async fn by_squares(points: &Matrix, embedding: &Matrix) -> Regions {
    let across = (points.rows() / LEAST_ROWS_PER_SQUARE).isqrt().clamp(1, MOST_SQUARES_ACROSS);
    let ranges = [0, 1].map(|axis| embedding.column_range(axis));
    let square_of = |position: &[f64]| {
        let [column, row] = [0, 1].map(|axis| {
            let (low, high) = ranges[axis];
            let share = (position[axis] - low) / (high - low);
            ((share * across as f64) as usize).min(across - 1)
        });
        row * across + column
    };
    let squares: Vec<usize> = embedding.iter().map(square_of).collect();

    let mut sizes = vec![0.0; across * across];
    for &square in &squares {
        sizes[square] += 1.0;
    }
    let mut means = Matrix::zeros(sizes.len(), points.cols());
    for (point, &square) in points.iter().zip(&squares) {
        add_scaled(&mut means[square], 1.0 / sizes[square], point);
        work(2 * point.len()).await;
    }
    let mut distances = Vec::with_capacity(points.rows());
    for (point, &square) in points.iter().zip(&squares) {
        distances.push(squared_distance(point, &means[square]));
        work(2 * point.len()).await;
    }
    (squares, distances)
}
