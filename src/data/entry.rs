//! The declaration of a data set in the catalog.

use super::Dataset;
use super::distribution::Distribution;
use super::scaling::Preparation;
use crate::error::Result;
use crate::params::{Initial, Param, Values, params};
use crate::table::TableFile;
use serde::Serialize;

pub struct DataEntry {
    pub id: &'static str,
    pub name: &'static str,
    pub group: &'static str,
    /// A short description. For a bundled table, it also credits the people who collected the data.
    pub summary: &'static str,
    pub params: &'static [&'static [Param]],
    /// Defaults that differ from those in `params`.
    pub defaults: &'static [(&'static str, Initial)],
    /// Defaults that methods should use on this data instead of their own. If several recipes set a key, the
    /// last one wins.
    pub recipes: &'static [Recipe],
    pub look: Look,
    /// Builds the distribution. It is `None` for a table.
    pub distribution: Option<Maker>,
    /// Generates a computed table. For any other table, the caller supplies the contents.
    pub generator: Option<Generator>,
}

#[derive(Clone, Copy)]
pub struct Generator {
    pub table: fn(&Values) -> Result<TableFile>,
    /// The value of the `columns` key that assigns the generated columns their roles.
    pub roles: &'static str,
}

type Maker = fn(&Values) -> Result<Box<dyn Distribution>>;

pub struct Recipe {
    /// The method that the recipe is for. `None` means every method that has these keys.
    pub algorithm: Option<&'static str>,
    pub defaults: &'static [(&'static str, Initial)],
}

/// How a vector of this data should be drawn.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Numbers,
    /// Red, green and blue, from 0 to 1.
    Color,
    /// A square of pixels, row by row from the top.
    Image,
    /// A position on the retina, the cosine and sine of a doubled orientation angle, and the ocular
    /// dominance.
    Cortex,
}

params! {
    pub struct Sampling {
        /// The number of points that are shown, measured, and given to batch methods. Online methods draw a
        /// fresh sample at every step.
        samples: usize = Number(2000.0) => { label: "Points", symbol: "M", limits: (2.0, 200_000.0), slider: Some((100.0, 20_000.0)) }
    }
}

pub const fn shape(
    group: &'static str,
    id: &'static str,
    name: &'static str,
    summary: &'static str,
    make: Maker,
) -> DataEntry {
    DataEntry { group, params: &[Sampling::TABLE], distribution: Some(make), ..table(id, name, summary) }
}

pub const fn table(id: &'static str, name: &'static str, summary: &'static str) -> DataEntry {
    DataEntry {
        id,
        name,
        group: "Tables",
        summary,
        params: &[Preparation::TABLE],
        defaults: &[],
        recipes: &[],
        look: Look::Numbers,
        distribution: None,
        generator: None,
    }
}

pub fn made(distribution: impl Distribution + 'static) -> Result<Box<dyn Distribution>> {
    Ok(Box::new(distribution))
}

impl DataEntry {
    /// Draws the points of a distribution, given completed `values`. `None` for a table.
    pub async fn sample(&self, values: &Values, seed: u64) -> Result<Option<Dataset>> {
        let Some(make) = self.distribution else { return Ok(None) };
        let count = Sampling::read(values).samples;
        Ok(Some(Dataset::from_distribution(make(values)?, count, seed).await))
    }

    pub fn recipe_default(&self, algorithm: &str, key: &str) -> Option<Initial> {
        let recipes = self.recipes.iter().filter(|it| it.algorithm.is_none_or(|id| id == algorithm));
        recipes.flat_map(|it| it.defaults).rfind(|(held, _)| *held == key).map(|&(_, default)| default)
    }
}
