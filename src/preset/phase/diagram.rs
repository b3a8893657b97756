//! Checks a phase diagram's keys, and gives the preset of each run in the diagram.

use super::goals::{FOLDED_SHARE, TRUSTWORTHY, can_fold, usual_goals};
use super::keys::{AXIS_KEYS, axis_text, has_axes, split_axis};
use crate::error::{Error, Result, quoted};
use crate::params::{Kind, escaped};
use crate::preset::declared::{Declared, Section};
use crate::preset::goal::{Goal, conditions};
use crate::preset::single::Preset;
use crate::preset::text::{Pairs, lookup};
use serde::{Deserialize, Serialize};

/// The keys that all methods in a diagram share.
const DIAGRAM_KEYS: [&str; 5] = ["phase_x", "phase_y", "goal", "goal_seeds", "goal_steps"];
/// The changes that turn a diagram back into a plain run.
pub const WITHOUT_DIAGRAM: &str = "phase_x=&phase_y=&goal=&goal_seeds=&goal_steps=&goal_passes=&may_change=";
/// The changes that drop an author's words, which do not describe another figure.
pub const WITHOUT_STORY: &str = "title=&caption=&stops=&stop=";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiagramAxis {
    pub key: String,
    pub label: &'static str,
    pub values: Vec<f64>,
}

/// One run of a diagram. `panel` counts the compared methods, and `x` and `y` count the values of the axes, all
/// from 0.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trial {
    pub panel: usize,
    pub x: usize,
    pub y: usize,
    pub seed: u64,
}

/// The diagram of one method. A comparison has several panels.
pub struct Panel {
    pub label: String,
    pub preset: Preset,
}

pub struct Diagram {
    pub x: DiagramAxis,
    pub y: DiagramAxis,
    /// The goal of the preset, or the default goal.
    pub goal: Goal,
    pub panels: Vec<Panel>,
}

impl Diagram {
    /// The preset of one run, as the lab would open it after the same changes. Keys that have their default
    /// therefore follow the axes.
    pub fn preset_of(&self, Trial { panel, x, y, seed }: Trial) -> Result<Preset> {
        let (Some(Panel { preset, .. }), Some(across), Some(up)) =
            (self.panels.get(panel), self.x.values.get(x), self.y.values.get(y))
        else {
            return Err(Error::new("The diagram has no such cell."));
        };
        let settings = format!("{}={across}&{}={up}&seed={seed}", self.x.key, self.y.key);
        let mut run = preset.changed(&format!("{settings}&{WITHOUT_DIAGRAM}&{WITHOUT_STORY}&autoplay="))?;
        run.edits = preset.edits.clone();
        run.retain_edits(|edit| !edit.change.sets(&self.x.key) && !edit.change.sets(&self.y.key));
        Ok(run)
    }

    /// One run from each cell on the diagonal of each panel. Together they cover every value of both axes, so
    /// their mean time estimates that of all runs.
    pub fn samples(&self) -> Vec<Trial> {
        let [columns, rows] = [self.x.values.len(), self.y.values.len()];
        let count = columns.max(rows);
        let diagonal = |panel| {
            (0..count).map(move |at| Trial { panel, x: at * columns / count, y: at * rows / count, seed: 1 })
        };
        (0..self.panels.len()).flat_map(diagonal).collect()
    }

    /// A text that is the same for two diagrams only if all their runs and verdicts are the same.
    pub fn subject(&self) -> String {
        let Goal { goal, goal_seeds, goal_steps, .. } = &self.goal;
        let mut text = format!("{:?} {:?} {goal} {goal_seeds} {goal_steps}", self.x, self.y);
        for Panel { preset, .. } in &self.panels {
            let declared = preset.declared();
            let is_display =
                |key: &str| declared.iter().any(|it| it.key == key && it.section == Section::Display);
            for (key, value) in preset.pairs().iter().filter(|(key, _)| key != "seed" && !is_display(key)) {
                text += &format!("&{key}={}", escaped(value));
            }
        }
        text
    }
}

/// Whether a key can be an axis. The seed cannot, because every cell runs the same seeds.
pub fn can_be_axis(it: &Declared) -> bool {
    matches!(it.param.kind, Kind::Whole | Kind::Real) && it.section != Section::Display && it.key != "seed"
}

impl Preset {
    pub fn is_diagram(&self) -> bool {
        has_axes(&self.values)
    }

    /// The diagram of this completed preset.
    pub fn diagram(&self) -> Result<Diagram> {
        let panels = self.panels()?;
        let mut goal = Goal::read(&self.values);
        if goal.goal.is_empty() {
            let runs: Vec<_> = panels.iter().map(|panel| panel.preset.clone()).collect();
            goal.goal = usual_goals(&runs).first().copied().unwrap_or(TRUSTWORTHY).into();
        }
        Ok(Diagram { x: self.axis("phase_x")?, y: self.axis("phase_y")?, goal, panels })
    }

    pub(super) fn panels(&self) -> Result<Vec<Panel>> {
        if !self.is_comparison() || self.sweep().is_some() {
            return Ok(vec![Panel { label: self.algorithm.short_name().into(), preset: self.alone() }]);
        }
        Ok(self.shown_runs()?.into_iter().map(|run| Panel { label: run.label, preset: run.preset }).collect())
    }

    fn axis(&self, axis: &str) -> Result<DiagramAxis> {
        let (key, texts) = split_axis(axis, axis_text(&self.values, axis))?;
        let declared = self.declared();
        let Some(it) = declared.iter().find(|it| it.key == key && can_be_axis(it)) else {
            let method = self.algorithm.short_name();
            let why = match declared.iter().find(|it| it.key == key) {
                Some(_) if key == "seed" => {
                    "but every cell already runs the seeds from 1 to goal_seeds".into()
                }
                Some(it) if it.section == Section::Display => "which does not affect the run".into(),
                Some(_) => "which is not a numeric key".into(),
                None => format!("which is not a key of {method} on {}", self.data.id),
            };
            let keys: Vec<_> =
                declared.iter().filter(|it| can_be_axis(it)).map(|it| it.key.as_str()).collect();
            let message = format!("{axis} names {}, {why}. Use one of {}.", quoted(key), keys.join(", "));
            return Err(Error::at(axis, message));
        };
        let mut values = Vec::new();
        for text in texts {
            let blame = |error: Error| Error::at(axis, format!("In {axis}, {}", error.message));
            let value = it.param.parse(key, text).map_err(blame)?.number();
            if values.contains(&value) {
                return Err(Error::at(axis, format!("{axis} lists the value {value} twice. Keep one.")));
            }
            values.push(value);
        }
        Ok(DiagramAxis { key: key.into(), label: it.param.label, values })
    }

    /// Checks everything about a diagram that does not depend on the data.
    pub(in crate::preset) fn check_axes(&self) -> Result<()> {
        if let Some(missing) = AXIS_KEYS.into_iter().find(|axis| axis_text(&self.values, axis).is_empty()) {
            let message =
                format!("A phase diagram needs two axes. Add {missing}, with a numeric key and its values.");
            return Err(Error::at(missing, message));
        }
        if self.sweep().is_some() {
            let message =
                "A phase diagram cannot have a sweep beside it, because its axes already vary the keys.";
            return Err(Error::at("sweep", message).with_fix("Remove the sweep", "sweep="));
        }
        let is_shared = |key: &str| key.split_once('.').is_some_and(|(_, key)| DIAGRAM_KEYS.contains(&key));
        if let Some((key, _)) = self.comparison.iter().find(|(key, _)| is_shared(key)) {
            let message =
                format!("{key} cannot be set, because compared diagrams share their axes and their goal.");
            return Err(Error::at(key, message));
        }
        for Panel { preset, .. } in self.panels()? {
            let key = preset.axis("phase_x")?.key;
            if key == preset.axis("phase_y")?.key {
                let message = format!("phase_x and phase_y both name {key}. Give each axis its own key.");
                return Err(Error::at("phase_y", message));
            }
        }
        Ok(())
    }

    /// Refuses a completed diagram whose goal cannot be measured, or whose axis would have no effect.
    pub(in crate::preset) fn check_diagram(&self) -> Result<()> {
        self.check_axes()?;
        let diagram = self.diagram()?;
        let asks_for_folds = conditions(&diagram.goal.goal)?.iter().any(|it| it.key == FOLDED_SHARE);
        for (panel, Panel { preset, .. }) in diagram.panels.iter().enumerate() {
            preset.check_conditions(&diagram.goal.goal)?;
            if asks_for_folds && !can_fold(preset) {
                let message = "The goal names folded_share, but only a lattice with rows and columns on \
                               two-dimensional data has folds.";
                return Err(Error::at("goal", message).with_fix("Use the default goal", "goal="));
            }
            let first = diagram.preset_of(Trial { panel, x: 0, y: 0, seed: 1 })?;
            let first = first.completed(self.facts.unwrap_or_default())?;
            for (axis, key) in AXIS_KEYS.into_iter().zip([&diagram.x.key, &diagram.y.key]) {
                let idle =
                    first.declared().into_iter().find(|it| it.key == *key && !it.applies(&first.values));
                if let Some((choice, words)) = idle.and_then(|it| it.param.when) {
                    let words = words.join(" or ");
                    let message =
                        format!("{axis} names {key}, which has an effect only if {choice} is {words}.");
                    return Err(Error::at(axis, message));
                }
            }
        }
        Ok(())
    }

    /// Gives this diagram's axes to the preset that results from changing its method or its data, if they suit
    /// that preset. Otherwise the result is a plain run.
    pub(in crate::preset) fn with_axes_kept(&self, changed: Self, changes: &Pairs) -> Self {
        if !self.is_diagram() || lookup(changes, "phase_x").is_some() {
            return changed;
        }
        let mut kept = changed.clone();
        for key in
            ["phase_x", "phase_y", "goal_seeds"].into_iter().filter(|key| lookup(changes, key).is_none())
        {
            if let Some(value) = self.values.get(key) {
                kept.values.set(key, value.clone());
            }
        }
        if kept.check_axes().is_ok() { kept } else { changed }
    }
}
