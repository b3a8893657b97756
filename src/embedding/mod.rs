//! The building blocks of embeddings: neighbors, graphs, affinities, forces and objectives. The methods
//! themselves are in `algorithms::embed`.

pub mod affinity;
pub mod given;
pub mod graph;
pub mod merged;
pub mod neighborhoods;
pub mod nodes;
pub mod objective;
pub mod reconstruction;
pub mod ties;
pub mod tsne;
pub mod umap;
