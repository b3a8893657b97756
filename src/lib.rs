//! Topographic maps, vector quantizers and manifold methods, one step at a time.
//!
//! The crate serves its command line and its WebAssembly binding, and has no public Rust interface.
//! docs/architecture.md is the map.

// The page uses parts that the command line does not. The wasm build is the one that finds dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod algorithms;
mod analysis;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
mod data;
mod embedding;
mod error;
mod export;
mod formula;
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
