//! The files, besides a saved map, that `run` and `resume` can write.

use super::console::tell;
use super::output::{unwritable, write};
use crate::algorithms::Output;
use crate::api::Run;
use crate::error::Result;
use crate::export::codebook::NO_UNITS;
use crate::export::csv::Dialect;
use crate::export::report::NO_GROUPS;
use crate::export::rows::{Gaps, check_filling, check_rows};
use crate::export::som_pak::{NO_LATTICE, Units, WHY_SCALED};
use crate::run::Driver;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Exports {
    /// Write a report on the groups, as one HTML page
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// Write the rows as CSV, each with its unit, cluster, density and embedding
    #[arg(long, value_name = "CSV")]
    rows: Option<PathBuf>,
    /// In the exported rows, fill each missing value from the row's unit. This needs missing=keep
    #[arg(long, requires = "rows")]
    filled: bool,
    /// Write the units as CSV, or in SOM_PAK's format if the name ends in .cod
    #[arg(long, value_name = "FILE")]
    codebook: Option<PathBuf>,
    /// Write CSV with the table's own separator and decimal mark, ready for Excel
    #[arg(long)]
    own_dialect: bool,
    /// Write NAME.cod and NAME.dat for SOM_PAK or SOM Toolbox, both scaled as for training
    #[arg(long, value_name = "NAME")]
    som_pak: Option<PathBuf>,
}

impl Exports {
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> =
            [&self.report, &self.rows, &self.codebook].into_iter().flatten().cloned().collect();
        paths.extend(self.som_pak_pair().into_iter().flatten());
        paths
    }

    fn som_pak_pair(&self) -> Option<[PathBuf; 2]> {
        let name = self.som_pak.as_ref()?;
        let stem = if is_cod(name) { name.with_extension("") } else { name.clone() };
        Some(["cod", "dat"].map(|extension| stem.with_added_extension(extension)))
    }

    /// Refuses, before training, any file that this kind of run cannot produce.
    pub fn check(&self, Driver { preset, data, .. }: &Driver) -> Result<()> {
        let capabilities = preset.algorithm.capabilities;
        let has_units = capabilities.has_units(&preset.values);
        if self.report.is_some() || self.rows.is_some() || self.som_pak.is_some() {
            check_rows(data)?;
        }
        if self.filled {
            check_filling(data)?;
        }
        let cod = self.codebook.as_ref().filter(|path| is_cod(path)).or(self.som_pak.as_ref());
        match (&self.report, &self.codebook, cod) {
            (Some(path), _, _) if !has_units => Err(unwritable(path, NO_GROUPS)),
            (_, Some(path), _) if !has_units => Err(unwritable(path, NO_UNITS)),
            (_, _, Some(path)) if capabilities.output != Output::Lattice => Err(unwritable(path, NO_LATTICE)),
            _ => Ok(()),
        }
    }

    /// Writes the files that were asked for, and returns one result for each.
    pub fn write(&self, run: &mut Run, title: &str, agreement: Option<&str>) -> Vec<Result<()>> {
        let map = run.map();
        let dialect = if self.own_dialect { Dialect::Own } else { Dialect::Plain };
        let mut results = Vec::new();
        let mut keep =
            |path: &Path, text: Result<String>| results.push(text.and_then(|text| write(path, &text)));
        if let Some(path) = &self.report {
            keep(path, map.report_with(title.into(), agreement.map(Into::into)).wait());
        }
        if let Some(path) = &self.rows {
            keep(path, map.rows_csv(dialect, if self.filled { Gaps::Filled } else { Gaps::Left }).wait());
        }
        match &self.codebook {
            Some(path) if is_cod(path) => keep(path, map.som_pak_codebook(Units::Own)),
            Some(path) => keep(path, map.codebook_csv(dialect).wait()),
            None => {}
        }
        if let Some([centers, rows]) = self.som_pak_pair() {
            keep(&centers, map.som_pak_codebook(Units::Scaled));
            keep(&rows, map.som_pak_rows().wait());
        } else if self.codebook.as_deref().is_some_and(is_cod) && run.driver.data.scaling.distorts() {
            tell("note", &format!("{WHY_SCALED} Write that pair with --som-pak NAME."));
        }
        results
    }
}

fn is_cod(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cod"))
}
