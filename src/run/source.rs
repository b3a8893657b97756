//! Loads the data of a run. Reading a large table takes seconds, so the last result is cached.

use crate::data::Dataset;
use crate::data::catalog::{OWN_TABLE, READING_KEY};
use crate::data::principal::Solver;
use crate::data::scaling::{Preparation, Scaling};
use crate::error::{Error, Result};
use crate::params::Values;
use crate::preset::Preset;
use crate::table::{Features, ReadOptions, Reading, Table, TableFile, WildValues, recorded};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
pub struct Source {
    /// The table that the caller gave, if any.
    pub file: Option<TableFile>,
    last: RefCell<Option<(Values, Rc<Dataset>)>>,
}

/// What a saved map already fixes about a table before the table is read.
#[derive(Clone, Copy)]
pub enum Settled<'a> {
    Nothing,
    Features(&'a [String]),
    Everything(&'a Reading, &'a Scaling),
}

impl Source {
    pub fn new(file: Option<TableFile>) -> Self {
        Self { file, last: RefCell::default() }
    }

    pub fn own_file(&self) -> Result<&TableFile> {
        let missing = "This run is on a table that its preset does not hold. Give the table's file too.";
        self.file.as_ref().ok_or_else(|| Error::at("data", missing))
    }

    pub async fn load(&self, preset: &Preset) -> Result<Rc<Dataset>> {
        if preset.data.distribution.is_some() {
            return self.load_with(preset, Settled::Nothing).await;
        }
        let mut key = preset.data_values();
        key.set("data", preset.data.id.into());
        if Preparation::read(&key).holdout == 0.0 {
            key.set("seed", 0.0.into());
        }
        // Taking the value out of the cache frees an outdated table before the next one is read.
        let data = match self.last.take().filter(|(held, _)| *held == key) {
            Some((_, data)) => data,
            None => self.load_with(preset, Settled::Nothing).await?,
        };
        self.last.replace(Some((key, data.clone())));
        Ok(data)
    }

    pub async fn load_with(&self, preset: &Preset, settled: Settled<'_>) -> Result<Rc<Dataset>> {
        let values = preset.data_values();
        let seed = values.number("seed") as u64;
        if let Some(data) = preset.data.sample(&values, seed).await? {
            return Ok(Rc::new(data));
        }
        let mut options = ReadOptions::among(&values);
        if let Some(generator) = preset.data.generator {
            options.columns = generator.roles.into();
        }
        let is_given = self.file.is_some() && preset.data.generator.is_none();
        let named = if is_given { None } else { table_named_by(preset, &values)? };
        let file = named.as_ref().map_or_else(|| self.own_file(), Ok)?;
        if preset.data.id != OWN_TABLE {
            options.wild_values = WildValues::Keep;
        }
        let (table, mut features) = read(file, &options, settled, recorded_in(preset, &values)).await?;
        let scaling =
            if let Settled::Everything(_, scaling) = settled { Some(scaling.clone()) } else { None };
        // The user needs no notes on how a built-in table was read.
        if preset.data.id != OWN_TABLE {
            features.notes.clear();
        }
        let preparation = Preparation::read(&values);
        let solver = Solver::among(&values);
        let mut data = Dataset::from_table(table, features, &preparation, solver, seed, scaling).await?;
        if let Some(reading) = &mut data.reading {
            reading.encoding = file.encoding.clone();
            // A saved map holds its table as text, but a link should still lead to the original file.
            (reading.sheet, reading.fingerprint) = match settled {
                Settled::Everything(saved, _) => (saved.sheet.clone(), saved.fingerprint.clone()),
                _ => (file.sheet.clone(), file.fingerprint()),
            };
        }
        Ok(Rc::new(data))
    }
}

/// Reads a table by what is `settled`, or else by the `recorded` reading of a link.
async fn read(
    file: &TableFile,
    options: &ReadOptions,
    settled: Settled<'_>,
    recorded: Option<Reading>,
) -> Result<(Table, Features)> {
    let with_features = async |table: Result<Table>| {
        let mut table = table?;
        let features = table.features().await?;
        Ok((table, features))
    };
    match (settled, recorded) {
        (Settled::Everything(reading, _), _) => with_features(Table::read_as(file, reading).await).await,
        (Settled::Features(names), _) => {
            with_features(Table::read_with_features(file, options, names).await).await
        }
        (Settled::Nothing, None) => with_features(Table::read(file, options).await).await,
        // Guessing comes first, because only guessing gives the notes and warnings about the table.
        (Settled::Nothing, Some(recorded)) => match with_features(Table::read(file, options).await).await {
            Ok((table, features)) if table.reading() == recorded => Ok((table, features)),
            guessed => with_features(Table::read_as(file, &recorded).await).await.or(guessed),
        },
    }
}

fn recorded_in(preset: &Preset, values: &Values) -> Option<Reading> {
    preset.carried_table()?;
    recorded::recorded(values.word(READING_KEY), values)
}

/// The table that a preset computes, carries, or takes from those that come with Topodrape.
fn table_named_by(preset: &Preset, values: &Values) -> Result<Option<TableFile>> {
    if let Some(generator) = preset.data.generator {
        return (generator.table)(values).map(Some);
    }
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(text) = crate::data::catalog::bundled(preset.data.id) {
        return Ok(Some(text.into()));
    }
    Ok(preset.carried_table().map(TableFile::from))
}
