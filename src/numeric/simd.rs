//! Exponentials, logarithms and sums on four SIMD lanes. They use only operations that IEEE 754 defines
//! exactly, so every platform gives the same bits.

use super::matrix::dot;
use wide::bytemuck::cast;
use wide::{f32x4, f64x4, u32x4, u64x2};

pub const LANES: usize = 4;

/// e^x for x < 80. The relative error is below 1e-6 + 1e-7 |x|, and the result is 0 below x = -60,
/// which keeps slow subnormal numbers out of the products that follow.
#[inline(always)]
pub fn exp32(x: f32x4) -> f32x4 {
    // Adding 1.5 · 2^23 rounds a number to an integer, which ends up in the low bits. The 127 adds the bias
    // of an f32 exponent.
    const ROUND: f32x4 = f32x4::splat(12_582_912.0 + 127.0);
    let power = x * std::f32::consts::LOG2_E;
    let shifted = power + ROUND;
    let f = power - (shifted - ROUND);
    // A polynomial for 2^f on [-1/2, 1/2]. It is exact at 0, and interpolates at Chebyshev nodes.
    let high = (f * 0.001_337_174_6 + 0.009_656_71) * f + 0.055_503_99;
    let fraction = ((high * f + 0.240_225_3) * f + std::f32::consts::LN_2) * f + 1.0;
    (fraction * f32x4::from_bits(shifted.to_bits() << 23u32)) & x.simd_gt(f32x4::splat(-60.0))
}

/// e^x for x ≤ 0. The relative error is below 1e-13, and the result is 0 below x = -300.
#[inline(always)]
pub fn exp64(x: f64x4) -> f64x4 {
    const ROUND: f64x4 = f64x4::splat(6_755_399_441_055_744.0 + 1023.0);
    let shifted = x * std::f64::consts::LOG2_E + ROUND;
    let r = x - (shifted - ROUND) * std::f64::consts::LN_2;
    // The Taylor series up to the 11th power, evaluated in pairs of terms so that the processor can overlap
    // the multiplications.
    let pair = |even: f64, odd: f64| r * (1.0 / odd) + 1.0 / even;
    let square = r * r;
    let low = pair(1.0, 1.0) + square * pair(2.0, 6.0);
    let middle = pair(24.0, 120.0) + square * pair(720.0, 5040.0);
    let high = pair(40_320.0, 362_880.0) + square * pair(3_628_800.0, 39_916_800.0);
    let fourth = square * square;
    let series = low + fourth * (middle + fourth * high);
    (series * f64x4::from_bits(shifted.to_bits() << 52u32)) & x.simd_gt(f64x4::splat(-300.0))
}

/// ln x for a positive, normal x. The error is below 3e-7 (1 + |ln x|).
#[inline(always)]
pub fn ln32(x: f32x4) -> f32x4 {
    // x = 2^e m with m in [√½, √2), and ln m = 2 artanh z with z = (m - 1) / (m + 1).
    const ROOT_HALF: u32 = std::f32::consts::FRAC_1_SQRT_2.to_bits();
    let bits = x.to_bits() + u32x4::splat(1f32.to_bits() - ROOT_HALF);
    let e = f32x4::from_bits((bits >> 23u32) | u32x4::splat(8_388_608f32.to_bits())) - (8_388_608.0 + 127.0);
    let m = f32x4::from_bits((bits & u32x4::splat(0x7f_ffff)) + u32x4::splat(ROOT_HALF));
    let z = (m - 1.0) / (m + 1.0);
    let square = z * z;
    e * std::f32::consts::LN_2 + z * (((square * (2.0 / 7.0) + 0.4) * square + 2.0 / 3.0) * square + 2.0)
}

/// The sum of the lanes, in a fixed order.
#[inline(always)]
pub fn lane_sum(lanes: f64x4) -> f64 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// The single-precision version of [`lane_sum`].
#[inline(always)]
pub fn lane_sum32(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// Gathers the x and y coordinates of four of the `points` into SIMD lanes.
#[inline(always)]
pub fn gather(points: &[[f32; 2]], [a, b, c, d]: [u32; LANES]) -> [f32x4; 2] {
    // Loading a point as one 64-bit number halves the number of loads.
    let whole = |point: u32| cast::<[f32; 2], u64>(points[point as usize]);
    let pair = |first: u32, second: u32| cast::<u64x2, f32x4>(u64x2::from([whole(first), whole(second)]));
    let [ac, bd] = [pair(a, c), pair(b, d)];
    let [ab, cd] = [ac.interleave_low(bd), ac.interleave_high(bd)].map(cast::<f32x4, u64x2>);
    [cast(ab.interleave_low(cd)), cast(ab.interleave_high(cd))]
}

/// A dot product for long vectors. It keeps eight interleaved sums, so that no addition has to wait for the
/// previous one.
pub fn long_dot(a: &[f64], b: &[f64]) -> f64 {
    let [(a, a_rest), (b, b_rest)] = [a, b].map(|it| it.as_chunks::<{ 2 * LANES }>());
    let half = |eight: &[f64; 2 * LANES], at: usize| f64x4::from(eight.as_chunks::<LANES>().0[at]);
    let [even, odd] = a.iter().zip(b).fold([f64x4::ZERO; 2], |[even, odd], (a, b)| {
        [even + half(a, 0) * half(b, 0), odd + half(a, 1) * half(b, 1)]
    });
    lane_sum(even + odd) + dot(a_rest, b_rest)
}

/// Packs `values` into blocks of four, and pads the last block with `filler`.
pub fn to_lanes(values: &[f64], filler: f64) -> Vec<f64x4> {
    let block = |four: &[f64]| f64x4::from(std::array::from_fn(|lane| *four.get(lane).unwrap_or(&filler)));
    values.chunks(LANES).map(block).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponentials_keep_their_stated_bounds() {
        for tick in 0..600_000 {
            let x = -f64::from(tick) / 10_000.0;
            let single = f64::from(exp32(f32x4::splat(x as f32)).to_array()[0]);
            assert!((single / libm::exp(f64::from(x as f32)) - 1.0).abs() < 1e-6 - 1e-7 * x, "at {x}");
            let double = exp64(f64x4::splat(5.0 * x)).to_array()[0];
            assert!((double / libm::exp(5.0 * x) - 1.0).abs() < 1e-13, "at {}", 5.0 * x);
        }
    }

    #[test]
    fn the_logarithm_keeps_its_stated_bound() {
        for tick in -300_000..300_000 {
            let x = libm::exp(f64::from(tick) / 5000.0) as f32;
            let ours = f64::from(ln32(f32x4::splat(x)).to_array()[0]);
            let exact = libm::log(x.into());
            assert!((ours - exact).abs() < 3e-7 * (1.0 + exact.abs()), "at {x}");
        }
    }

    #[test]
    fn the_long_dot_product_sums_the_squares_at_any_length() {
        for count in 0..40 {
            let values: Vec<f64> = (1..=count).map(f64::from).collect();
            assert_eq!(long_dot(&values, &values), f64::from(count * (count + 1) * (2 * count + 1) / 6));
        }
    }

    #[test]
    fn far_tails_are_exactly_zero_and_the_peak_exactly_one() {
        let single = exp32(f32x4::from([0.0, -61.0, -1e36, f32::NEG_INFINITY]));
        assert_eq!(single.to_array(), [1.0, 0.0, 0.0, 0.0]);
        let double = exp64(f64x4::from([0.0, -301.0, -1e300, f64::NEG_INFINITY]));
        assert_eq!(double.to_array(), [1.0, 0.0, 0.0, 0.0]);
    }
}
