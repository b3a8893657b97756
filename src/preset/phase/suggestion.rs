//! Proposes the axes of a phase diagram, so that the lab can open one with a single click.

use super::diagram::{DiagramAxis, WITHOUT_DIAGRAM, WITHOUT_STORY, can_be_axis};
use super::goals::{NO_FOLDS, usual_goals};
use crate::lattice::Lattice;
use crate::numeric::geometric;
use crate::params::{Kind, escaped};
use crate::preset::declared::{Declared, Section};
use crate::preset::single::Preset;
use serde::Serialize;

/// A lattice with at most this many units times steps gets a finer diagram with more seeds.
const QUICK_WORK: f64 = 2e6;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiagramOffer {
    /// The changes that turn the run into a diagram.
    pub changes: String,
    /// Whether the diagram's goal is a lattice without folds.
    pub is_about_folds: bool,
}

impl Preset {
    /// The keys that all of this completed preset's methods could have as an axis, each with values that span
    /// its useful range. The most telling keys come first.
    pub fn suggested_axes(&self) -> Vec<DiagramAxis> {
        let panels = self.panels().unwrap_or_default();
        let is_used_by =
            |run: &Self, key: &str| run.declared().iter().any(|it| it.key == key && it.applies(&run.values));
        let embeds = self.algorithm.capabilities.embeds();
        let mut keys = self.declared();
        keys.retain(|it| can_be_axis(it) && panels.iter().all(|panel| is_used_by(&panel.preset, &it.key)));
        keys.sort_by_key(|it| match (it.key.as_str(), it.section) {
            ("width", _) if it.param.main => 0,
            ("rate", _) if it.param.main => 1,
            ("rows" | "cols", _) => 4,
            (_, Section::Method) if it.param.main => 2,
            (_, Section::Method) if it.param.counts_steps && embeds => 7,
            (_, Section::Method) if it.param.counts_steps => 3,
            (_, Section::Data) if embeds => 5,
            (_, Section::Method | Section::Stage) => 6,
            _ => 7,
        });
        let axis = |it: &Declared| DiagramAxis {
            key: it.key.clone(),
            label: it.param.label,
            values: self.spanning(it),
        };
        keys.iter().map(axis).collect()
    }

    /// A diagram for this completed preset, or `None` if its method has too few numeric keys.
    pub fn diagram_offer(&self) -> Option<DiagramOffer> {
        let axes = self.suggested_axes();
        let [x, y] = axes.first_chunk::<2>()?.each_ref().map(|DiagramAxis { key, values, .. }| {
            format!("{key}:{}", values.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
        });
        let runs: Vec<_> = self.panels().ok()?.into_iter().map(|panel| panel.preset).collect();
        let goal = *usual_goals(&runs).first()?;
        let seeds = if self.is_quick() { 10 } else { 5 };
        let diagram = format!("phase_x={x}&phase_y={y}&goal={}&goal_seeds={seeds}", escaped(goal));
        // Dropping the edits makes the values that the user set during the run apply from its first step.
        let changes = format!("{diagram}&{WITHOUT_STORY}&sweep=&edits=");
        Some(DiagramOffer { changes, is_about_folds: goal == NO_FOLDS })
    }

    /// The changes that lead from a diagram back to a plain run.
    pub fn diagram_exit() -> String {
        format!("{WITHOUT_DIAGRAM}&{WITHOUT_STORY}&edits=")
    }

    fn is_quick(&self) -> bool {
        let work = |steps: u64| steps as f64 * Lattice::read(&self.values).units() as f64;
        self.has_fixed_lattice() && self.scheduled_steps().is_some_and(|steps| work(steps) <= QUICK_WORK)
    }

    /// Round values across a key's useful range, in equal ratios unless the range starts at 0.
    fn spanning(&self, it: &Declared) -> Vec<f64> {
        let (least, most) = it.param.limits;
        let (low, high) = match (it.key.as_str(), self.values.get(&it.key)) {
            ("width", _) if self.has_fixed_lattice() => {
                (0.5, (0.56 * Lattice::read(&self.values).side() as f64).max(2.0))
            }
            ("rate", _) if self.has_fixed_lattice() => (0.005, 0.64),
            ("rows" | "cols", _) => (3.0, 20.0),
            (_, Some(steps)) if it.param.counts_steps => (steps.number() / 32.0, steps.number()),
            _ => it.param.slider.unwrap_or(it.param.limits),
        };
        let count = if self.is_quick() { 8 } else { 6 };
        let value_at = |at: u32| {
            let share = f64::from(at) / f64::from(count - 1);
            let exact = if low > 0.0 { geometric(low, high, share) } else { low + (high - low) * share };
            let short = format!("{exact:.1e}").parse().unwrap_or(exact);
            let value: f64 = if matches!(it.param.kind, Kind::Whole) { f64::round(short) } else { short };
            value.clamp(least, most)
        };
        let mut values: Vec<_> = (0..count).map(value_at).collect();
        values.dedup();
        values
    }
}
