//! Numerical building blocks. They know nothing about learning, and give the same bits on every platform.

pub mod classical_scaling;
pub mod distinct;
pub mod eigen;
pub mod matrix;
pub mod mixture;
pub mod moments;
pub mod order;
pub mod packed;
pub mod parallel;
pub mod random;
pub mod search;
pub mod simd;
pub mod soft;
pub mod sparse;
pub mod task;

/// Interpolates geometrically between `from` and `to`, as `progress` goes from 0 to 1.
pub fn geometric(from: f64, to: f64, progress: f64) -> f64 {
    from * libm::pow(to / from, progress)
}

/// Rounds to `digits` significant digits, so that a computed value reads well in a link.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The progress of a schedule: 0 at the first of `steps` steps, and 1 at the last step and after it.
pub fn progress(step: u64, steps: u64) -> f64 {
    (step as f64 / (steps - 1).max(1) as f64).min(1.0)
}
