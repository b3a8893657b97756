//! Helpers for tests.

pub mod reference;

use crate::algorithms::Algorithm;
use crate::embedding::neighborhoods::{Neighborhoods, Search};
use crate::error::{Error, Result};
use crate::export::csv::Dialect;
use crate::export::outcome::{Outcome, outcome};
use crate::export::rows::{Gaps, rows_csv};
use crate::model::Model;
use crate::numeric::task::finish;
use crate::preset::Preset;
use crate::run::Driver;
use crate::run::source::Source;
use proptest::test_runner::{Config, RngSeed};
use std::rc::Rc;

/// The LDE settings with which the tests reproduce Van Hulle (2002) on data in the plane.
pub const PAPER_LDE: &str = "rho=0.4&density_scale=1&cooling=10&rate=0.05&rate_decay=0";

pub const EXACT: Neighborhoods = Neighborhoods { search: Search::Exact, random_ties: true };

pub fn try_open(preset: &str, table: Option<&str>) -> Result<Driver> {
    let preset = if table.is_some() { Preset::parse_for_own_table(preset)? } else { Preset::parse(preset)? };
    let source = Source::new(table.map(Into::into));
    finish(Driver::open(preset, &source))
}

pub fn open(preset: &str) -> Driver {
    try_open(preset, None).unwrap_or_else(|error| panic!("{preset}: {error}"))
}

pub fn open_table(preset: &str, table: &str) -> Driver {
    try_open(preset, Some(table)).unwrap_or_else(|error| panic!("{preset}: {error}"))
}

/// Returns the error with which a preset fails, either when it opens or while it runs.
pub fn refusal(preset: &str) -> Error {
    let failure = try_open(preset, None).map(|mut run| run.go_to(u64::MAX).failure.clone());
    failure.unwrap_or_else(Some).unwrap_or_else(|| panic!("{preset} was accepted"))
}

pub fn trained(preset: &str) -> Outcome {
    open(preset).complete().outcome()
}

/// A preset for a quick run of a method, with every size that the method declares cut down.
pub fn small(id: &str, data: &str) -> String {
    let preset = open(&format!("algorithm={id}&data={data}")).preset;
    let mut text = format!("algorithm={id}&data={data}");
    for (key, most) in [("samples", 300.0), ("rows", 5.0), ("cols", 6.0), ("units", 12.0), ("steps", 3000.0)]
    {
        if let Some(value) = preset.values.get(key) {
            text += &format!("&{key}={}", value.number().min(most));
        }
    }
    text
}

/// The key that lets a method map a disconnected graph, or nothing if the method has no such key.
pub fn joining(algorithm: &Algorithm) -> &'static str {
    if algorithm.params.iter().copied().flatten().any(|param| param.key == "join") { "&join=yes" } else { "" }
}

/// Every number that the model holds.
pub fn numbers(run: &mut Driver) -> Vec<f64> {
    let model = run.model();
    let matrices = [&model.centers, &model.embedding].into_iter().flatten().flat_map(|part| part.values());
    matrices.chain(model.radii.iter().flatten()).copied().collect()
}

pub fn bits(run: &mut Driver) -> Vec<u64> {
    numbers(run).iter().map(|number| number.to_bits()).collect()
}

impl Driver {
    pub fn go_to(&mut self, step: u64) -> &mut Self {
        while !self.advance(step) {}
        self
    }

    pub fn model(&mut self) -> Rc<Model> {
        self.map().model
    }

    /// All notes of the run, as the CLI prints them.
    pub fn told(&mut self) -> String {
        self.notes().iter().map(|note| format!("{note}\n")).collect()
    }

    pub fn rows_csv(&mut self) -> Result<String> {
        finish(rows_csv(&self.map(), Dialect::Plain, Gaps::Left))
    }

    pub fn outcome(&mut self) -> Outcome {
        finish(outcome(self.preset.to_string(), &self.map()))
    }

    pub fn complete(&mut self) -> &mut Self {
        assert_eq!(self.go_to(u64::MAX).failure.clone(), None, "{}", self.preset);
        self
    }
}

#[track_caller]
pub fn assert_close(ours: &[f64], theirs: &[f64], tolerance: f64) {
    assert_eq!(ours.len(), theirs.len());
    for (at, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        assert!((ours - theirs).abs() <= tolerance, "at {at}: {ours} against {theirs}");
    }
}

/// A property test with a fixed seed.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Fails if the file differs from `expected`. With `UPDATE=1` in the environment, rewrites it instead.
#[track_caller]
pub fn assert_file(path: &str, expected: &str) {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let held = std::fs::read_to_string(&path).unwrap_or_default().replace('\r', "");
    assert!(held == expected, "{path} is out of date. If the change is meant, run: UPDATE=1 cargo test");
}

/// A table with the columns `v0`, `v1` and so on, whose cells are given by row and column.
pub fn table_of(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> f64) -> String {
    let mut lines = vec![(0..columns).map(|column| format!("v{column}")).collect::<Vec<_>>().join(",")];
    for row in 0..rows {
        lines.push(
            (0..columns).map(|column| format!("{:.4}", cell(row, column))).collect::<Vec<_>>().join(","),
        );
    }
    lines.join("\n") + "\n"
}
