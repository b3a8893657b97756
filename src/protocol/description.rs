//! What the controls need to know of a run. It changes only when the user changes something.

use crate::algorithms::Law;
use crate::data::entry::Look;
use crate::error::Result;
use crate::params::{Kind, Value};
use crate::parts::formula::{mathml::mathml, parse::parse};
use crate::preset::catalog::Parameter;
use crate::preset::edit::{Change, Edit};
use crate::preset::goal::{Condition, Goal, conditions};
use crate::preset::story::{Stop, Story, stops};
use crate::run::Run;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    pub preset: String,
    pub algorithm: &'static str,
    pub name: &'static str,
    pub step_name: &'static str,
    pub data: &'static str,
    pub data_name: &'static str,
    pub look: Look,
    /// Those that apply, given the others.
    pub parameters: Vec<Parameter>,
    /// In a comparison or a sweep, those of the whole preset.
    pub values: Vec<(String, Value)>,
    /// The keys in which compared runs follow the first.
    pub common_keys: Vec<String>,
    pub capabilities: RunCapabilities,
    pub edits: Vec<EditMark>,
    pub stops: Vec<Stop>,
    pub exercise: Option<Exercise>,
    /// The key of each formula, and its MathML.
    pub formulas: Vec<(String, String)>,
    /// Empty unless the preset is a comparison or a sweep.
    pub runs: Vec<RunInGroup>,
    pub sweep: Option<SweptKey>,
    /// What the keys of one more compared run would begin with, if there is room for one.
    pub free_prefix: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunCapabilities {
    /// It has an embedding, now or in a later phase.
    pub embeds: bool,
    /// Its embedding is solved for, as eigenvectors.
    pub is_spectral: bool,
    /// Why a saved map cannot leave the table out, if it cannot.
    pub needs_table: Option<String>,
    /// How many steps training on would add, if it can be trained on.
    pub more_steps: Option<u64>,
    /// Why its units cannot be dragged, if they cannot.
    pub refuses_drags: Option<&'static str>,
    pub magnification: Option<Law>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exercise {
    pub conditions: Vec<Condition>,
    /// The step at which they are judged, or 0 for the end.
    pub step: u64,
    pub seeds: usize,
    pub passes_needed: usize,
    pub free_keys: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditMark {
    pub step: u64,
    /// What was done, in words.
    pub label: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunInGroup {
    /// What its keys begin with in the whole preset.
    pub prefix: &'static str,
    pub label: String,
    pub preset: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SweptKey {
    pub key: String,
    pub values: Vec<String>,
}

pub fn describe(run: &Run) -> Result<Description> {
    let preset = &run.preset;
    let values = run.values();
    let mut declared = preset.declared();
    declared.retain(|it| it.applies(&values) && (run.data.has_rows() || !it.param.needs_rows));
    let parameters: Vec<_> = declared.iter().map(Parameter::from).collect();
    let mut runs = Vec::new();
    for grouped in preset.grouped_runs()? {
        runs.push(RunInGroup {
            prefix: grouped.prefix,
            label: grouped.label,
            preset: grouped.preset.to_string(),
        });
    }
    let sweep = preset.sweep().map(|sweep| SweptKey {
        key: sweep.key.into(),
        values: sweep.values.split(',').map(Into::into).collect(),
    });
    let mut formulas = Vec::new();
    for it in declared.iter().filter(|it| matches!(it.param.kind, Kind::Formula)) {
        formulas.push((it.key.clone(), mathml(&parse(&it.key, values.word(&it.key))?)));
    }
    let has_units = preset.algorithm.capabilities.has_units(&values);
    Ok(Description {
        preset: preset.to_string(),
        algorithm: preset.algorithm.id,
        name: preset.algorithm.name,
        step_name: preset.algorithm.step_name,
        data: preset.data.id,
        data_name: preset.data.name,
        look: preset.data.look,
        values: values.pairs(),
        common_keys: declared.iter().filter(|it| it.is_common()).map(|it| it.key.clone()).collect(),
        capabilities: capabilities(run),
        edits: preset.edits.iter().filter_map(|edit| mark(edit, &parameters, has_units)).collect(),
        stops: stops(&Story::read(&values).stops)?,
        exercise: preset.is_exercise().then(|| exercise(&Goal::read(&values))).transpose()?,
        formulas,
        parameters,
        runs,
        sweep,
        free_prefix: preset.free_prefix(),
    })
}

fn exercise(goal: &Goal) -> Result<Exercise> {
    Ok(Exercise {
        conditions: conditions(&goal.goal)?,
        step: goal.goal_steps,
        seeds: goal.goal_seeds,
        passes_needed: goal.passes_needed(),
        free_keys: goal.free_keys().into_iter().map(Into::into).collect(),
    })
}

fn capabilities(Run { preset, data, .. }: &Run) -> RunCapabilities {
    let declared = preset.algorithm.capabilities;
    let mut refuses_drags = declared.refuses_drags;
    if !data.has_rows() {
        refuses_drags = Some("This map was saved without its table, so it has nothing to learn from.");
    }
    if preset.is_group() {
        refuses_drags = Some("Runs that are shown together take no drags, so that they stay comparable.");
    }
    if preset.is_exercise() {
        refuses_drags = Some("An exercise is solved by its settings alone.");
    }
    let trains_on = declared.trains_on && data.has_rows() && !preset.is_group() && !preset.is_exercise();
    RunCapabilities {
        embeds: declared.embeds(),
        is_spectral: declared.embeds() && !declared.trains_on,
        needs_table: preset.check_without_table().err().map(|error| error.message),
        more_steps: preset.scheduled_steps().filter(|_| trains_on),
        refuses_drags,
        magnification: declared.magnification,
    }
}

/// The pointer makes too many edits to mark each.
fn mark(Edit { step, change }: &Edit, parameters: &[Parameter], has_units: bool) -> Option<EditMark> {
    let label = match change {
        Change::Set { key, value } => {
            let name = parameters.iter().find(|it| it.key == *key).map_or(key.as_str(), |it| it.label);
            format!("{name} set to {value}")
        }
        Change::Drag { unit, .. } if has_units => format!("Unit {unit} dragged"),
        Change::Drag { unit, .. } => format!("Point {} dragged", unit + 1),
        Change::More(_) => "Trained on".into(),
        Change::Sample(_) => "Sample placed by hand".into(),
        Change::Pointer(_) => return None,
    };
    Some(EditMark { step: *step, label })
}
