//! Describes a phase diagram to the page.

use crate::error::Result;
use crate::preset::Preset;
use crate::preset::goal::{Condition, conditions};
use crate::preset::phase::diagram::{DiagramAxis, Trial};
use crate::preset::phase::goals::{in_words, usual_goals};
use crate::run::phase::LONG_SECONDS;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PhaseDiagram {
    pub x: DiagramAxis,
    pub y: DiagramAxis,
    /// The label of each compared method.
    pub panels: Vec<String>,
    pub seeds: usize,
    /// The step at which a run is judged. 0 means the end of the run.
    pub step: u64,
    pub conditions: Vec<Condition>,
    /// What a passing run has, as in "no folds".
    pub goal_in_words: String,
    /// Two diagrams on the same table have the same results if this text is the same.
    pub subject: String,
    /// The runs to time for an estimate. If the estimate exceeds `long_seconds`, the page asks before it starts.
    pub samples: Vec<Trial>,
    pub long_seconds: f64,
    /// The axes and goals that an editor can offer.
    pub offered_axes: Vec<DiagramAxis>,
    pub offered_goals: Vec<Condition>,
    /// The changes that lead back to a plain run.
    pub exit: String,
}

pub fn describe_diagram(preset: &Preset) -> Result<PhaseDiagram> {
    let diagram = preset.diagram()?;
    let runs: Vec<_> = diagram.panels.iter().map(|panel| panel.preset.clone()).collect();
    let goal = conditions(&diagram.goal.goal)?;
    Ok(PhaseDiagram {
        panels: diagram.panels.iter().map(|panel| panel.label.clone()).collect(),
        seeds: diagram.goal.goal_seeds,
        step: diagram.goal.goal_steps,
        goal_in_words: in_words(&goal),
        conditions: goal,
        subject: diagram.subject(),
        samples: diagram.samples(),
        long_seconds: LONG_SECONDS,
        offered_axes: preset.suggested_axes(),
        offered_goals: conditions(&usual_goals(&runs).join(","))?,
        exit: Preset::diagram_exit(),
        x: diagram.x,
        y: diagram.y,
    })
}
