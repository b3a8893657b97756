//! Curves and surfaces in space, with y pointing up.

use super::numbered;
use crate::data::distribution::{Distribution, Tag};
use crate::numeric::random::Stream;
use libm::{cos, sin};
use std::f64::consts::{PI, TAU};

#[derive(Clone, Copy, PartialEq)]
pub enum Manifold {
    SwissRoll,
    HoledRoll,
    SCurve,
    OpenBox,
    Sphere,
    Helix,
    Trefoil,
    LinkedRings,
}

impl Distribution for Manifold {
    fn bounds(&self) -> &'static [[f64; 2]] {
        match self {
            Self::SwissRoll | Self::HoledRoll => &[[-10.0, 13.0], [0.0, 21.0], [-11.5, 14.5]],
            Self::SCurve => &[[-1.0, 1.0], [0.0, 2.0], [-2.0, 2.0]],
            Self::OpenBox => &[[0.0, 1.0]; 3],
            Self::Sphere | Self::Helix => &[[-1.0, 1.0]; 3],
            Self::Trefoil => &[[-3.0, 3.0], [-3.0, 2.3], [-1.2, 1.2]],
            Self::LinkedRings => &[[-1.6, 1.6], [-1.1, 1.1], [-1.1, 1.1]],
        }
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let u = random.uniform();
        let v = random.uniform();
        let (position, noise, tag) = match self {
            Self::HoledRoll if (0.45..0.7).contains(&u) && (0.33..0.67).contains(&v) => {
                return self.draw(random, point);
            }
            Self::SwissRoll | Self::HoledRoll => {
                let t = 1.5 * PI * (1.0 + 2.0 * u);
                let arc_length = (t * (1.0 + t * t).sqrt() + libm::asinh(t)) / 2.0;
                ([t * cos(t), 21.0 * v, t * sin(t)], 0.0, Tag::sheet(arc_length, 21.0 * v))
            }
            Self::SCurve => {
                let t = 3.0 * PI * (u - 0.5);
                ([sin(t), 2.0 * v, t.signum() * (cos(t) - 1.0)], 0.0, Tag::sheet(t, 2.0 * v))
            }
            Self::OpenBox => {
                let face = random.below(5);
                (
                    [[u, 0.0, v], [u, v, 0.0], [1.0, v, u], [u, v, 1.0], [0.0, v, u]][face],
                    0.0,
                    Tag::class(face),
                )
            }
            Self::Sphere => {
                let height = 2.0 * u - 1.0;
                let angle = TAU * v;
                let radius = (1.0 - height * height).sqrt();
                ([radius * cos(angle), height, radius * sin(angle)], 0.0, Tag::sheet(height, angle))
            }
            Self::Helix => {
                let t = 3.0 * TAU * u;
                ([cos(t), 2.0 * u - 1.0, sin(t)], 0.04, Tag::sheet(t, 0.0))
            }
            Self::Trefoil => {
                let t = TAU * u;
                (
                    [sin(t) + 2.0 * sin(2.0 * t), cos(t) - 2.0 * cos(2.0 * t), -sin(3.0 * t)],
                    0.08,
                    Tag::sheet(t, 0.0),
                )
            }
            Self::LinkedRings => {
                let ring = usize::from(v > 0.5);
                let t = TAU * u;
                ([[cos(t) - 0.5, sin(t), 0.0], [cos(t) + 0.5, 0.0, sin(t)]][ring], 0.05, Tag::class(ring))
            }
        };
        point.copy_from_slice(
            &position.map(|value| if noise > 0.0 { value + noise * random.normal() } else { value }),
        );
        tag
    }

    fn class_names(&self) -> Vec<String> {
        match self {
            Self::OpenBox => ["bottom", "back", "right", "front", "left"].map(Into::into).into(),
            Self::LinkedRings => numbered("ring", 2),
            _ => Vec::new(),
        }
    }

    fn sheet_is_flat(&self) -> bool {
        matches!(self, Self::SwissRoll | Self::HoledRoll | Self::SCurve | Self::Helix)
    }
}
