//! Methods of this family.

pub const ALGORITHMS: &[super::Algorithm] = &[];
