//! What a map that is found by descent strives for. Saved maps store it, so the fields are a file format.

use super::umap_curve::Curve;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The least divergence of the map's neighborhoods from the data's.
    Tsne { perplexity: f64, exaggeration: f64 },
    /// `neighbors` counts the point itself.
    Umap { neighbors: usize, curve: Curve },
    /// The least Σ weight × (d - D)², where D may be measured along the map's graph.
    Stress { weighting: Weighting, along_graph: bool },
}

/// The most neighbors of all nodes together, for t-SNE and for UMAP.
pub const MOST_TSNE_LINKS: usize = 5_000_000;
pub const MOST_UMAP_LINKS: usize = 2_500_000;

impl Objective {
    /// Whether a run on about so many nodes could have had it. Copies of a node may be counted.
    pub fn suits(self, nodes: usize) -> bool {
        match self {
            _ if nodes < 3 => false,
            Self::Tsne { perplexity, exaggeration } => {
                (1.0..=1e4).contains(&perplexity) && (0.1..=1e3).contains(&exaggeration)
            }
            Self::Umap { neighbors, curve: Curve { a, b } } => {
                (2..=nodes).contains(&neighbors) && (0.01..=10.0).contains(&a) && (0.5..=2.5).contains(&b)
            }
            Self::Stress { weighting: Weighting::Within(reach), .. } => reach >= 0.0,
            Self::Stress { .. } => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weighting {
    Even,
    /// 1 / D.
    Inverse,
    /// 1 for pairs within this distance in the map, and 0 for the others.
    Within(f64),
}

impl Weighting {
    pub fn weight(self, in_data: f64, in_map: f64) -> f64 {
        match self {
            Self::Even => 1.0,
            Self::Inverse => 1.0 / in_data.max(1e-150),
            Self::Within(reach) => f64::from(in_map <= reach),
        }
    }
}

/// How many of the `points` others each one weighs at a perplexity.
pub fn tsne_neighbors(perplexity: f64, points: usize) -> usize {
    ((3.0 * perplexity) as usize).min(points - 1)
}
