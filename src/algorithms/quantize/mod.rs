//! Vector quantizers, which represent many points by a few units, without a lattice.

mod competitive;
mod growing;
mod kmeans;
mod lbg;
mod lloyd;
mod start;
#[cfg(test)]
mod tests;
mod units;

pub const ALGORITHMS: &[super::Algorithm] = &[
    kmeans::ALGORITHM,
    lbg::ALGORITHM,
    competitive::WTA,
    competitive::NEURAL_GAS,
    growing::GNG,
    growing::GNG_U,
];
