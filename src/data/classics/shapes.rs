//! The classic demonstrations that are distributions. Each struct is both the distribution and its
//! parameters.

use crate::data::distribution::{Distribution, Tag};
use crate::numeric::random::Stream;
use crate::params::{choices, params};
use std::f64::consts::TAU;

choices! {
    pub enum Palette {
        Cube = "cube", "All colors";
        Named = "named", "Eight colors";
    }
}

params! {
    pub struct Colors {
        /// The colors to learn from. With only a few colors, the map fills in the shades between them.
        palette: Palette = Word("cube") => { label: "Colors", main: true }
    }
}

const NAMED: [(&str, [f64; 3]); 8] = [
    ("red", [0.9, 0.1, 0.1]),
    ("orange", [1.0, 0.55, 0.0]),
    ("yellow", [1.0, 0.9, 0.1]),
    ("green", [0.1, 0.6, 0.2]),
    ("blue", [0.1, 0.3, 0.9]),
    ("purple", [0.5, 0.1, 0.6]),
    ("white", [1.0, 1.0, 1.0]),
    ("black", [0.0, 0.0, 0.0]),
];
/// Named colors vary randomly by this much, so that methods that need distinct points can use them.
const SHADING: f64 = 0.03;

impl Distribution for Colors {
    fn bounds(&self) -> &'static [[f64; 2]] {
        &[[0.0, 1.0]; 3]
    }

    fn names(&self) -> &'static [&'static str] {
        &["red", "green", "blue"]
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        point.fill_with(|| random.uniform());
        if self.palette == Palette::Cube {
            return Tag::default();
        }
        let class = random.below(NAMED.len());
        for (value, pure) in point.iter_mut().zip(NAMED[class].1) {
            *value = (1.0 - SHADING) * pure + SHADING * *value;
        }
        Tag::class(class)
    }

    fn class_names(&self) -> Vec<String> {
        let names = NAMED.iter().map(|(name, _)| name.to_string());
        if self.palette == Palette::Named { names.collect() } else { Vec::new() }
    }
}

params! {
    pub struct Cortex {
        /// The weight of an edge's angle relative to its position. Below about 0.9, the pattern of angles
        /// fades.
        selectivity: f64 = Number(1.6) => { label: "Weight of the angle", symbol: "q", limits: (0.0, 10.0), slider: Some((0.0, 3.0)), main: true }
        /// The weight of the eye relative to the position. Below about 0.6, the eye stripes fade.
        dominance: f64 = Number(1.6) => { label: "Weight of the eye", symbol: "z", limits: (0.0, 10.0), slider: Some((0.0, 3.0)), main: true }
    }
}

const RETINA: f64 = 15.0;

/// A sample is (x, y, q cos 2θ, q sin 2θ, ±z).
impl Distribution for Cortex {
    fn bounds(&self) -> &'static [[f64; 2]] {
        &[[0.0, RETINA], [0.0, RETINA], [-10.0, 10.0], [-10.0, 10.0], [-10.0, 10.0]]
    }

    fn names(&self) -> &'static [&'static str] {
        &["x", "y", "cos 2θ", "sin 2θ", "eye"]
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let x = random.between(0.0, RETINA);
        let y = random.between(0.0, RETINA);
        let (sin, cos) = libm::sincos(TAU * random.uniform());
        let eye = [-1.0, 1.0][random.below(2)];
        point.copy_from_slice(&[x, y, self.selectivity * cos, self.selectivity * sin, self.dominance * eye]);
        Tag::default()
    }

    fn orientation_columns(&self) -> Option<[usize; 2]> {
        Some([2, 3])
    }
}

params! {
    pub struct Slope {
        /// From one end to the other, the density falls by a factor of exp(k).
        steepness: f64 = Number(3.0) => { label: "Steepness", symbol: "k", limits: (0.5, 10.0), slider: Some((0.5, 6.0)), main: true }
    }
}

impl Slope {
    /// The share of an exponential distribution that lies below 1.
    fn mass(&self) -> f64 {
        1.0 - libm::exp(-self.steepness)
    }
}

/// The density is p(x) ∝ exp(-k x), for x from 0 to 1.
impl Distribution for Slope {
    fn bounds(&self) -> &'static [[f64; 2]] {
        &[[0.0, 1.0]]
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        point[0] = -libm::log(1.0 - self.mass() * random.uniform()) / self.steepness;
        Tag::default()
    }

    fn line_density(&self, x: f64) -> Option<f64> {
        Some(self.steepness * libm::exp(-self.steepness * x) / self.mass())
    }
}
