//! Classes of unequal spread, where the best border is not halfway between them.

use super::plane::Gaussians;

pub fn tight_and_wide() -> Gaussians {
    Gaussians(vec![([0.42, 0.5], 0.04), ([0.52, 0.5], 0.17)])
}

pub fn three_spreads() -> Gaussians {
    Gaussians(vec![([0.36, 0.6], 0.025), ([0.62, 0.6], 0.06), ([0.5, 0.44], 0.16)])
}
