//! The catalog of methods. Each family lists its methods in its own `ALGORITHMS`.

mod algorithm;
mod batch;
mod embed;
mod kernel;
pub mod online;
mod quantize;
mod som;
mod stream;

pub use algorithm::{Algorithm, Capabilities, Law, Output, STAGE_PREFIX, stage_values};

pub const FAMILIES: &[(&str, &[Algorithm])] = &[
    ("Kernel maps", kernel::ALGORITHMS),
    ("Self-organizing maps", som::ALGORITHMS),
    ("Quantizers", quantize::ALGORITHMS),
    ("Embeddings", embed::ALGORITHMS),
];

pub fn all() -> impl Iterator<Item = &'static Algorithm> {
    FAMILIES.iter().flat_map(|(_, algorithms)| *algorithms)
}
