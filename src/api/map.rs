//! What a run has learned at one step.

use super::data::Data;
use super::job::Job;
use super::placement::Placement;
use super::saved_map::SavedMap;
use crate::analysis::diagnosis::diagnose;
use crate::analysis::groups::groups;
use crate::error::Result;
use crate::export::codebook::codebook_csv;
use crate::export::csv::Dialect;
use crate::export::outcome::{Outcome, assignments, embedding_by_row, groups_by_row, outcome};
use crate::export::place::{locate, place};
use crate::export::report::{Subject, report};
use crate::export::rows::{Gaps, rows_csv};
use crate::export::som_pak::{self, Units};
use crate::note::Note;
use crate::run::agreement::{Agreement, agreement};
use crate::run::snapshot::Snapshot;
use crate::saved::{self, TableChoice};
use crate::table::{ReadOptions, is_placeholder};
use std::rc::Rc;

/// A trained map: the units or the embedding of a [`Run`](crate::Run) at one step. Nothing here trains it.
#[derive(Clone)]
pub struct Map {
    snapshot: Rc<Snapshot>,
    data: Data,
}

impl Map {
    pub(super) fn new(snapshot: Snapshot, data: Data) -> Self {
        Self { snapshot: Rc::new(snapshot), data }
    }

    fn job<T: 'static>(&self, work: impl AsyncFnOnce(&Snapshot) -> Result<T> + 'static) -> Job<T> {
        let snapshot = self.snapshot.clone();
        Job::new(async move { work(&snapshot).await })
    }

    /// The names of the columns that the map learned from. A column without a name is called `column 1` and so on.
    pub fn features(&self) -> &[String] {
        &self.snapshot.map.data.names
    }

    /// Whether the features have names of their own.
    pub fn has_feature_names(&self) -> bool {
        !self.features().iter().all(|name| is_placeholder(name))
    }

    /// The rows and columns of the lattice, if the map has a lattice.
    pub fn lattice_shape(&self) -> Option<[usize; 2]> {
        self.snapshot.map.model.lattice.map(|lattice| [lattice.rows, lattice.cols])
    }

    /// The centers of the units, in the data's own units. Unlike [`Map::result`], this measures nothing.
    pub fn centers(&self) -> Option<Vec<Vec<f64>>> {
        self.snapshot.map.own_centers()
    }

    /// The position of each row in the embedding, or `None` for a row that was left out. This measures nothing either.
    pub fn embedding(&self) -> Option<Vec<Option<[f64; 2]>>> {
        embedding_by_row(&self.snapshot.map)
    }

    /// The nearest unit of each row of a table, or `None` for a row that was left out.
    pub fn assignments(&self) -> Job<Option<Vec<Option<usize>>>> {
        self.job(async |run| Ok(assignments(&run.map).await))
    }

    /// The group of each row of a table, counted from 0, or `None` for a row that was left out.
    pub fn groups(&self) -> Job<Option<Vec<Option<usize>>>> {
        self.job(async |run| Ok(groups_by_row(&run.map).await))
    }

    /// The user's table as text, if the map has such a table.
    pub fn table(&self) -> Option<String> {
        self.data.0.file.as_ref().map(|file| file.to_text().into())
    }

    /// The measures, centers, groups and embedding, as the command line prints them.
    pub fn result(&self) -> Job<Outcome> {
        self.job(async |run| Ok(outcome(run.preset.to_string(), &run.map).await))
    }

    /// Sentences that say what is wrong with a finished map, and whether the groups in a table are real.
    pub fn assessment(&self) -> Job<Vec<Note>> {
        self.job(async |Snapshot { map, values, is_finished, .. }| {
            let mut notes = if *is_finished { diagnose(map, values).await } else { Vec::new() };
            if map.data.distribution().is_none() {
                notes.extend(groups(map).await.map(|groups| groups.verdict(map)));
            }
            Ok(notes)
        })
    }

    /// A report on the groups, as one HTML page. The `title` names the data.
    pub fn report(&self, title: &str) -> Job<String> {
        self.report_with(title.into(), None)
    }

    /// Places new rows on the map. They are read as the map's own table was, except where `options` say otherwise.
    /// The options are the preset keys `decimal`, `separator`, `header` and `missing`, as in `missing=mean`.
    pub fn place(&self, rows: &Data, options: &str) -> Job<Placement> {
        let options = ReadOptions::for_new_rows(options);
        let source = rows.0.clone();
        self.job(async move |run| {
            Ok(Placement(Rc::new(place(&run.map, source.own_file()?, &options?).await?)))
        })
    }

    /// Like [`Map::place`], but gives only each row's unit or position, its distance, and whether it is unusual. That
    /// saves finding the map's groups and its density.
    pub fn locate(&self, rows: &Data, options: &str) -> Job<Placement> {
        let options = ReadOptions::for_new_rows(options);
        let source = rows.0.clone();
        self.job(async move |run| {
            Ok(Placement(Rc::new(locate(&run.map, source.own_file()?, &options?).await?)))
        })
    }

    /// The map in a form that can be stored and opened again. `with_table` includes the user's table.
    /// Without the table, a saved map still places new rows, but it cannot train.
    pub fn save(&self, with_table: bool) -> Job<SavedMap> {
        self.save_as(with_table.into())
    }

    /// Saves the map without its table, even if some of its centers give rows away. [`Map::save`] refuses that.
    pub fn save_revealing_rows(&self) -> Job<SavedMap> {
        self.save_as(TableChoice::LeaveOutKnowingly)
    }

    fn save_as(&self, choice: TableChoice) -> Job<SavedMap> {
        let source = self.data.0.clone();
        self.job(async move |run| saved::save(run, &source, choice).await.map(SavedMap::from))
    }
}

/// The exports that the page and the command line offer besides the public ones.
impl Map {
    pub(crate) fn agreement(&self) -> Job<Agreement> {
        self.job(async |run| agreement(&run.preset, &run.map, run.is_finished).await)
    }

    /// `agreement` says in words how well other seeds agree on the groups.
    pub(crate) fn report_with(&self, title: String, agreement: Option<String>) -> Job<String> {
        self.job(async move |Snapshot { map, preset, end, .. }| {
            report(map, &Subject { title: &title, preset, end: *end, agreement: agreement.as_deref() }).await
        })
    }

    pub(crate) fn rows_csv(&self, dialect: Dialect, gaps: Gaps) -> Job<String> {
        self.job(async move |run| rows_csv(&run.map, dialect, gaps).await)
    }

    pub(crate) fn codebook_csv(&self, dialect: Dialect) -> Job<String> {
        self.job(async move |run| codebook_csv(&run.map, dialect).await)
    }

    pub(crate) fn som_pak_codebook(&self, units: Units) -> Result<String> {
        som_pak::cod(&self.snapshot.map, units)
    }

    pub(crate) fn som_pak_rows(&self) -> Job<String> {
        self.job(async |run| som_pak::scaled_dat(&run.map.data).await)
    }
}
