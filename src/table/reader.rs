//! A table that has been read, and the ways to read one.

use super::columns::Typed;
use super::features::coding::Coding;
use super::features::{self, Features};
use super::options::{Missing, ReadOptions};
use super::preview::{self, Preview};
use super::reading::Reading;
use super::roles::checks::{EmptyFeature, check_numbers};
use super::roles::guess::name_column;
use super::roles::role::Role;
use super::roles::{self, Assigned};
use crate::error::{Error, Result, quoted};

pub struct Table {
    assigned: Assigned,
    missing: Missing,
    missing_codes: String,
}

impl Table {
    /// Fails only if there is nothing to show. What other options can mend waits for [`Table::features`].
    pub async fn read(text: &str, options: &ReadOptions) -> Result<Self> {
        let typed = Typed::read(text, options).await?;
        let assigned = roles::choose(typed, &options.columns, None).await;
        Ok(Self::new(check_numbers(assigned, EmptyFeature::Refused), options))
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
        Ok(Self::new(check_numbers(assigned, EmptyFeature::Refused), options))
    }

    /// Reads a text again as `reading` says, without guessing, and so without notes on any guess.
    pub async fn read_as(text: &str, reading: &Reading) -> Result<Self> {
        let options = ReadOptions { missing: Some(reading.missing), ..ReadOptions::default() };
        Ok(Self::new(reading.apply(text).await?, &options))
    }

    pub(super) fn new(assigned: Assigned, options: &ReadOptions) -> Self {
        let missing = options.missing.unwrap_or(Missing::Drop);
        Self { assigned, missing, missing_codes: options.missing_codes.clone() }
    }

    pub fn names(&self) -> &[String] {
        &self.assigned.typed.names
    }

    /// The text of a row's cells, one for each name.
    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        self.assigned.typed.rows.cells(row)
    }

    /// The column to call a row by, if there is one.
    pub fn name_column(&self) -> Option<usize> {
        name_column(&self.assigned.typed)
    }

    pub fn label_column(&self) -> Option<usize> {
        self.assigned.roles.iter().position(|&role| role == Role::Label)
    }

    /// The column of each feature.
    pub fn sources(&self) -> Vec<usize> {
        self.assigned.sources(&self.assigned.features())
    }

    /// What stands beside each number of a column, such as `cm`.
    pub fn unit(&self, column: usize) -> &str {
        &self.assigned.typed.columns[column].unit
    }

    pub fn coding(&self, column: usize) -> &Coding {
        &self.assigned.codings[column]
    }

    pub fn preview(&self) -> Preview {
        preview::of(&self.assigned)
    }

    pub fn reading(&self) -> Reading {
        Reading::of(&self.assigned, self.missing)
    }

    pub async fn features(&self) -> Result<Features> {
        features::build(&self.assigned, self.missing, &self.missing_codes).await
    }
}
