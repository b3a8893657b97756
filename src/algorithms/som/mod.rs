//! Kohonen's map and its soft relatives.

mod kohonen;

pub const ALGORITHMS: &[super::Algorithm] = &[kohonen::ALGORITHM];
