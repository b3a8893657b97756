//! What embeddings are built from: neighbors, graphs, affinities, forces and objectives.

pub mod affinity;
pub mod graph;
pub mod merged;
pub mod objective;
pub mod reconstruction;
pub mod tsne;
pub mod umap_curve;
