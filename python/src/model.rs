//! A trained map for Python.

use crate::confined::Confined;
use crate::work::{SLICES_BETWEEN_CHECKS, detached, finish, refusal};
use pyo3::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeMap;
use topodrape::{Data, Map, Matrix, Note, Run, SavedMap, Value};

/// PyO3 turns this type into `bytes`.
type Bytes = Cow<'static, [u8]>;
/// A note's text, and whether the note is a warning.
type Told = (String, bool);

#[derive(IntoPyObject)]
enum Column {
    Numbers(Bytes),
    Words(Vec<String>),
}

struct Trained {
    run: Run,
    map: Map,
}

#[pyclass(frozen, module = "topodrape._native")]
pub struct Model(Confined<Trained>);

fn bytes_of(numbers: impl Iterator<Item = f64>) -> Bytes {
    numbers.flat_map(f64::to_ne_bytes).collect()
}

fn data_of(values: &[u8], columns: usize, names: Vec<String>) -> PyResult<Data> {
    let values = values.as_chunks().0.iter().map(|bytes| f64::from_ne_bytes(*bytes)).collect();
    Data::from_matrix(Matrix { values, columns, names, labels: Vec::new() }).map_err(refusal)
}

fn told(notes: &[Note]) -> Vec<Told> {
    notes.iter().map(|note| (note.to_string(), note.is_warning)).collect()
}

/// A row that was left out gets -1.
fn indices(by_row: Option<Vec<Option<usize>>>) -> Option<Bytes> {
    Some(bytes_of(by_row?.into_iter().map(|index| index.map_or(-1.0, |index| index as f64))))
}

fn column_of(values: &[Option<&Value>]) -> Column {
    if values.iter().flatten().any(|value| matches!(value, Value::Word(_))) {
        return Column::Words(values.iter().map(|value| value.map_or("", Value::word).into()).collect());
    }
    Column::Numbers(bytes_of(values.iter().map(|value| value.map_or(f64::NAN, Value::number))))
}

/// Trains to the end. Between batches of slices, this looks for Ctrl-C and calls `progress(step, end, phase)`.
fn train(run: &mut Run, progress: Option<&Py<PyAny>>) -> PyResult<()> {
    for slice in 0.. {
        let busy = run.advance_toward(u64::MAX).map_err(refusal)?;
        if busy.is_none() || slice % SLICES_BETWEEN_CHECKS == 0 {
            let state = (run.step(), run.end(), busy.map_or("", |busy| busy.phase));
            Python::attach(|py| {
                py.check_signals()?;
                progress.map(|progress| progress.call1(py, state)).transpose().map(drop)
            })?;
        }
        if busy.is_none() {
            break;
        }
    }
    Ok(())
}

impl Model {
    fn new(py: Python<'_>, open: impl FnOnce() -> PyResult<Run> + Send) -> PyResult<Self> {
        let trained = || open().map(|mut run| Trained { map: run.map(), run });
        detached(py, || Confined::new(trained).map(Self))
    }

    fn with<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Trained) -> PyResult<R> + Send,
    ) -> PyResult<R> {
        detached(py, || self.0.with(work))
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn train(
        py: Python<'_>,
        preset: &str,
        values: &[u8],
        columns: usize,
        names: Vec<String>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        Self::new(py, || {
            let mut run = finish(Run::open(preset, Some(&data_of(values, columns, names)?)))?;
            train(&mut run, progress.as_ref())?;
            Ok(run)
        })
    }

    /// Opens the text of a saved map.
    #[new]
    fn open(py: Python<'_>, saved: &str) -> PyResult<Self> {
        Self::new(py, || finish(Run::reopen(&SavedMap::from_json(saved).map_err(refusal)?, None)))
    }

    /// Pickles the model as the text of its saved map.
    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<(String,)> {
        // A map that was opened without its table has no rows to give away beyond what its file held.
        self.save(py, None, true).map(|(text, _)| (text,))
    }

    /// Returns the text of the saved map, and the notes on it. By default the table is included if the map came with it.
    fn save(
        &self,
        py: Python<'_>,
        table: Option<bool>,
        reveal_rows: bool,
    ) -> PyResult<(String, Vec<String>)> {
        self.with(py, |Trained { run, map }| {
            let with_table = table.unwrap_or(!run.keeps_table_private());
            let saved = finish(if reveal_rows && !with_table {
                map.save_revealing_rows()
            } else {
                map.save(with_table)
            })?;
            Ok((saved.to_json(), saved.notes().to_vec()))
        })
    }

    fn preset(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |it| Ok(it.run.preset()))
    }

    fn step(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, |it| Ok(it.run.step()))
    }

    fn notes(&self, py: Python<'_>) -> PyResult<Vec<Told>> {
        self.with(py, |it| Ok(told(&it.run.notes())))
    }

    /// Returns the names of the features, and whether they are the user's own names.
    fn features(&self, py: Python<'_>) -> PyResult<(Vec<String>, bool)> {
        self.with(py, |it| Ok((it.map.features().to_vec(), it.map.has_feature_names())))
    }

    fn table(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.with(py, |it| Ok(it.map.table()))
    }

    fn lattice_shape(&self, py: Python<'_>) -> PyResult<Option<(usize, usize)>> {
        self.with(py, |it| Ok(it.map.lattice_shape().map(Into::into)))
    }

    fn centers(&self, py: Python<'_>) -> PyResult<Option<Bytes>> {
        self.with(py, |it| Ok(it.map.centers().map(|centers| bytes_of(centers.into_iter().flatten()))))
    }

    fn embedding(&self, py: Python<'_>) -> PyResult<Option<Bytes>> {
        let position = |row: Option<[f64; 2]>| row.unwrap_or([f64::NAN; 2]);
        self.with(py, |it| Ok(it.map.embedding().map(|rows| bytes_of(rows.into_iter().flat_map(position)))))
    }

    fn assignments(&self, py: Python<'_>) -> PyResult<Option<Bytes>> {
        self.with(py, |it| finish(it.map.assignments()).map(indices))
    }

    fn groups(&self, py: Python<'_>) -> PyResult<Option<Bytes>> {
        self.with(py, |it| finish(it.map.groups()).map(indices))
    }

    fn assessment(&self, py: Python<'_>) -> PyResult<Vec<Told>> {
        self.with(py, |it| Ok(told(&finish(it.map.assessment())?)))
    }

    /// The result as the command line prints it.
    fn result_json(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |it| {
            Ok(serde_json::to_string(&finish(it.map.result())?).expect("a result has only text keys"))
        })
    }

    /// Places rows that have the map's features, in order. Without `analyses`, only their positions are found.
    fn place(
        &self,
        py: Python<'_>,
        values: &[u8],
        analyses: bool,
    ) -> PyResult<(BTreeMap<&'static str, Column>, Vec<Told>)> {
        self.with(py, |Trained { map, .. }| {
            let rows = data_of(values, map.features().len(), map.features().to_vec())?;
            let placement = finish(if analyses { map.place(&rows, "") } else { map.locate(&rows, "") })?;
            let columns =
                placement.columns().into_iter().map(|(name, values)| (name, column_of(&values))).collect();
            Ok((columns, told(placement.notes())))
        })
    }
}
