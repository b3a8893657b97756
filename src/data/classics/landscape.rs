//! The built-in picture: a balloon over hills at sunset. Its smooth sky shows what is lost with few colors.

use crate::data::picture::{PATCH_SIDE, table_of_pieces};
use crate::params::{Values, choices, params};
use crate::table::Matrix;

const WIDTH: usize = 192;
const HEIGHT: usize = 144;

choices! {
    pub enum Pieces {
        Pixels = "pixels", "Pixels";
        Patches = "patches", "Patches of 4 × 4";
    }
}

params! {
    pub struct Cutting {
        /// Whether each row is a single pixel or a patch of pixels. Each unit then learns a color or a small
        /// tile.
        pieces: Pieces = Word("pixels") => { label: "Pieces", main: true }
    }
}

pub fn table(values: &Values) -> Matrix {
    let side = if Cutting::read(values).pieces == Pieces::Patches { PATCH_SIDE } else { 1 };
    let pixel = |left: usize, top: usize| color(left as f64 / HEIGHT as f64, top as f64 / HEIGHT as f64);
    table_of_pieces([WIDTH, HEIGHT], side, |left, top| pixel(left, top).map(|level| level.round() as u8))
}

/// Red, green and blue, from 0 to 255.
type Color = [f64; 3];

fn mixed(from: Color, to: Color, share: f64) -> Color {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0))
}

/// The share of a pixel that a shape covers, if the pixel's center lies `depth` inside the shape.
fn cover(depth: f64) -> f64 {
    depth * HEIGHT as f64 + 0.5
}

/// The color at a position that is measured from the top left, in multiples of the picture's height.
fn color(x: f64, y: f64) -> Color {
    balloon(hills(sky(x, y), x, y), x - 0.36, y - 0.27)
}

fn sky(x: f64, y: f64) -> Color {
    let high = mixed([34.0, 70.0, 160.0], [130.0, 180.0, 228.0], y / 0.35);
    let sky = mixed(high, [255.0, 176.0, 120.0], (y - 0.3) / 0.32);
    let from_sun = libm::hypot(x - 0.98, y - 0.5);
    let glowing = mixed(sky, [255.0, 214.0, 120.0], libm::exp(-7.0 * from_sun) * 1.4);
    mixed(glowing, [255.0, 248.0, 214.0], cover(0.075 - from_sun))
}

fn hills(mut color: Color, x: f64, y: f64) -> Color {
    const RIDGES: [(f64, f64, Color, Color); 3] = [
        (0.61, 7.0, [128.0, 104.0, 160.0], [206.0, 150.0, 160.0]),
        (0.72, 4.6, [40.0, 104.0, 110.0], [110.0, 160.0, 130.0]),
        (0.85, 3.1, [150.0, 180.0, 60.0], [28.0, 84.0, 40.0]),
    ];
    for (level, frequency, crest, foot) in RIDGES {
        let ridge = level + 0.04 * libm::sin(frequency * (x + 1.0)) + 0.012 * libm::sin(3.3 * frequency * x);
        color = mixed(color, mixed(crest, foot, (y - ridge) / 0.2), cover(y - ridge));
    }
    color
}

/// Draws the balloon over `behind`, at a position that is measured from the balloon's center.
fn balloon(behind: Color, x: f64, y: f64) -> Color {
    const RADIUS: f64 = 0.16;
    const STRIPES: [Color; 2] = [[226.0, 48.0, 52.0], [255.0, 222.0, 70.0]];
    let half_width = if y < 0.0 { (RADIUS * RADIUS - y * y).max(0.0).sqrt() } else { RADIUS - 3.0 * y * y };
    let across = (x / half_width.max(1e-6)).clamp(-1.0, 1.0);
    let stripe = STRIPES[(2.2 * libm::acos(across)) as usize % 2];
    let shaded = mixed(stripe, [70.0, 30.0, 70.0], 0.2 - 0.35 * across);
    let envelope = (half_width - x.abs()).min(0.21 - y).min(y + RADIUS);
    let basket = (0.024 - x.abs()).min(0.018 - (y - 0.255).abs());
    mixed(mixed(behind, shaded, cover(envelope)), [92.0, 54.0, 30.0], cover(basket))
}
