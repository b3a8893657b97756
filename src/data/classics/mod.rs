//! The best-known demonstrations of self-organizing maps, each with the settings that show it.

mod landscape;
mod shapes;
#[cfg(test)]
mod tests;

use super::entry::{DataEntry, Generator, Look, Recipe, Sampling, made, shape, table};
use super::scaling::Preparation;
use crate::params::Initial::{self, Number, Word};
use crate::table::TableFile;
use landscape::Cutting;
use shapes::{Colors, Cortex, Slope};

const GROUP: &str = "Classics";
const UNSCALED: &[(&str, Initial)] = &[("scale", Word("none"))];

const fn for_all(defaults: &'static [(&'static str, Initial)]) -> Recipe {
    Recipe { algorithm: None, defaults }
}

const fn for_one(algorithm: &'static str, defaults: &'static [(&'static str, Initial)]) -> Recipe {
    Recipe { algorithm: Some(algorithm), defaults }
}

#[rustfmt::skip]
pub const COLORS: DataEntry = DataEntry {
    params: &[Sampling::TABLE, Colors::TABLE],
    look: Look::Color,
    recipes: &[
        for_all(&[("rows", Number(32.0)), ("cols", Number(32.0))]),
        for_one("som", &[("start", Word("random"))]),
    ],
    ..shape(GROUP, "colors", "Colors", "Colors as points in the cube of red, green and blue.", |values| made(Colors::read(values)))
};

#[rustfmt::skip]
pub const ANIMALS: DataEntry = DataEntry {
    group: GROUP,
    defaults: UNSCALED,
    recipes: &[for_one("som", &[("steps", Number(10_000.0)), ("cooling", Number(1.4))])],
    ..table("animals", "Animals", "16 animals by 13 traits, after H. Ritter and T. Kohonen (1989).")
};

#[rustfmt::skip]
pub const CITIES: DataEntry = DataEntry {
    group: GROUP,
    defaults: UNSCALED,
    recipes: &[
        for_all(&[("lattice", Word("ring")), ("rows", Number(1.0)), ("cols", Number(132.0))]),
        for_one("som", &[("width", Number(20.0)), ("cooling", Number(4.5)), ("rate", Number(0.5)), ("steps", Number(20_000.0))]),
        for_one("elastic-net", &[("steps", Number(400.0)), ("radius", Number(0.5)), ("final_radius", Number(0.007)), ("tension", Number(10.0))]),
    ],
    ..table("cities", "Cities", "44 cities of Europe, in kilometers. A ring through all of them is a tour.")
};

#[rustfmt::skip]
pub const CORTEX: DataEntry = DataEntry {
    params: &[Sampling::TABLE, Cortex::TABLE],
    look: Look::Cortex,
    recipes: &[for_one("som", &[
        ("rows", Number(64.0)), ("cols", Number(64.0)), ("steps", Number(150_000.0)), ("width", Number(2.5)),
        ("cooling", Number(0.0)), ("rate", Number(0.02)), ("rate_decay", Number(0.0)),
    ])],
    ..shape(GROUP, "cortex", "Cortex", "Stimuli of the visual cortex: a position, the angle of an edge, and the eye that sees it. After K. Obermayer and colleagues.", |values| {
        made(Cortex::read(values))
    })
};

#[rustfmt::skip]
pub const SLOPE: DataEntry = DataEntry {
    params: &[Sampling::TABLE, Slope::TABLE],
    // With fewer points, k-means converges before its units reach their theoretical density.
    defaults: &[("samples", Number(100_000.0))],
    recipes: &[
        for_all(&[("lattice", Word("chain")), ("rows", Number(1.0)), ("cols", Number(60.0)), ("units", Number(30.0))]),
        for_one("kmeans", &[("steps", Number(3000.0))]),
        for_one("neural-gas", &[("steps", Number(1e6)), ("final_width", Number(1.0))]),
        for_one("som", &[("steps", Number(2e6)), ("width", Number(10.0)), ("cooling", Number(1.6)), ("rate_decay", Number(3.0))]),
        for_one("kmer", &[("steps", Number(3e6)), ("rate", Number(0.002))]),
        for_one("lde", &[("steps", Number(2e6)), ("rate_decay", Number(3.0)), ("rho", Number(0.4))]),
    ],
    ..shape(GROUP, "slope", "Slope", "One dimension, with a density that falls off. It shows how closely the density of the units follows that of the points.", |values| {
        made(Slope::read(values))
    })
};

#[rustfmt::skip]
pub const PICTURE: DataEntry = DataEntry {
    group: GROUP,
    params: &[Cutting::TABLE, Preparation::TABLE],
    defaults: UNSCALED,
    recipes: &[for_all(&[("rows", Number(4.0)), ("cols", Number(4.0)), ("units", Number(16.0))])],
    generator: Some(Generator { table: |values| TableFile::of_matrix(landscape::table(values)), roles: super::picture::ROLES }),
    ..table("picture", "Picture", "A picture, rebuilt from a few colors or patches. Drop a photo on the page to use your own.")
};
