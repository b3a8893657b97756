//! The height of each unit, which is the log density at its center.
//!
//! Climbing depends only on the order of the heights. On a large lattice in the plane, they are therefore interpolated,
//! and only those that are too close to tell apart are summed in full. The order is the same as that of the full sums.

use crate::analysis::density::interpolation::{Interpolated, at_centers};
use crate::numeric::mixture::Mixture;
use crate::numeric::order::ascending;

/// With fewer units, the full sums take no longer than interpolating.
const FEWEST_TO_INTERPOLATE: usize = 2000;
/// A full sum leaves out terms below 1e-13 of the largest. This allows for those terms, both in a height and in the
/// part of an interpolated density that was summed directly.
const ERROR_PER_KERNEL: f64 = 2.5e-13;

pub async fn heights(mixture: &Mixture) -> Vec<f64> {
    if mixture.centers.cols() == 2 && mixture.centers.rows() >= FEWEST_TO_INTERPOLATE {
        interpolated_heights(mixture).await
    } else {
        mixture.log_densities(&mixture.centers).await
    }
}

async fn interpolated_heights(mixture: &Mixture) -> Vec<f64> {
    let Interpolated { densities, error } = at_centers(mixture).await;
    let relative_error = ERROR_PER_KERNEL * densities.len() as f64;
    let lowest = |unit: usize| densities[unit] * (1.0 - relative_error) - error;
    let highest = |unit: usize| densities[unit] * (1.0 + relative_error) + error;
    let are_apart = |lower: usize, higher: usize| highest(lower) < lowest(higher);
    let mut in_doubt = Vec::new();
    for close in ascending(&densities).chunk_by(|&lower, &higher| !are_apart(lower, higher)) {
        let is_certain = close.len() == 1 && lowest(close[0]) > 0.0;
        if !is_certain {
            in_doubt.extend_from_slice(close);
        }
    }
    let mut heights: Vec<f64> = densities.iter().map(|&density| libm::log(density)).collect();
    let in_full = mixture.log_densities(&mixture.centers.select(&in_doubt)).await;
    for (unit, height) in in_doubt.into_iter().zip(in_full) {
        heights[unit] = height;
    }
    heights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::geometric;
    use crate::numeric::matrix::Matrix;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;

    /// Without jitter, the lattice is symmetric, so that only rounding decides between mirrored units.
    #[test]
    fn interpolated_heights_have_the_order_of_the_full_sums() {
        let mut random = Stream::new(1, Purpose::Data);
        for (jitter, narrowest, widest) in
            [(0.0, 3.0, 3.0), (1e-9, 1.5, 1.5), (0.4, 1.0, 3.9), (0.4, 0.001, 50.0)]
        {
            let place =
                |unit: usize, axis: usize| [unit % 25, unit / 25][axis] as f64 + jitter * random.normal();
            let centers = Matrix::from_fn(500, 2, place);
            let radii = (0..500).map(|_| geometric(narrowest, widest, random.uniform())).collect();
            let mixture = Mixture::even(centers, radii);
            let in_full = finish(mixture.log_densities(&mixture.centers));
            assert_eq!(ascending(&finish(interpolated_heights(&mixture))), ascending(&in_full), "{jitter}");
        }
    }
}
