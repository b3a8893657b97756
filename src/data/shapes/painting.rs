//! A density that the user painted, small enough for a link.

use super::UNIT_SQUARE;
use crate::data::distribution::{Distribution, Tag};
use crate::error::{Error, Result};
use crate::numeric::random::Stream;

const SIDE: usize = 48;
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// 48 × 48 cells from the top left, each with an ink level from 0 to 7.
pub struct Painting {
    levels: Vec<usize>,
    /// Lists each cell once per level of ink, so that a uniform draw from this list follows the density.
    drops: Vec<usize>,
}

impl Painting {
    /// Each base64url character holds two cells, the first in its high bits. Missing cells are blank.
    pub fn decode(text: &str) -> Result<Self> {
        let pairs: Option<Vec<usize>> = text.chars().map(|letter| ALPHABET.find(letter)).collect();
        let pairs =
            pairs.ok_or_else(|| Error::at("paint", "paint may hold only letters, digits, - and _."))?;
        let mut levels: Vec<usize> = pairs.iter().flat_map(|pair| [pair >> 3, pair & 7]).collect();
        levels.resize(SIDE * SIDE, 0);
        let drops: Vec<usize> =
            (0..SIDE * SIDE).flat_map(|cell| std::iter::repeat_n(cell, levels[cell])).collect();
        if drops.is_empty() {
            return Err(Error::at("paint", "The painting is blank. Paint something first."));
        }
        Ok(Self { levels, drops })
    }
}

impl Distribution for Painting {
    fn bounds(&self) -> &'static [[f64; 2]] {
        UNIT_SQUARE
    }

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag {
        let cell = self.drops[random.below(self.drops.len())];
        point.copy_from_slice(
            &[cell % SIDE, SIDE - 1 - cell / SIDE].map(|at| (at as f64 + random.uniform()) / SIDE as f64),
        );
        Tag::default()
    }

    fn density(&self, x: f64, y: f64) -> Option<f64> {
        let cell = |value: f64| (0.0..1.0).contains(&value).then_some((value * SIDE as f64) as usize);
        let level = cell(x).zip(cell(y)).map_or(0, |(col, row)| self.levels[(SIDE - 1 - row) * SIDE + col]);
        Some((level * SIDE * SIDE) as f64 / self.drops.len() as f64)
    }
}
