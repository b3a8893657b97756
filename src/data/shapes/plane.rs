//! Distributions in the plane, with their true densities.

use super::{UNIT_SQUARE, gaussian, numbered, polar};
use crate::data::distribution::{Distribution, Tag};
use crate::numeric::random::Stream;
use std::f64::consts::{PI, TAU};

/// Uniform on a set of rectangles that do not overlap. Each is given as left, bottom, width and height.
pub struct Rectangles(&'static [[f64; 4]]);

pub const SQUARE: Rectangles = Rectangles(&[[0.0, 0.0, 1.0, 1.0]]);

pub const CACTUS: Rectangles = Rectangles(&[
    [0.425, 0.0, 0.15, 1.0],
    [0.1, 0.4, 0.325, 0.1],
    [0.1, 0.5, 0.1, 0.3],
    [0.575, 0.25, 0.325, 0.1],
    [0.8, 0.35, 0.1, 0.35],
]);

impl Rectangles {
    fn area(&self) -> f64 {
        self.0.iter().map(|[.., width, height]| width * height).sum()
    }
}

impl Distribution for Rectangles {
    fn bounds(&self) -> &'static [[f64; 2]] {
        UNIT_SQUARE
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let mut area = random.uniform() * self.area();
        let hit = self.0.iter().find(|[.., width, height]| {
            area -= width * height;
            area <= 0.0
        });
        let [left, bottom, width, height] = hit.unwrap_or(&self.0[0]);
        point.copy_from_slice(&[left + width * random.uniform(), bottom + height * random.uniform()]);
        Tag::default()
    }

    fn density(&self, x: f64, y: f64) -> Option<f64> {
        let inside = |&[left, bottom, width, height]: &[f64; 4]| {
            (left..left + width).contains(&x) && (bottom..bottom + height).contains(&y)
        };
        Some(f64::from(self.0.iter().any(inside)) / self.area())
    }
}

/// Uniform between two circles. An inner radius of 0 gives a disc.
pub struct Annulus {
    pub inner: f64,
}

impl Distribution for Annulus {
    fn bounds(&self) -> &'static [[f64; 2]] {
        UNIT_SQUARE
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let radius = random.between(self.inner * self.inner, 0.25).sqrt();
        point.copy_from_slice(&polar([0.5, 0.5], radius, TAU * random.uniform()));
        Tag::default()
    }

    fn density(&self, x: f64, y: f64) -> Option<f64> {
        let inside = (self.inner..=0.5).contains(&libm::hypot(x - 0.5, y - 0.5));
        Some(f64::from(inside) / (PI * (0.25 - self.inner * self.inner)))
    }
}

/// Equally likely round Gaussians: a center and a standard deviation each.
pub struct Gaussians(pub Vec<([f64; 2], f64)>);

impl Gaussians {
    /// Clusters of three sizes on a sunflower spiral, which spreads any number of them evenly.
    pub fn clusters(count: usize, width: f64) -> Self {
        let golden_angle = PI * (3.0 - 5f64.sqrt());
        let cluster = |at: usize| {
            let radius = if count == 1 { 0.0 } else { 0.39 * ((at as f64 + 0.5) / count as f64).sqrt() };
            (polar([0.5, 0.5], radius, golden_angle * at as f64), width * [1.0, 1.25, 0.75][at % 3])
        };
        Self((0..count).map(cluster).collect())
    }
}

impl Distribution for Gaussians {
    fn bounds(&self) -> &'static [[f64; 2]] {
        UNIT_SQUARE
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let class = random.below(self.0.len());
        let (center, deviation) = self.0[class];
        point.copy_from_slice(&center.map(|mean| mean + deviation * random.normal()));
        Tag::class(class)
    }

    fn density(&self, x: f64, y: f64) -> Option<f64> {
        let sum: f64 = self.0.iter().map(|&(center, deviation)| gaussian(center, deviation, x, y)).sum();
        Some(sum / self.0.len() as f64)
    }

    fn class_names(&self) -> Vec<String> {
        numbered("cluster", self.0.len())
    }
}

/// Curves blurred by Gaussian noise. `curve(which, t)` runs over t from 0 to 1.
pub struct Blurred {
    curves: usize,
    curve: fn(usize, f64) -> [f64; 2],
    noise: f64,
    /// Points along the curves, spaced so closely that the sum of their Gaussians approximates the integral
    /// along the curves.
    beads: Vec<[f64; 2]>,
}

impl Blurred {
    fn new(curves: usize, noise: f64, curve: fn(usize, f64) -> [f64; 2]) -> Self {
        const BEADS: usize = 400;
        let beads = (0..BEADS)
            .map(|at| curve(at % curves, ((at / curves) as f64 + 0.5) * curves as f64 / BEADS as f64));
        Self { curves, curve, noise, beads: beads.collect() }
    }

    pub fn moons() -> Self {
        Self::new(2, 0.025, |moon, t| polar([[0.36, 0.44], [0.64, 0.56]][moon], 0.28, PI * (t + moon as f64)))
    }

    pub fn spiral() -> Self {
        Self::new(1, 0.015, |_, t| {
            // The square root spaces the points evenly along the arm.
            let out = (0.04 + 0.96 * t).sqrt();
            polar([0.46, 0.53], 0.47 * out, 2.0 * TAU * out)
        })
    }
}

impl Distribution for Blurred {
    fn bounds(&self) -> &'static [[f64; 2]] {
        UNIT_SQUARE
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let which = random.below(self.curves);
        let t = random.uniform();
        point.copy_from_slice(&(self.curve)(which, t).map(|mean| mean + self.noise * random.normal()));
        if self.curves > 1 { Tag::class(which) } else { Tag::sheet(t, 0.0) }
    }

    fn density(&self, x: f64, y: f64) -> Option<f64> {
        let near = |bead: &&[f64; 2]| (bead[0] - x).abs().max((bead[1] - y).abs()) < 6.0 * self.noise;
        let sum: f64 = self.beads.iter().filter(near).map(|&bead| gaussian(bead, self.noise, x, y)).sum();
        Some(sum / self.beads.len() as f64)
    }

    fn class_names(&self) -> Vec<String> {
        if self.curves > 1 { numbered("moon", self.curves) } else { Vec::new() }
    }
}

/// Van Hulle's benchmark: the tile ln(u₁) ln(u₂) on (0, 1]², translated into each quadrant.
pub struct Product;

impl Distribution for Product {
    fn bounds(&self) -> &'static [[f64; 2]] {
        &[[-1.0, 1.0]; 2]
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let quadrant = random.below(4);
        for (axis, value) in point.iter_mut().enumerate() {
            // The product of two uniform numbers has the density -ln u.
            *value = random.uniform() * random.uniform() - ((quadrant >> axis) & 1) as f64;
        }
        Tag::class(quadrant)
    }

    fn density(&self, x: f64, y: f64) -> Option<f64> {
        let along = |v: f64| match v {
            _ if v <= -1.0 || v > 1.0 => 0.0,
            _ => -libm::log(if v > 0.0 { v } else { v + 1.0 }) / 2.0,
        };
        Some(along(x) * along(y))
    }

    fn class_names(&self) -> Vec<String> {
        ["upper right", "upper left", "lower right", "lower left"].map(Into::into).into()
    }
}
