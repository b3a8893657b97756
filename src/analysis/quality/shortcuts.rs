//! Finds short circuits: edges that leave the manifold and cut across to another part of it.

use crate::data::Dataset;
use crate::model::Model;
use crate::numeric::matrix::{Matrix, spread_over, squared_distance};
use crate::numeric::search::tree::Tree;
use crate::numeric::task::finish;

/// The largest number of points that are searched to find a center's position on the sheet.
const MOST_ANCHORS: usize = 3000;

/// Each point's true coordinates on the unrolled manifold, if distances between those coordinates are known
/// to be true.
pub fn flat_sheet(data: &Dataset) -> Option<&Matrix> {
    data.sheet.as_ref().filter(|_| data.distribution().is_some_and(|it| it.sheet_is_flat()))
}

/// Returns the indices, in [`Model::edges`], of the edges whose ends are more than twice as far apart along
/// the sheet as in space. A center is represented by its nearest data point.
pub fn shortcuts(data: &Dataset, model: &Model) -> Vec<usize> {
    let Some(sheet) = flat_sheet(data) else { return Vec::new() };
    let Some(edges) = model.edges() else { return Vec::new() };
    let anchors = model.centers.as_ref().map(|centers| anchors(&data.points, centers));
    let cuts = |&at: &usize| {
        let [a, b] = edges[at].map(|node| anchors.as_ref().map_or(node, |anchors| anchors[node]));
        squared_distance(&sheet[a], &sheet[b]) > 4.0 * squared_distance(&data.points[a], &data.points[b])
    };
    (0..edges.len()).filter(cuts).collect()
}

fn anchors(points: &Matrix, centers: &Matrix) -> Vec<usize> {
    let rows = spread_over(points.rows(), MOST_ANCHORS);
    let tree = finish(Tree::new(&points.select(&rows)));
    let mut found = Vec::new();
    let anchor = |center| {
        tree.nearest(center, 1, &mut found);
        found.first().map_or(0, |nearest| rows[nearest.index])
    };
    centers.iter().map(anchor).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::{Lattice, Shape};
    use crate::testing::open;

    #[test]
    fn only_the_edge_between_two_turns_of_the_roll_is_a_shortcut() {
        let on_roll = |t: f64| [t * libm::cos(t), 10.0, t * libm::sin(t)];
        let model = Model {
            centers: Some(Matrix::from_rows(&[6.0, 6.5, 12.8, 13.1].map(on_roll))),
            lattice: Some(Lattice { shape: Shape::Chain, rows: 1, cols: 4 }),
            ..Model::default()
        };
        assert_eq!(shortcuts(&open("data=swiss-roll").data, &model), [1]);
        assert!(shortcuts(&open("data=sphere").data, &model).is_empty());
    }
}
