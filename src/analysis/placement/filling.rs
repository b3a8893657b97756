//! Fills the gaps in rows from a map, so that each is placed by the columns that it has.

use crate::data::gaps::fill_from_nearest;
use crate::map::TrainedMap;
use crate::model::{Placement, Plane};
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;

/// Each round takes the gaps a share of the way to the plane: the share of its axes that lies in the other columns.
const PROJECTION_ROUNDS: usize = 100;

/// Each NaN gets the value of the unit, or of the place on the plane, that is nearest in the other columns.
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
