//! Topographic maps whose units are kernels.

mod correlation;
mod elastic_net;
mod gtm;
mod kernel_kohonen;
mod kmer;
mod lde;
mod lde_batch;
#[cfg(test)]
mod online_tests;
mod somn;
#[cfg(test)]
mod tests;

pub const ALGORITHMS: &[super::Algorithm] = &[
    lde::ALGORITHM,
    lde_batch::ALGORITHM,
    kmer::ALGORITHM,
    somn::ALGORITHM,
    kernel_kohonen::ALGORITHM,
    elastic_net::ALGORITHM,
    gtm::ALGORITHM,
    correlation::ALGORITHM,
];
