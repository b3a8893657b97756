//! Where a run's data comes from. Reading a large table takes seconds, so the last result is kept.

use super::preset::Preset;
use crate::data::Dataset;
use crate::data::table::Table;
use crate::error::Result;
use crate::params::Values;
use std::cell::RefCell;
use std::rc::Rc;

pub type Loaded = (Rc<Dataset>, Option<Rc<Table>>);

#[derive(Default)]
pub struct Source {
    /// The text of the table, for a run on one.
    pub text: Option<String>,
    last: RefCell<Option<(Values, Loaded)>>,
}

impl Source {
    pub fn new(text: Option<String>) -> Self {
        Self { text, last: RefCell::default() }
    }

    pub async fn load(&self, preset: &Preset) -> Result<Loaded> {
        let mut values = preset.data_values();
        let seed = values.number("seed") as u64;
        values.set("data", preset.data.id.into());
        if values.number("holdout") == 0.0 {
            values.set("seed", 0.0.into());
        }
        if let Some((held, loaded)) = self.last.take().filter(|(held, _)| *held == values) {
            self.last.replace(Some((held, loaded.clone())));
            return Ok(loaded);
        }
        let (data, table) = preset.data.load(&values, seed, self.text.as_deref()).await?;
        let loaded = (Rc::new(data), table.map(Rc::new));
        self.last.replace(loaded.1.is_some().then(|| (values, loaded.clone())));
        Ok(loaded)
    }
}
