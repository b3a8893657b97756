//! Fills in a row's missing values from a map, so that the row is placed by the columns that it does have.

use crate::data::gaps::fill_from_nearest;
use crate::map::TrainedMap;
use crate::model::{Placement, Plane};
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;

/// The number of alternating projections for a PCA map. Each round moves the missing values part of the way
/// to the plane. That part is the share of the plane's axes that lies in the known columns.
const PROJECTION_ROUNDS: usize = 100;

/// Replaces each NaN with the value from the unit, training row or point on the plane that is nearest in the
/// known columns.
pub async fn fill_gaps(TrainedMap { data, model, .. }: &TrainedMap, points: &mut Matrix) {
    match (&model.centers, &model.placement) {
        (Some(centers), _) => fill_from_nearest(points, centers).await,
        (None, Some(Placement::Projection(plane))) => fill_from_plane(points, plane).await,
        (None, _) => fill_from_nearest(points, &data.points).await,
    }
}

async fn fill_from_plane(points: &mut Matrix, plane: &Plane) {
    for point in points.iter_mut() {
        let gaps: Vec<usize> = (0..point.len()).filter(|&column| point[column].is_nan()).collect();
        if gaps.is_empty() {
            continue;
        }
        let mut foot = plane.mean.clone();
        for _ in 0..PROJECTION_ROUNDS {
            for &column in &gaps {
                point[column] = foot[column];
            }
            foot = plane.foot(point);
        }
        work(12 * PROJECTION_ROUNDS * point.len()).await;
    }
}
