//! A table that has been read, and the ways to read one.

use super::columns::Typed;
use super::decoder::{Decoder, decode_row};
use super::distances::{self, Distances, Recognized};
use super::entry::Entry;
use super::features::coding::Coding;
use super::features::{self, Features, Plan, RoundingNoise};
use super::file::TableFile;
use super::findings::listed;
use super::options::{Footer, Header, Missing, ReadOptions, WildValues};
use super::preview::{self, Preview};
use super::reading::Reading;
use super::roles::checks::{EmptyFeature, check_numbers};
use super::roles::guess::name_column;
use super::roles::role::Role;
use super::roles::{self, Assigned};
use crate::error::{Error, Result};
use crate::numeric::matrix::Matrix;
use std::borrow::Cow;

pub struct Table {
    assigned: Assigned,
    plan: Plan,
    /// Set if the file is a distance matrix. The columns then hold its classical MDS coordinates.
    distances: Option<Distances>,
}

impl Table {
    /// Fails only if there is nothing to show in a preview. A problem that other options could mend is
    /// reported by [`Table::features`].
    pub async fn read(file: &TableFile, options: &ReadOptions) -> Result<Self> {
        let near_miss = match distances::recognize(file, options).await {
            Recognized::Distances(distances) => return Self::of_distances(distances, options).await,
            Recognized::Table(findings) => findings,
        };
        let mut typed = Typed::read(file, options).await?;
        typed.findings.notes.extend(near_miss.notes);
        typed.findings.problem = near_miss.problem.or(typed.findings.problem);
        let assigned = roles::choose(typed, &options.columns, None).await;
        Ok(Self::new(check_numbers(assigned, EmptyFeature::Refused), options))
    }

    async fn of_distances(distances: Distances, options: &ReadOptions) -> Result<Self> {
        let assigned = distances.coordinates(options).await?;
        let table = Self::new(assigned, &ReadOptions::default()).for_saved_map(RoundingNoise::Kept);
        Ok(Self { distances: Some(distances), ..table })
    }

    /// Reads the table of a saved map of version 1, which names its `features` but records no reading. The header
    /// is taken to be wherever it gives those names.
    pub async fn read_with_features(
        file: &TableFile,
        options: &ReadOptions,
        features: &[String],
    ) -> Result<Self> {
        let by_header = [options.header, Header::No].map(|header| ReadOptions { header, ..options.clone() });
        let by_line =
            (1..=20).map(|line: usize| ReadOptions { names_line: line.to_string(), ..options.clone() });
        for guess in by_header.into_iter().chain(by_line) {
            let mut typed = Typed::read(file, &guess).await?;
            // The first release asked nothing about the header, so the line in question was a row.
            typed.findings.problem.take_if(|problem| problem.key.as_deref() == Some("first_row"));
            let column = |name: &String| typed.names.iter().position(|held| held == name);
            let Some(fixed) = features.iter().map(column).collect::<Option<Vec<_>>>() else { continue };
            let assigned = roles::choose(typed, &options.columns, Some(&fixed)).await;
            let table = Self::new(check_numbers(assigned, EmptyFeature::Refused), options);
            return Ok(table.for_saved_map(RoundingNoise::Kept));
        }
        let names = listed(features, &|_| true).unwrap_or_default();
        Err(Error::new(format!("The map was trained on {names}, and its table does not have them all.")))
    }

    /// Reads a table again as `reading` says. Nothing is guessed, so there are no notes about guesses.
    pub async fn read_as(file: &TableFile, reading: &Reading) -> Result<Self> {
        if let Some(shape) = reading.distance_matrix {
            let lines: Vec<_> = reading.skipped_lines.iter().map(usize::to_string).collect();
            let options = ReadOptions { skip: lines.join(","), ..ReadOptions::default() };
            return Self::of_distances(distances::read_as(file, shape).await?, &options).await;
        }
        let options = ReadOptions { missing: Some(reading.missing), ..ReadOptions::default() };
        Ok(Self::new(reading.apply(file).await?, &options).for_saved_map(reading.rounding_noise))
    }

    /// The table of a saved map must give the rows that the map learned from, so nothing more is looked for in it.
    fn for_saved_map(self, rounding_noise: RoundingNoise) -> Self {
        Self {
            plan: Plan { rounding_noise, seeks_totals: false, seeks_wild_values: false, ..self.plan },
            ..self
        }
    }

    pub(super) fn new(assigned: Assigned, options: &ReadOptions) -> Self {
        let plan = Plan {
            missing: options.missing.unwrap_or(Missing::Drop),
            missing_codes: options.missing_codes.clone(),
            rounding_noise: RoundingNoise::Removed,
            seeks_totals: options.footer == Footer::Auto && assigned.typed.layout.may_hold_other_lines(),
            seeks_wild_values: options.wild_values == WildValues::Missing,
        };
        Self { assigned, plan, distances: None }
    }

    pub fn names(&self) -> &[String] {
        &self.assigned.typed.names
    }

    /// The text of a row's cells, one for each name.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.assigned.typed.rows.entries(row).map(Entry::shown)
    }

    pub fn decoder(&self, column: usize) -> Decoder<'_> {
        Decoder::new(&self.assigned, column)
    }

    /// Reads one value of `row` for each of the `decoders`, which must be in the order of their columns.
    pub fn decode(&self, row: usize, decoders: &mut [Decoder], values: &mut Vec<f64>) {
        decode_row(&self.assigned, row, decoders, values);
    }

    /// The column that holds the rows' names, if there is one.
    pub fn name_column(&self) -> Option<usize> {
        if self.distances.is_some() { Some(0) } else { name_column(&self.assigned.typed) }
    }

    /// The distance between each two rows, if the file is a distance matrix.
    pub fn distances(&self) -> Option<&Matrix> {
        self.distances.as_ref().map(|distances| &distances.values)
    }

    pub fn label_column(&self) -> Option<usize> {
        self.assigned.roles.iter().position(|&role| role == Role::Label)
    }

    /// The column of each feature.
    pub fn sources(&self) -> Vec<usize> {
        self.assigned.sources(&self.assigned.features())
    }

    /// The unit that stands beside each number of a column, such as `cm`.
    pub fn unit(&self, column: usize) -> &str {
        &self.assigned.typed.columns[column].unit
    }

    pub fn coding(&self, column: usize) -> &Coding {
        &self.assigned.codings[column]
    }

    pub fn preview(&self) -> Preview {
        let preview = preview::of(&self.assigned);
        if self.distances.is_some() {
            Preview { format: "Distance matrix", is_distance_matrix: true, ..preview }
        } else {
            preview
        }
    }

    pub fn reading(&self) -> Reading {
        let distance_matrix = self.distances.as_ref().map(|distances| distances.shape);
        Reading {
            distance_matrix,
            ..Reading::of(&self.assigned, self.plan.missing, self.plan.rounding_noise)
        }
    }

    /// Call this once. It stores what it decides in the table, so [`Table::reading`] comes after it.
    pub async fn features(&mut self) -> Result<Features> {
        let mut features = features::build(&mut self.assigned, &mut self.plan).await?;
        // Doubts about single cells do not apply to coordinates that the reader computed.
        if self.distances.is_some() {
            features.notes = self.assigned.typed.findings.notes.clone();
        }
        Ok(features)
    }
}
