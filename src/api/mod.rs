//! The public interface. The command line and the WebAssembly binding translate their arguments into its calls.

mod data;
mod job;
mod map;
mod placement;
mod run;
mod saved_map;
#[cfg(test)]
mod tests;

use crate::preset::Preset;
pub use data::Data;
pub use job::Job;
pub use map::Map;
pub use placement::Placement;
pub use run::Run;
pub use saved_map::SavedMap;

/// The methods and data sets with their parameters, as the JSON that `topodrape list --json` prints.
#[cfg(not(target_arch = "wasm32"))]
pub fn catalog_json() -> String {
    serde_json::to_string(&crate::preset::catalog::catalog()).expect("the catalog has only text keys")
}

/// Checks the keys and values of a preset, without opening a run. With `has_data`, the preset is meant for the caller's
/// own data, as in [`Run::open`].
pub fn check_preset(preset: &str, has_data: bool) -> crate::error::Result<()> {
    if has_data { Preset::parse_for_own_table(preset) } else { Preset::parse(preset) }.map(drop)
}
