//! The objective that an iterative embedding minimizes. Saved maps store it, so the fields are part of the
//! file format.

use super::neighborhoods::Search;
use super::umap::curve::Curve;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The Kullback-Leibler divergence between the neighbor probabilities in the data and in the map.
    Tsne {
        perplexity: f64,
        exaggeration: f64,
        #[serde(default)]
        random_ties: bool,
        #[serde(default = "Search::of_earlier_releases")]
        search: Search,
    },
    /// UMAP's cross-entropy. `neighbors` includes the point itself.
    Umap {
        neighbors: usize,
        curve: Curve,
        #[serde(default)]
        random_ties: bool,
        #[serde(default = "Search::of_earlier_releases")]
        search: Search,
    },
    /// The stress Σ weight × (d - D)², where d is a distance in the map and D in the data. With
    /// `along_graph`, D is measured along the model's graph.
    Stress { weighting: Weighting, along_graph: bool },
}

impl Objective {
    /// Returns whether a run on about this many nodes could have produced the objective. The count may
    /// include duplicate nodes.
    pub fn suits(self, nodes: usize) -> bool {
        match self {
            _ if nodes < 3 => false,
            Self::Tsne { perplexity, exaggeration, .. } => {
                (1.0..=1e4).contains(&perplexity) && (0.1..=1e3).contains(&exaggeration)
            }
            Self::Umap { neighbors, curve: Curve { a, b }, .. } => {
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
    /// A pair has the weight 1 / D, as in Sammon mapping.
    Inverse,
    /// A pair has the weight 1 if it lies within this distance in the map, and otherwise 0, as in CCA.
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
