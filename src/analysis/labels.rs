//! Predicts the label of a point from a map.

use super::quality::accuracy::kernels;
use super::winners::{own_winners, two_nearest};
use crate::data::Dataset;
use crate::map::{Labeling, TrainedMap, cached};
use crate::model::Placement;
use crate::numeric::matrix::{Matrix, add_scaled};
use crate::numeric::task::work;
use crate::table::NO_LABEL;
use std::collections::BTreeMap;

/// Returns `None` if the data has no labels, or if the map has not learned anything yet.
pub async fn labeling(map: &TrainedMap) -> Option<Labeling> {
    cached(&map.analyses.labeling, find_labeling(map)).await
}

async fn find_labeling(map: &TrainedMap) -> Option<Labeling> {
    let TrainedMap { data, model, .. } = map;
    if data.classes.is_empty() {
        return None;
    }
    match (&model.centers, &model.placement) {
        (Some(centers), _) => Some(Labeling::Units(majorities(map, centers).await)),
        (None, Some(Placement::Projection(_))) => Some(Labeling::ClassMeans(class_means(data).await)),
        (None, Some(Placement::Interpolation | Placement::Descent)) => Some(Labeling::Rows),
        (None, None) => None,
    }
}

/// The class of each training point, or `None` if its row has no label.
fn known_classes(data: &Dataset) -> Vec<Option<usize>> {
    data.classes.iter().map(|&class| (data.class_names[class] != NO_LABEL).then_some(class)).collect()
}

/// The most common class among each unit's rows. A tie goes to the class that comes first in the table.
async fn majorities(map: &TrainedMap, centers: &Matrix) -> Vec<Option<usize>> {
    let mut counts = BTreeMap::new();
    for ([winner, _], class) in own_winners(map, centers).await.iter().zip(known_classes(&map.data)) {
        if let Some(class) = class {
            *counts.entry((winner.index, class)).or_insert(0) += 1;
        }
    }
    let mut majorities = vec![None; centers.rows()];
    let mut most = vec![0; centers.rows()];
    for ((unit, class), count) in counts {
        if count > most[unit] {
            most[unit] = count;
            majorities[unit] = Some(class);
        }
    }
    majorities
}

async fn class_means(data: &Dataset) -> Vec<Option<Vec<f64>>> {
    let mut sums = Matrix::zeros(data.class_names.len(), data.dims());
    let mut counts = vec![0.0; data.class_names.len()];
    for (point, class) in data.points.iter().zip(known_classes(data)) {
        if let Some(class) = class {
            add_scaled(&mut sums[class], 1.0, point);
            counts[class] += 1.0;
        }
        work(2 * point.len()).await;
    }
    let mean = |(sum, count): (&[f64], f64)| (count > 0.0).then(|| sum.iter().map(|it| it / count).collect());
    sums.iter().zip(counts).map(mean).collect()
}

/// Predicts the class of each of the `points`. The first `known` of them must be the map's own training
/// points.
pub async fn predict(map: &TrainedMap, points: &Matrix, known: usize) -> Option<Vec<usize>> {
    let TrainedMap { data, model, .. } = map;
    if let (Some(votes), Some(mut kernels)) = (&model.classes, kernels(model)) {
        let mut classes = Vec::with_capacity(points.rows());
        for point in points.iter() {
            classes.push(votes[kernels.best(point)]);
            work(kernels.cost()).await;
        }
        return Some(classes);
    }
    match labeling(map).await? {
        Labeling::Units(classes) => nearest_class(model.centers.as_ref()?, &classes, points).await,
        Labeling::ClassMeans(means) => {
            let (classes, means): (Vec<_>, Vec<_>) =
                means.into_iter().enumerate().filter_map(|(class, mean)| Some((Some(class), mean?))).unzip();
            nearest_class(&Matrix::from_rows(&means), &classes, points).await
        }
        Labeling::Rows => {
            let classes = known_classes(data);
            // A labeled training row is its own nearest neighbor. Skipping those rows saves comparing all
            // pairs.
            let open: Vec<_> =
                (0..points.rows()).filter(|&at| at >= known || classes[at].is_none()).collect();
            let found = nearest_class(&data.points, &classes, &points.select(&open)).await?;
            let mut predicted = data.classes[..known].to_vec();
            predicted.resize(points.rows(), 0);
            for (at, class) in open.into_iter().zip(found) {
                predicted[at] = class;
            }
            Some(predicted)
        }
    }
}

/// For each point, returns the class of the nearest of the `anchors` that has a class.
async fn nearest_class(anchors: &Matrix, classes: &[Option<usize>], points: &Matrix) -> Option<Vec<usize>> {
    let labeled: Vec<usize> = (0..classes.len()).filter(|&at| classes[at].is_some()).collect();
    if labeled.is_empty() {
        return None;
    }
    let winners = two_nearest(&anchors.select(&labeled), points).await;
    winners.iter().map(|[winner, _]| classes[labeled[winner.index]]).collect()
}
