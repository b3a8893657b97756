//! The defaults of each version of the preset format. Old defaults are listed here and nowhere else.
//!
//! A default can depend on the data, so a preset keeps its version until it is completed for some data.
//! Completing spells out every key, which turns the preset into one of the newest version.

use crate::error::{Error, Result, quoted};
use crate::numeric::rounded;
use crate::params::Initial::{self, Auto, Number, Word};
use crate::params::{Facts, Value, Values};

pub struct Version {
    pub id: &'static str,
    /// The defaults that the next version changed.
    pub defaults: &'static [OldDefault],
    /// Whether a compared run of another method trains for as many steps as the first run.
    pub shares_steps: bool,
    /// Whether a compared quantizer or embedding of another method takes the first run's start. Lattices
    /// do so in every version.
    pub shares_start: bool,
}

pub struct OldDefault {
    /// The ids of the methods or data sets that have this key.
    pub owners: &'static [&'static str],
    pub key: &'static str,
    pub default: Initial,
}

/// To change a default, list the old one under the last released version.
const VERSIONS: &[Version] = &[
    Version { id: "1", defaults: FIRST_DEFAULTS, shares_steps: false, shares_start: false },
    Version { id: "2", defaults: SECOND_DEFAULTS, shares_steps: true, shares_start: false },
    Version { id: "3", defaults: &[], shares_steps: true, shares_start: true },
];

/// Keys that stored links may carry, and that no longer have any effect.
pub const RETIRED_KEYS: &[&str] = &["reader"];

const BOTH_LDES: &[&str] = &["lde", "lde-batch"];
const LATTICES: &[&str] = &[
    "lde",
    "lde-batch",
    "kmer",
    "somn",
    "kernel-kohonen",
    "elastic-net",
    "gtm",
    "correlation-map",
    "som",
    "batch-map",
    "stvq",
    "ssom",
    "stmk",
    "growing-grid",
    "own-rule",
];

const fn old(owners: &'static [&'static str], key: &'static str, default: Initial) -> OldDefault {
    OldDefault { owners, key, default }
}

const FIRST_DEFAULTS: &[OldDefault] = &[
    old(LATTICES, "grouping", Word("climb")),
    old(BOTH_LDES, "rho", Auto("0.8 / d", |facts, _| rounded(0.8 / facts.dims as f64, 4).into())),
    old(
        BOTH_LDES,
        "density_scale",
        Auto("√(2 / d)", |facts, _| rounded((2.0 / facts.dims as f64).sqrt(), 4).into()),
    ),
    old(&["lde"], "winner", Auto("activity in the plane, else euclidean", first_winner)),
    old(&["lde"], "cooling", Auto("10 in the plane, else so that the width ends at 0.5", first_cooling)),
    old(&["lde", "kernel-kohonen"], "start", Auto("random in the plane, else pca", first_start)),
    old(&["lde"], "rate", Number(0.05)),
    old(&["lde"], "rate_decay", Number(0.0)),
];

const SECOND_DEFAULTS: &[OldDefault] = &[
    old(&["lde"], "rho", Auto("0.2 / d", |facts, _| rounded(0.2 / facts.dims as f64, 4).into())),
    old(
        &["lde"],
        "rate",
        Auto("0.1 in the plane, else 0.05", |facts, _| if facts.planar { 0.1 } else { 0.05 }.into()),
    ),
    old(
        &["lde"],
        "rate_decay",
        Auto("1.5 in the plane, else 0", |facts, _| if facts.planar { 1.5 } else { 0.0 }.into()),
    ),
    old(
        BOTH_LDES,
        "density_scale",
        Auto("√(0.32 / d)", |facts, _| rounded((0.32 / facts.dims as f64).sqrt(), 4).into()),
    ),
    old(&["tsne", "umap"], "random_ties", Word("no")),
    old(&["tsne", "umap"], "search", Word("exact")),
    old(&["tsne"], "softening", Number(0.0)),
    old(&["umap"], "shared_negatives", Word("no")),
    old(&["sammon"], "clumps", Word("no")),
    old(&["table"], "missing", Word("drop")),
    old(&["table"], "distance_matrix", Word("no")),
    old(&["table"], "pca_solver", Word("covariance")),
];

fn first_start(facts: &Facts, _: &Values) -> Value {
    if facts.planar { "random" } else { "pca" }.into()
}

fn first_winner(facts: &Facts, _: &Values) -> Value {
    if facts.planar { "activity" } else { "euclidean" }.into()
}

fn first_cooling(facts: &Facts, values: &Values) -> Value {
    if facts.planar { 10.0 } else { rounded(libm::log(2.0 * values.number("width")).max(0.0), 4) }.into()
}

/// A preset's own version, followed by every later version.
#[derive(Clone, Copy)]
pub struct Versions(pub &'static [Version]);

impl Versions {
    pub const NEWEST: Self = Self(VERSIONS.split_at(VERSIONS.len() - 1).1);

    /// Looks up the versions for the value of `v`. A preset without `v` has the newest version.
    pub fn since(id: Option<&str>) -> Result<Self> {
        let Some(id) = id else { return Ok(Self::NEWEST) };
        let at = VERSIONS.iter().position(|version| version.id == id).ok_or_else(|| {
            let newest = Self::NEWEST.own().id;
            Error::at(
                "v",
                format!("v cannot be {}. This release reads presets of v=1 to v={newest}.", quoted(id)),
            )
        })?;
        Ok(Self(&VERSIONS[at..]))
    }

    pub fn own(self) -> &'static Version {
        &self.0[0]
    }

    /// Before version 3, a `cell_column` past the features showed the last feature, and not one of the table's other
    /// columns.
    pub fn migrate_cell_column(self, values: &mut Values, facts: &Facts) {
        let is_past = values.get("cell_column").is_some_and(|column| column.number() > facts.dims as f64);
        if is_past && matches!(self.own().id, "1" | "2") {
            values.set("cell_column", (facts.dims as f64).into());
        }
    }

    /// The default that `key` of `owner` had in the preset's own version, if it has changed since.
    pub fn old_default(self, owner: &str, key: &str) -> Option<Initial> {
        let mut changed = self.0.iter().flat_map(|version| version.defaults);
        changed.find(|old| old.key == key && old.owners.contains(&owner)).map(|old| old.default)
    }
}
