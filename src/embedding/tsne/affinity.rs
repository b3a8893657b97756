//! t-SNE's affinities in the data: Gaussian probabilities, with each point's width set by the perplexity.

use crate::embedding::affinity::{Affinities, bisect, decay_sums, decays, relative, weigh_rows};
use crate::numeric::sparse::Sparse;

/// The limit on the number of neighbors, summed over all nodes.
pub const MOST_TSNE_LINKS: usize = 5_000_000;

/// t-SNE's joint probabilities p_ij = (p(j|i) + p(i|j)) / 2n, from the distances to each point's
/// `nearest` neighbors.
pub async fn joint_probabilities(nearest: &Sparse, perplexity: f64) -> Affinities {
    let conditional = weigh_rows(nearest, &|distances| gaussian_weights(distances, perplexity)).await;
    let count = nearest.rows() as f64;
    Affinities::union(&conditional, &|forward, backward| (forward + backward) / (2.0 * count)).await
}

/// t-SNE's conditional probabilities p(j|i) ∝ exp(-β D²), with β chosen so that their entropy is
/// ln(`perplexity`). The `distances` must be in ascending order.
pub fn gaussian_weights(distances: &[f64], perplexity: f64) -> Vec<f64> {
    // We subtract the smallest D². Otherwise all the weights of an outlier would underflow to zero.
    let gaps: Vec<f64> = distances.iter().map(|it| it * it - distances[0] * distances[0]).collect();
    let (gaps, _) = relative(&gaps);
    let target = libm::log(perplexity);
    let beta = bisect(4.0, |beta| {
        let (total, moment) = decay_sums(&gaps, beta);
        libm::log(total) + beta * moment / total - target
    });
    let (total, _) = decay_sums(&gaps, beta);
    decays(&gaps, beta, distances.len()).map(|weight| weight / total).collect()
}

/// The number of neighbors that t-SNE gives each of `points` points at this perplexity.
pub fn tsne_neighbors(perplexity: f64, points: usize) -> usize {
    ((3.0 * perplexity) as usize).min(points - 1)
}
