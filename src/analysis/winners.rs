//! Finds the nearest units of each point.

use super::placement::filling::fill_gaps;
use crate::map::{TrainedMap, cached};
use crate::numeric::matrix::Matrix;
use crate::numeric::packed::Match;
use crate::numeric::search::closest::closest;
use std::borrow::Cow;
use std::rc::Rc;

pub async fn two_nearest(centers: &Matrix, points: &Matrix) -> Vec<[Match; 2]> {
    closest(centers, points, "Finding each row's unit").await
}

pub async fn units_of(centers: &Matrix, points: &Matrix) -> Vec<usize> {
    two_nearest(centers, points).await.iter().map(|[winner, _]| winner.index).collect()
}

/// The two nearest units of each training point as it is stored. The result is cached, because many analyses
/// need it and it is slow on a large table.
pub async fn own_winners(map: &TrainedMap, centers: &Matrix) -> Rc<Vec<[Match; 2]>> {
    cached(&map.analyses.winners, async { Rc::new(two_nearest(centers, &map.data.points).await) }).await
}

/// The nearest unit of each of the `points`, which must be the map's [`placed_points`].
pub async fn placed_units(map: &TrainedMap, centers: &Matrix, points: &Matrix) -> Vec<usize> {
    if map.data.moves() || !map.data.gaps.is_empty() {
        return units_of(centers, points).await;
    }
    own_winners(map, centers).await.iter().map(|[winner, _]| winner.index).collect()
}

/// The training points as the map sees them at its step. Moving data is moved to that step, and missing
/// values are filled in from the units.
pub async fn placed_points(map: &TrainedMap) -> Cow<'_, Matrix> {
    let data = &map.data;
    if data.moves() {
        return Cow::Owned(map.points(usize::MAX));
    }
    if data.gaps.is_empty() || map.model.centers.is_none() {
        return Cow::Borrowed(&data.points);
    }
    let mut points = data.with_gaps(data.points.clone());
    fill_gaps(map, &mut points).await;
    Cow::Owned(points)
}
