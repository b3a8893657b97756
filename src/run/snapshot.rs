//! A trained map together with the run that made it.

use super::curves::Curves;
use crate::map::TrainedMap;
use crate::params::Values;
use crate::preset::Preset;

/// Everything that a result, a report or a saved map says about a run at one step.
pub struct Snapshot {
    pub map: TrainedMap,
    /// The preset, with every default filled in.
    pub preset: Preset,
    /// The preset's values, as the edits up to this step have left them.
    pub values: Values,
    /// The step at which the run expects to finish.
    pub end: u64,
    pub is_finished: bool,
    /// The learning curves up to this step. They are empty unless the page has watched the run.
    pub curves: Curves,
}
