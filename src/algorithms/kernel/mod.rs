//! Topographic maps whose neurons are kernels.

mod lde;

pub const ALGORITHMS: &[super::Algorithm] = &[lde::ALGORITHM];
