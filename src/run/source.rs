//! Where a run's data comes from. Reading a large table takes seconds, so the last result is kept.

use crate::data::Dataset;
use crate::data::catalog::OWN_TABLE;
use crate::data::scaling::{Preparation, Scaling};
use crate::error::{Error, Result};
use crate::params::Values;
use crate::preset::Preset;
use crate::table::{ReadOptions, Reading, Table, TableFile};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
pub struct Source {
    /// For a run on a table.
    pub file: Option<TableFile>,
    last: RefCell<Option<(Values, Rc<Dataset>)>>,
}

/// What is settled about a table before it is read.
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

    pub async fn load(&self, preset: &Preset) -> Result<Rc<Dataset>> {
        if preset.data.distribution.is_some() {
            return self.load_with(preset, Settled::Nothing).await;
        }
        let mut key = preset.data_values();
        key.set("data", preset.data.id.into());
        if Preparation::read(&key).holdout == 0.0 {
            key.set("seed", 0.0.into());
        }
        // Taking it frees an outdated table before the next one is read.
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
        let missing = "This run is on a table that its preset does not hold. Give it the file.";
        let mut options = ReadOptions::among(&values);
        let generated = preset.data.generator.map(|it| TableFile::from((it.text)(&values).as_str()));
        if let Some(generator) = preset.data.generator {
            options.columns = generator.roles.into();
        }
        let carried = preset.carried_table().map(TableFile::from);
        let file = generated
            .as_ref()
            .or(self.file.as_ref())
            .or(carried.as_ref())
            .ok_or_else(|| Error::at("data", missing))?;
        let (table, scaling) = match settled {
            Settled::Nothing => (Table::read(&file.text, &options).await?, None),
            Settled::Features(names) => (Table::read_with_features(&file.text, &options, names).await?, None),
            Settled::Everything(reading, scaling) => {
                (Table::read_as(&file.text, reading).await?, Some(scaling.clone()))
            }
        };
        let mut features = table.features().await?;
        // How a bundled file was read is no news.
        if preset.data.id != OWN_TABLE {
            features.notes.clear();
        }
        let mut data =
            Dataset::from_table(table, features, &Preparation::read(&values), seed, scaling).await?;
        if let Some(reading) = &mut data.reading {
            reading.encoding = file.encoding.clone();
        }
        Ok(Rc::new(data))
    }
}
