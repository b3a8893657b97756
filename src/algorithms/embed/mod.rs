//! Methods that embed data in the plane. Each is the last stage of a [`pipeline`]: data, quantizer, graph,
//! map. The parts that they share with the analyses, such as t-SNE's forces, are in `crate::embedding`.

mod axes;
mod cca;
mod descent;
mod eigenmaps;
mod isomap;
mod isotop;
mod limits;
mod lle;
mod majorization;
mod pca;
mod pipeline;
mod spectral;
mod stages;
#[cfg(test)]
mod tests;
mod tsne;
mod umap;

pub const ALGORITHMS: &[super::Algorithm] = &[
    lle::ALGORITHM,
    eigenmaps::ALGORITHM,
    isotop::ALGORITHM,
    isomap::ALGORITHM,
    pca::ALGORITHM,
    majorization::MDS,
    majorization::SAMMON,
    cca::ALGORITHM,
    tsne::ALGORITHM,
    umap::ALGORITHM,
];
