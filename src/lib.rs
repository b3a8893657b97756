//! Topographic maps, vector quantizers and manifold methods, one step at a time.
//!
//! A [`Run`] opens from a preset and [`Data`], and takes steps. At any step it gives a [`Map`], which can report,
//! place new rows, and be saved. Work that may take long is a [`Job`].
//!
//! ```
//! use topodrape::{Data, Matrix, Run, SavedMap};
//!
//! let values = vec![1.0, 2.0, 1.2, 2.1, 8.0, 9.0, 8.3, 9.2];
//! let data = Data::from_matrix(Matrix { values, columns: 2, ..Matrix::default() })?;
//! let mut run = Run::open("algorithm=kmeans&units=2", Some(&data)).wait()?;
//! run.finish()?;
//! let units = run.map().result().wait()?.assignments.unwrap();
//! assert!(units[0] == units[1] && units[1] != units[2]);
//!
//! let with_table = true;
//! let stored = run.map().save(with_table).wait()?.to_json();
//! let map = Run::reopen(&SavedMap::from_json(&stored)?, None).wait()?.map();
//! let no_options = "";
//! let placed = map.place(&Data::from_text("7.9,9.1"), no_options).wait()?;
//! assert_eq!(placed.rows()[0].as_ref().unwrap()["unit"].number() as usize, units[2].unwrap());
//! # Ok::<(), topodrape::Error>(())
//! ```
//!
//! `examples/map_a_matrix.rs` is a longer program, and docs/architecture.md describes the private modules.

// The page uses parts that the command line does not. The wasm build is the one that finds dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod algorithms;
mod analysis;
mod api;
mod by_hand;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
mod data;
mod embedding;
mod error;
mod export;
mod formula;
mod json;
mod lattice;
mod learner;
mod map;
mod model;
mod note;
mod numeric;
mod params;
mod preset;
#[cfg(any(test, target_arch = "wasm32"))]
mod protocol;
mod run;
mod saved;
mod table;
#[cfg(test)]
mod testing;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(not(target_arch = "wasm32"))]
pub use api::catalog_json;
pub use api::{Data, Job, Map, Placement, Run, SavedMap, check_preset};
pub use error::{Error, Fix, Result};
pub use export::outcome::Outcome;
pub use note::Note;
pub use numeric::task::Busy;
pub use params::Value;
pub use table::Matrix;
