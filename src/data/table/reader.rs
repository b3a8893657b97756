//! A table that has been read, and the ways to read one.

use super::checks::{EmptyFeature, check_numbers};
use super::features::{self, Features};
use super::options::{Missing, ReadOptions};
use super::preview::{self, Preview};
use super::reading::Reading;
use super::roles::{self, Assigned};
use super::typing::Typed;
use crate::error::{Error, Result, quoted};

pub struct Table {
    assigned: Assigned,
    missing: Missing,
}

impl Table {
    /// Fails only if there is nothing to show. What other options can mend waits for [`Table::features`].
    pub async fn read(text: &str, options: &ReadOptions) -> Result<Self> {
        let typed = Typed::read(text, options).await?;
        let assigned = roles::choose(typed, &options.columns, None).await;
        Ok(Self::new(check_numbers(assigned, EmptyFeature::Refused), options.missing))
    }

    /// As [`Table::read`], but the columns named in `features` are the features, and no others.
    pub async fn read_with_features(text: &str, options: &ReadOptions, features: &[String]) -> Result<Self> {
        let typed = Typed::read(text, options).await?;
        let column = |name: &String| {
            typed.names.iter().position(|held| held == name).ok_or_else(|| {
                Error::new(format!(
                    "The map was trained on a column {}, which its table lacks.",
                    quoted(name)
                ))
            })
        };
        let fixed: Vec<_> = features.iter().map(column).collect::<Result<_>>()?;
        let assigned = roles::choose(typed, &options.columns, Some(&fixed)).await;
        Ok(Self::new(check_numbers(assigned, EmptyFeature::Refused), options.missing))
    }

    /// Reads a text again as `reading` says, without guessing, and so without notes on any guess.
    pub async fn read_as(text: &str, reading: &Reading) -> Result<Self> {
        Ok(Self::new(reading.apply(text).await?, Some(reading.missing)))
    }

    pub(super) fn new(assigned: Assigned, missing: Option<Missing>) -> Self {
        Self { assigned, missing: missing.unwrap_or(Missing::Drop) }
    }

    pub fn names(&self) -> &[String] {
        &self.assigned.typed.names
    }

    /// The text of a row's cells, one for each name.
    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        self.assigned.typed.rows.cells(row)
    }

    pub fn preview(&self) -> Preview {
        preview::of(&self.assigned)
    }

    pub fn reading(&self) -> Reading {
        Reading::of(&self.assigned, self.missing)
    }

    pub async fn features(&self) -> Result<Features> {
        features::build(&self.assigned, self.missing).await
    }
}
