//! Vector quantizers: a few units that stand for many points, with no lattice between them.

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
