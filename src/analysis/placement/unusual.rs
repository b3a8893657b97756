//! Finds the new rows that are much farther from a map than its training rows are.
//!
//! A row is unusual if its distance to the map is more than twice the distance that 99% of the training rows stay
//! within. A map can fit its own rows perfectly, so that limit is never taken to be less than the same figure for the
//! distance from a training row to its nearest other row.

use crate::analysis::winners::{own_winners, two_nearest};
use crate::data::Dataset;
use crate::embedding::merged::Merged;
use crate::map::usual::Usual;
use crate::map::{TrainedMap, cached};
use crate::model::Placement;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::task::work;

const USUAL_SHARE: f64 = 0.99;
const MARGIN: f64 = 2.0;
/// The distance to the nearest other row is measured for at most this many rows.
const MOST_PROBES: usize = 500;
/// Unless the map consists of the rows themselves, that nearest row is looked for among at most this many.
const MOST_CANDIDATES: usize = 3000;

/// What is usual for the map's training rows, or `None` for a map that an earlier release saved without them.
pub async fn usual(map: &TrainedMap) -> Option<Usual> {
    cached(&map.analyses.usual, measure(map)).await
}

async fn measure(map: &TrainedMap) -> Option<Usual> {
    let TrainedMap { data, model, .. } = map;
    if !data.has_rows() {
        return None;
    }
    let points = &data.points;
    let (to_map, candidates) = match (&model.centers, &model.placement) {
        (Some(centers), _) => {
            let winners = own_winners(map, centers).await;
            (winners.iter().map(|[winner, _]| winner.squared_distance.sqrt()).collect(), MOST_CANDIDATES)
        }
        (None, Some(Placement::Projection(plane))) => {
            (each_row(points, |point| plane.distance(point)).await, MOST_CANDIDATES)
        }
        (None, _) => (Vec::new(), points.rows()),
    };
    let to_neighbor = neighbor_distances(&points.thinned(candidates)).await;
    let to_mean = each_row(points, |point| distance_to_mean(data, point)).await;
    Some(Usual {
        farthest_from_map: limit(&to_map).max(limit(&to_neighbor)),
        farthest_from_mean: limit(&to_mean),
        constant_features: constant_features(points).await,
    })
}

/// A stand-in for a map that does not record what is usual. The limits are multiples of the data's spread, and are wide
/// enough for nearly any table.
pub fn estimate(TrainedMap { data, model, .. }: &TrainedMap) -> Usual {
    // A constant column is scaled to exactly zero, and no principal axis or center leaves zero in it.
    let is_constant = |&feature: &usize| {
        let is_zero = |point: &[f64]| point[feature].abs() < 1e-9;
        data.principal.mean[feature] == 0.0
            && data.scaling.factors[feature] == data.scaling.zoom
            && is_zero(&data.principal.axes[0])
            && model.centers.as_ref().unwrap_or(&data.principal.axes.select(&[1])).iter().all(is_zero)
    };
    Usual {
        farthest_from_map: 2.0 * data.spread,
        farthest_from_mean: 5.0 * data.spread,
        constant_features: (0..data.dims()).filter(is_constant).collect(),
    }
}

/// Whether each of the `points` is unusual.
pub async fn find(map: &TrainedMap, usual: &Usual, points: &Matrix) -> Vec<bool> {
    let TrainedMap { data, model, .. } = map;
    if let (None, Some(Placement::Projection(plane))) = (&model.centers, &model.placement) {
        let is_unusual = |point: &[f64]| {
            plane.distance(point) > usual.farthest_from_map
                || distance_to_mean(data, point) > usual.farthest_from_mean
        };
        return each_row(points, is_unusual).await;
    }
    let nearest = two_nearest(model.centers.as_ref().unwrap_or(&data.points), points).await;
    nearest.iter().map(|[first, _]| first.squared_distance.sqrt() > usual.farthest_from_map).collect()
}

fn limit(distances: &[f64]) -> f64 {
    let rank = (USUAL_SHARE * distances.len() as f64) as usize;
    ascending(distances).get(rank).map_or(0.0, |&at| MARGIN * distances[at])
}

fn distance_to_mean(data: &Dataset, point: &[f64]) -> f64 {
    squared_distance(point, &data.principal.mean).sqrt()
}

async fn each_row<T>(points: &Matrix, result_of: impl Fn(&[f64]) -> T) -> Vec<T> {
    let mut results = Vec::with_capacity(points.rows());
    for point in points.iter() {
        results.push(result_of(point));
        work(12 * point.len()).await;
    }
    results
}

/// The distance from a row to the nearest different row, for a sample of the rows.
async fn neighbor_distances(points: &Matrix) -> Vec<f64> {
    let nodes = Merged::new(points, 1.0).await.nodes;
    let mut distances = Vec::new();
    let mut found = Vec::new();
    for probe in points.thinned(MOST_PROBES).iter() {
        nodes.nearest_to(probe, 2, &mut found).await;
        distances.extend(found.get(1).map(|other| other.squared_distance.sqrt()));
    }
    distances
}

async fn constant_features(points: &Matrix) -> Vec<usize> {
    let mut constant: Vec<usize> = (0..points.cols()).collect();
    for point in points.iter() {
        constant.retain(|&feature| point[feature] == points[0][feature]);
        work(2 * constant.len() + 1).await;
    }
    constant
}
