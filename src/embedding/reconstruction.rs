//! Reconstructs a point as a weighted sum of its neighbors, as in LLE.

use super::nodes::Nodes;
use crate::numeric::matrix::{Matrix, add_scaled, dot, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::packed::Match;
use crate::numeric::parallel;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;

/// The default regularization: the share of the Gram matrix's trace that is added to its diagonal.
pub const REGULARIZATION: f64 = 1e-3;
/// The largest number of nodes that are used to place a point.
const MOST_ANCHORS: usize = 12;

/// Returns each of the `neighbors` with its weight in the reconstruction of `point`.
///
/// The weights w sum to 1 and minimize |y - Σ w_j y_j|² + r tr(G) |w|², where G_jk = (y_j - y) · (y_k - y).
/// We find them by solving (G + r tr(G) I) w = 1 and dividing w by its sum.
pub async fn reconstruct(
    point: &[f64],
    points: &Matrix,
    neighbors: &[usize],
    regularization: f64,
) -> Vec<(usize, f64)> {
    let count = neighbors.len();
    let mut offsets = points.select(neighbors);
    offsets.iter_mut().for_each(|offset| add_scaled(offset, -1.0, point));
    // Dividing G by its trace keeps the numbers near 1, however close the neighbors are.
    let trace = dot(offsets.values(), offsets.values()).max(1e-300);
    // This loop computes the Cholesky factor of the regularized matrix, and does the forward substitution
    // along the way.
    let mut lower = Matrix::zeros(count, count);
    let mut solution = vec![0.0; count];
    for j in 0..count {
        for k in 0..=j {
            let rest = dot(&offsets[j], &offsets[k]) / trace - dot(&lower[j][..k], &lower[k][..k]);
            lower[j][k] = if k < j { rest / lower[k][k] } else { (rest.max(0.0) + regularization).sqrt() };
        }
        solution[j] = (1.0 - dot(&lower[j][..j], &solution)) / lower[j][j];
        work((j + 1) * (2 * point.len() + j + 20)).await;
    }
    for j in (0..count).rev() {
        solution[j] /= lower[j][j];
        let known = solution[j];
        add_scaled(&mut solution[..j], -known, &lower[j]);
    }
    let sum: f64 = solution.iter().sum();
    neighbors.iter().zip(solution).map(|(&neighbor, weight)| (neighbor, weight / sum)).collect()
}

/// Reconstructs each of the `points` from its nearest node and that node's neighbors in the graph, since
/// those lie on the same part of the manifold. Returns the weights, and each point's nearest node.
pub async fn among_nodes(points: &Matrix, nodes: &Nodes, adjacency: &Sparse) -> (Sparse, Vec<Match>) {
    let place = async |row: usize| {
        let point = &points[row];
        let mut found = Vec::new();
        nodes.nearest_to(point, 1, &mut found).await;
        let mut anchors = vec![found[0].index];
        anchors.extend(adjacency.row(found[0].index).map(|(neighbor, _)| neighbor));
        work(anchors.len() * (point.len() + 30)).await;
        if anchors.len() > MOST_ANCHORS {
            let distances: Vec<f64> =
                anchors.iter().map(|&node| squared_distance(point, &nodes.coordinates()[node])).collect();
            anchors = ascending(&distances)[..MOST_ANCHORS].iter().map(|&at| anchors[at]).collect();
        }
        (reconstruct(point, nodes.coordinates(), &anchors, REGULARIZATION).await, found[0])
    };
    let cost = MOST_ANCHORS * MOST_ANCHORS * (points.cols() + 20);
    let placed =
        parallel::map_each("Placing the points among their neighbors", points.rows(), cost, place).await;
    let (weights, nearest) = placed.into_iter().unzip();
    (Sparse::from_rows(weights), nearest)
}
