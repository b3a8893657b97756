//! Distributions that change while a method learns.

use super::UNIT_SQUARE;
use crate::data::distribution::{Distribution, Tag};
use crate::numeric::random::Stream;
use std::f64::consts::TAU;

/// A uniform patch that moves. The number is its period, in samples.
#[derive(Clone, Copy)]
pub enum Moving {
    /// Glides to the opposite corner in one period, and back in the next.
    Drift(u64),
    /// Leaps to the opposite corner after each period.
    Jump(u64),
    /// A bar that makes a half turn in a period.
    Rotate(u64),
    Pointer,
}

impl Distribution for Moving {
    fn bounds(&self) -> &'static [[f64; 2]] {
        UNIT_SQUARE
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let (corner, size) = match self {
            Self::Drift(_) | Self::Jump(_) => ([0.05, 0.05], [0.3, 0.3]),
            Self::Rotate(_) => ([0.05, 0.43], [0.9, 0.14]),
            Self::Pointer => ([0.375, 0.375], [0.25, 0.25]),
        };
        point.copy_from_slice(&[0, 1].map(|axis| corner[axis] + size[axis] * random.uniform()));
        Tag::default()
    }

    fn follows_pointer(&self) -> bool {
        matches!(self, Self::Pointer)
    }

    fn moves(&self) -> bool {
        true
    }

    fn carry(&self, step: u64, pointer: [f64; 2], point: &mut [f64]) {
        let x = point[0];
        let y = point[1];
        let diagonal = |way: f64| [x + 0.6 * way, y + 0.6 * way];
        point.copy_from_slice(&match *self {
            Self::Drift(period) => diagonal(1.0 - ((step % (2 * period)) as f64 / period as f64 - 1.0).abs()),
            // A run that ends on the last sample of a period is measured before the jump.
            Self::Jump(period) => diagonal((step.saturating_sub(1) / period % 2) as f64),
            Self::Rotate(period) => {
                let (sin, cos) = libm::sincos(TAU * (step % (2 * period)) as f64 / (2 * period) as f64);
                [0.5 + cos * (x - 0.5) - sin * (y - 0.5), 0.5 + sin * (x - 0.5) + cos * (y - 0.5)]
            }
            Self::Pointer => [x + pointer[0], y + pointer[1]],
        });
    }
}
