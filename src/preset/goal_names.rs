//! The check that a goal names something that the preset's run can measure.

use super::goal::{Condition, GROUPS_FOUND, conditions};
use super::single::Preset;
use crate::algorithms::Output;
use crate::analysis::measures::{OF_ANY_METHOD, OF_EMBEDDINGS, OF_LATTICES, OF_THE_DENSITY};
use crate::error::{Error, Result, quoted};
use crate::params::Value;

impl Preset {
    /// Refuses an exercise or a phase diagram that cannot be judged. The preset must be completed.
    pub fn check_goal(&self) -> Result<()> {
        if self.is_diagram() { self.check_diagram() } else { self.check_conditions(self.values.word("goal")) }
    }

    /// Refuses a goal that names neither a measure of this kind of method nor a numeric key.
    pub(super) fn check_conditions(&self, goal: &str) -> Result<()> {
        let capabilities = self.algorithm.capabilities;
        let mut measures = [OF_ANY_METHOD, &[GROUPS_FOUND]].concat();
        if capabilities.output == Output::Lattice {
            measures.extend([OF_LATTICES, OF_THE_DENSITY].concat());
        }
        if capabilities.embeds() {
            measures.extend(OF_EMBEDDINGS);
        }
        for Condition { key, .. } in conditions(goal)? {
            if !measures.contains(&key.as_str()) && !matches!(self.values.get(&key), Some(Value::Number(_))) {
                let method = self.algorithm.short_name();
                let message = format!(
                    "The goal names {}, which is neither a measure nor a numeric setting of {method}.",
                    quoted(&key)
                );
                return Err(Error::at("goal", message));
            }
        }
        Ok(())
    }
}
