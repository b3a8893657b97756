//! Embeddings in the plane. Each is the last stage of one [`pipeline`]: data, quantizer, graph, map.

mod axes;
mod eigenmaps;
mod isomap;
mod isotop;
mod lle;
mod pca;
mod pipeline;
mod spectral;
mod stages;
#[cfg(test)]
mod tests;

pub const ALGORITHMS: &[super::Algorithm] =
    &[lle::ALGORITHM, eigenmaps::ALGORITHM, isotop::ALGORITHM, isomap::ALGORITHM, pca::ALGORITHM];
