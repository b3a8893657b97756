//! UMAP's affinities in the data: the fuzzy graph of each point's nearest neighbors.

use crate::embedding::affinity::{Affinities, bisect, decay_sums, decays, relative, weigh_rows};
use crate::numeric::sparse::Sparse;

/// The limit on the number of neighbors, summed over all nodes.
pub const MOST_UMAP_LINKS: usize = 2_500_000;

/// UMAP's fuzzy union v_ij + v_ji - v_ij v_ji, from the distances to each point's `nearest` neighbors.
pub async fn fuzzy_graph(nearest: &Sparse) -> Affinities {
    let weights = |distances: &[f64]| {
        let rho = distances.iter().copied().find(|&distance| distance > 0.0).unwrap_or(0.0);
        fuzzy_weights(distances, rho, distances.len() + 1)
    };
    let directed = weigh_rows(nearest, &weights).await;
    Affinities::union(&directed, &|forward, backward| forward + backward - forward * backward).await
}

/// UMAP's directed weights v = exp(-max(0, D - ρ) / σ), with σ chosen so that they sum to log₂(`neighbors`).
pub fn fuzzy_weights(distances: &[f64], rho: f64, neighbors: usize) -> Vec<f64> {
    let gaps: Vec<f64> = distances.iter().map(|distance| (distance - rho).max(0.0)).collect();
    let (gaps, unit) = relative(&gaps);
    let target = libm::log2(neighbors as f64);
    let steepness = bisect(2.0, |steepness| decay_sums(&gaps, steepness).0 - target);
    let least_sigma = 1e-3 * distances.iter().sum::<f64>() / neighbors as f64;
    decays(&gaps, steepness.min(unit / least_sigma), distances.len()).collect()
}
