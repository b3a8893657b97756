//! Collects the measures of a map. Which measures apply depends on the parts that its model has.

use super::classics::{compression, magnification, pinwheels, tour};
use super::quality::accuracy::{self, accuracy};
use super::quality::divergence;
use super::quality::folds::folds;
use super::winners::{own_winners, two_nearest};
use super::{Effort, density, quality};
use crate::map::{TrainedMap, cached};
use crate::model::{Measure, Model};
use crate::numeric::matrix::{Matrix, spread_over};
use crate::numeric::mean;
use crate::numeric::packed::Match;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The keys of the measures that belong to particular data sets, and that those data sets exist to show.
pub const OF_THE_DATA: &[&str] =
    &["tour_length", "positive_pinwheels", "negative_pinwheels", "magnification"];

/// The keys of all measures, by the kind of method that can have them. The goal of an exercise is checked
/// against these lists before any map exists, so a new measure must be added here.
pub const OF_ANY_METHOD: &[&str] = &[
    "quantization_error",
    "distortion",
    "dead_units",
    "topographic_error",
    "purity",
    "trustworthiness",
    "continuity",
    "rnx_auc",
    "shortcuts",
    "magnification",
    "bits_per_pixel",
    "units",
    "recycled_units",
    "tour_length",
    "two_opt_length",
];
pub const OF_LATTICES: &[&str] = &[
    "folded_share",
    "mean_radius",
    "training_accuracy",
    "held_out_accuracy",
    "positive_pinwheels",
    "negative_pinwheels",
    "energy",
    "free_energy",
    "log_correlation",
    "net_length",
    "penalized_log_likelihood",
];
pub const OF_EMBEDDINGS: &[&str] =
    &["stress", "divergence", "eigenvalue_1", "eigenvalue_2", "reach", "map_radius"];
/// A lattice has these measures too. They are computed together, from its density estimate.
pub const OF_THE_DENSITY: &[&str] = &[
    "best_radius",
    "best_density_scale",
    "mse",
    "held_out_log_likelihood",
    "training_log_likelihood",
    "refit_mse",
    "refit_held_out_log_likelihood",
    "refit_training_log_likelihood",
];

/// The measures of the final result, computed with full effort and cached.
pub async fn full_measures(map: &TrainedMap) -> Vec<Measure> {
    cached(&map.analyses.measures, measure(map, Effort::Full)).await
}

/// With more rows than this, even the last point of a curve is estimated from a sample.
const MOST_ROWS_FOR_EXACT_END: usize = 20_000;

/// The measures for one point on the learning curves. They are estimated from samples, except that the last point
/// shows the values of the result, so that a curve ends where the result and Table 1 say.
pub async fn curve_point(map: &TrainedMap, is_last: bool) -> Vec<Measure> {
    let mut measures = measure(map, Effort::Live).await;
    if is_last && map.data.points.rows() <= MOST_ROWS_FOR_EXACT_END {
        let exact = full_measures(map).await;
        for measure in &mut measures {
            measure.value =
                exact.iter().find(|it| it.key == measure.key).map_or(measure.value, |it| it.value);
        }
    }
    measures
}

/// Computes every measure that applies. Lengths are in the data's units, after its columns are weighted.
pub async fn measure(map: &TrainedMap, effort: Effort) -> Vec<Measure> {
    measures_including(map, effort, None).await
}

/// The value that one measure has in the final result. This skips the work that only other measures need.
pub async fn one_measure(map: &TrainedMap, key: &str) -> Option<f64> {
    let measures = measures_including(map, Effort::Full, Some(key)).await;
    measures.iter().find(|measure| measure.key == key).map(|measure| measure.value)
}

/// Computes all measures, or only the quick ones and those that are computed together with the `wanted` one.
async fn measures_including(map: &TrainedMap, effort: Effort, wanted: Option<&str>) -> Vec<Measure> {
    let TrainedMap { data, model, .. } = map;
    let wants = |keys: &[&str]| wanted.is_none_or(|key| keys.contains(&key));
    let mut measures = Vec::new();
    if wants(&["trustworthiness", "continuity", "rnx_auc", "shortcuts"]) {
        measures.extend(quality::measures(map, effort).await);
    }
    if let Some(folds) = folds(model) {
        measures.push(Measure::new("folded_share", "Folded cells", folds.share));
    }
    if let Some(radii) = &model.radii {
        measures.push(Measure::new("mean_radius", "Mean radius", mean(radii) * data.scaling.zoom));
    }
    if let Some(centers) = model.centers.as_ref().filter(|centers| centers.rows() > 0)
        && wants(&["quantization_error", "distortion", "dead_units", "topographic_error", "purity"])
    {
        let most = match effort {
            Effort::Live => (4_000_000 / centers.values().len()).clamp(200, 5000),
            Effort::Full => usize::MAX,
        };
        let rows = spread_over(data.points.rows(), most);
        let winners = if data.moves() || rows.len() < data.points.rows() {
            Rc::new(two_nearest(centers, &map.points(most)).await)
        } else {
            own_winners(map, centers).await
        };
        measures.extend(fit(model, &winners, data.scaling.zoom));
        if effort == Effort::Full && !data.classes.is_empty() {
            measures.push(Measure::new("purity", "Purity", purity(&winners, &data.classes)));
        }
    }
    if wants(&accuracy::KEYS) {
        measures.extend(accuracy(map, effort).await);
    }
    if wants(OF_THE_DENSITY) {
        measures.extend(density::measures(map, effort).await);
    }
    if wants(&["tour_length", "two_opt_length"]) {
        measures.extend(tour::measures(map).await);
    }
    measures.extend(pinwheels::measures(map));
    measures.extend(magnification::measure(map));
    measures.extend(compression::measure(map));
    if wants(&[divergence::KEY]) {
        measures.extend(divergence::measure(map).await);
    }
    measures.extend(model.measures.iter().cloned());
    measures
}

/// Measures how well the centers represent the points that they win.
fn fit(model: &Model, winners: &[[Match; 2]], zoom: f64) -> Vec<Measure> {
    let units = model.centers.as_ref().map_or(0, Matrix::rows);
    let average =
        |of: &dyn Fn(&[Match; 2]) -> f64| winners.iter().map(of).sum::<f64>() / winners.len() as f64;
    let distance = average(&|[first, _]| first.squared_distance.sqrt());
    let mut measures = vec![
        Measure::new("quantization_error", "Quantization error", distance * zoom),
        Measure::new("distortion", "Distortion", average(&|[first, _]| first.squared_distance) * zoom * zoom),
    ];
    let mut wins = vec![false; units];
    winners.iter().for_each(|[first, _]| wins[first.index] = true);
    measures.push(Measure::new("dead_units", "Dead units", wins.iter().filter(|&&won| !won).count() as f64));
    let torn =
        |adjacent: &dyn Fn(usize, usize) -> bool| average(&|[a, b]| f64::from(!adjacent(a.index, b.index)));
    let topographic_error = match (&model.lattice, &model.graph) {
        _ if units < 2 => None,
        (Some(lattice), _) => Some(torn(&|a, b| lattice.adjacent(a, b))),
        (None, Some(graph)) => {
            let links: BTreeSet<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();
            Some(torn(&|a, b| links.contains(&(a.min(b), a.max(b)))))
        }
        (None, None) => None,
    };
    measures
        .extend(topographic_error.map(|share| Measure::new("topographic_error", "Topographic error", share)));
    measures
}

/// The share of points whose class is the most common one at their unit.
fn purity(winners: &[[Match; 2]], classes: &[usize]) -> f64 {
    let mut counts = BTreeMap::new();
    let mut commonest = BTreeMap::new();
    for ([first, _], class) in winners.iter().zip(classes) {
        let count = counts.entry((first.index, *class)).or_insert(0usize);
        *count += 1;
        let best = commonest.entry(first.index).or_insert(0);
        *best = (*count).max(*best);
    }
    commonest.values().sum::<usize>() as f64 / winners.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::{Lattice, Shape};
    use crate::numeric::task::finish;

    fn measure(key: &str, rows: usize, centers: &[[f64; 2]], points: &[[f64; 2]]) -> f64 {
        let lattice = Lattice { shape: Shape::Rectangular, rows, cols: centers.len() / rows };
        let centers = Matrix::from_rows(centers);
        let winners = finish(two_nearest(&centers, &Matrix::from_rows(points)));
        let model = Model { centers: Some(centers), lattice: Some(lattice), ..Model::default() };
        fit(&model, &winners, 1.0).iter().find(|measure| measure.key == key).unwrap().value
    }

    #[test]
    fn quantization_error_is_a_distance_and_distortion_its_square() {
        assert_eq!(measure("quantization_error", 1, &[[0.0, 0.0]], &[[3.0, 4.0]]), 5.0);
        assert_eq!(measure("distortion", 1, &[[0.0, 0.0]], &[[3.0, 4.0]]), 25.0);
    }

    #[test]
    fn diagonal_units_count_as_adjacent() {
        let centers = [[0.0, 0.0], [5.0, 0.0], [0.0, 5.0], [1.0, 0.0]];
        assert_eq!(measure("topographic_error", 2, &centers, &[[0.4, 0.0]]), 0.0);
        assert_eq!(measure("topographic_error", 1, &centers, &[[0.4, 0.0]]), 1.0);
    }

    #[test]
    fn rows_and_columns_are_not_swapped() {
        for (rows, cols) in [(2, 5), (5, 2)] {
            let grid: Vec<_> = (0..10).map(|unit| [(unit % cols) as f64, (unit / cols) as f64]).collect();
            assert_eq!(measure("topographic_error", rows, &grid, &grid), 0.0);
            assert_eq!(measure("dead_units", rows, &grid, &grid), 0.0);
        }
    }
}
