//! The figures of a model: each follows from the parts that the model has.

use super::{Effort, Snapshot, accuracy::accuracy, density, folds::folds, quality};
use crate::learner::{Figure, Model};
use crate::numeric::matrix::{Matrix, spread_over};
use crate::numeric::mean;
use crate::numeric::packed::{Match, Packed};
use crate::numeric::task::{report, work};
use std::collections::{BTreeMap, BTreeSet};

/// Lengths are in the data's units after its columns are weighed.
pub async fn measure(snapshot: &Snapshot, effort: Effort) -> Vec<Figure> {
    let Snapshot { data, model, .. } = snapshot;
    let mut figures = quality::figures(snapshot, effort).await;
    if let Some(folds) = folds(model) {
        figures.push(Figure { key: "folded_share", label: "Folded cells", value: folds.share });
    }
    if let Some(radii) = &model.radii {
        figures.push(Figure {
            key: "mean_radius",
            label: "Mean radius",
            value: mean(radii) * data.scaling.zoom,
        });
    }
    if let Some(centers) = model.centers.as_ref().filter(|centers| centers.rows() > 0) {
        let most = match effort {
            Effort::Live => (4_000_000 / centers.values().len()).clamp(200, 5000),
            Effort::Full => usize::MAX,
        };
        let rows = spread_over(data.points.rows(), most);
        let winners = match data.moves() || rows.len() < data.points.rows() {
            true => two_nearest(centers, &data.points_at(snapshot.step, most)).await,
            false => two_nearest(centers, &data.points).await,
        };
        figures.extend(fit(model, &winners, data.scaling.zoom));
        if effort == Effort::Full && !data.classes.is_empty() {
            figures.push(Figure { key: "purity", label: "Purity", value: purity(&winners, &data.classes) });
        }
    }
    figures.extend(accuracy(snapshot, effort).await);
    figures.extend(density::figures(snapshot, effort).await);
    figures.extend(model.figures.iter().cloned());
    figures
}

pub async fn two_nearest(centers: &Matrix, points: &Matrix) -> Vec<[Match; 2]> {
    let packed = Packed::new(centers);
    let mut winners = Vec::with_capacity(points.rows());
    for point in points.iter() {
        winners.push(packed.closest(point));
        report("Finding each row's unit", winners.len(), points.rows());
        work(packed.cost()).await;
    }
    winners
}

/// How well the centers stand for the points that chose them.
fn fit(model: &Model, winners: &[[Match; 2]], zoom: f64) -> Vec<Figure> {
    let units = model.centers.as_ref().map_or(0, Matrix::rows);
    let average =
        |of: &dyn Fn(&[Match; 2]) -> f64| winners.iter().map(of).sum::<f64>() / winners.len() as f64;
    let figure = |key, label, value| Figure { key, label, value };
    let distance = average(&|[first, _]| first.squared_distance.sqrt());
    let mut figures = vec![
        figure("quantization_error", "Quantization error", distance * zoom),
        figure("distortion", "Distortion", average(&|[first, _]| first.squared_distance) * zoom * zoom),
    ];
    let mut wins = vec![false; units];
    winners.iter().for_each(|[first, _]| wins[first.index] = true);
    figures.push(figure("dead_units", "Dead units", wins.iter().filter(|&&won| !won).count() as f64));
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
    figures.extend(topographic_error.map(|share| figure("topographic_error", "Topographic error", share)));
    figures
}

/// The share of points whose class is the commonest at their unit.
fn purity(winners: &[[Match; 2]], classes: &[usize]) -> f64 {
    let (mut counts, mut commonest) = (BTreeMap::new(), BTreeMap::new());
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
    use crate::numeric::task::finish;
    use crate::parts::lattice::{Lattice, Shape};

    fn figure(key: &str, rows: usize, centers: &[[f64; 2]], points: &[[f64; 2]]) -> f64 {
        let lattice = Lattice { shape: Shape::Rectangular, rows, cols: centers.len() / rows };
        let centers = Matrix::from_rows(centers);
        let winners = finish(two_nearest(&centers, &Matrix::from_rows(points)));
        let model = Model { centers: Some(centers), lattice: Some(lattice), ..Model::default() };
        fit(&model, &winners, 1.0).iter().find(|figure| figure.key == key).unwrap().value
    }

    #[test]
    fn quantization_error_is_a_distance_and_distortion_its_square() {
        assert_eq!(figure("quantization_error", 1, &[[0.0, 0.0]], &[[3.0, 4.0]]), 5.0);
        assert_eq!(figure("distortion", 1, &[[0.0, 0.0]], &[[3.0, 4.0]]), 25.0);
    }

    #[test]
    fn diagonal_units_count_as_adjacent() {
        let centers = [[0.0, 0.0], [5.0, 0.0], [0.0, 5.0], [1.0, 0.0]];
        assert_eq!(figure("topographic_error", 2, &centers, &[[0.4, 0.0]]), 0.0);
        assert_eq!(figure("topographic_error", 1, &centers, &[[0.4, 0.0]]), 1.0);
    }

    #[test]
    fn rows_and_columns_are_not_swapped() {
        for (rows, cols) in [(2, 5), (5, 2)] {
            let grid: Vec<_> = (0..10).map(|unit| [(unit % cols) as f64, (unit / cols) as f64]).collect();
            assert_eq!(figure("topographic_error", rows, &grid, &grid), 0.0);
            assert_eq!(figure("dead_units", rows, &grid, &grid), 0.0);
        }
    }
}
