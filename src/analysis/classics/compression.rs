//! Measures how well a quantizer compresses a picture, when each piece is stored as the index of its unit.

use crate::data::picture::piece_side;
use crate::map::TrainedMap;
use crate::model::Measure;

const BITS_PER_LEVEL: f64 = 8.0;

/// The size of the compressed picture, including the codebook. The original picture takes 24 bits per pixel.
pub fn bits_per_pixel(TrainedMap { data, model, .. }: &TrainedMap) -> Option<f64> {
    let side = piece_side(data)?;
    let centers = model.centers.as_ref()?;
    let pieces = data.points.rows() as f64;
    let bits = pieces * libm::log2(centers.rows() as f64) + BITS_PER_LEVEL * centers.values().len() as f64;
    Some(bits / (pieces * (side * side) as f64))
}

pub fn measure(map: &TrainedMap) -> Option<Measure> {
    Some(Measure::new("bits_per_pixel", "Bits per pixel", bits_per_pixel(map)?))
}
