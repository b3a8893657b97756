//! Describes a run's preset to the page, so that the page never has to parse a preset itself. The description
//! changes only when the user changes something.

use super::diagram::{PhaseDiagram, describe_diagram};
use crate::algorithms::Law;
use crate::algorithms::online::Schedule;
use crate::data::entry::Look;
use crate::embedding::graph::rules::Linking;
use crate::error::Result;
use crate::formula::mathml::mathml;
use crate::formula::parse::parse;
use crate::note::Note;
use crate::params::{Kind, Param, Value};
use crate::preset::Preset;
use crate::preset::catalog::Parameter;
use crate::preset::edit::{Change, Edit};
use crate::preset::goal::{Condition, Goal, conditions};
use crate::preset::phase::suggestion::DiagramOffer;
use crate::preset::sender_file::SenderFile;
use crate::preset::story::Stop;
use crate::run::Driver;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    /// The preset with every value spelled out.
    pub preset: String,
    /// The same preset in the short form for a link.
    pub link: String,
    /// How the user's file was opened.
    pub file: SenderFile,
    /// Set if the run was opened from a link, with a file other than the sender's.
    pub file_warning: Option<Note>,
    /// Whether the run was reopened from a map without its table. Saving then leaves the table out by default.
    pub keeps_table_private: bool,
    pub algorithm: &'static str,
    pub name: &'static str,
    pub step_name: &'static str,
    pub data: &'static str,
    pub data_name: &'static str,
    pub look: Look,
    /// The parameters that apply, given the current values of the others.
    pub parameters: Vec<Parameter>,
    /// The keys of the settings that matter most for the method.
    pub essentials: &'static [&'static str],
    /// The keys that the preset or one of its edits sets to something other than the default.
    pub changed_keys: Vec<String>,
    /// The value of each key. In a comparison or a sweep, these are the values of the whole preset.
    pub values: Vec<(String, Value)>,
    /// The keys whose values the compared runs take from the first run.
    pub common_keys: Vec<String>,
    pub capabilities: RunCapabilities,
    pub edits: Vec<EditMark>,
    /// The value of the key `edits`.
    pub edits_text: String,
    pub stops: Vec<Stop>,
    pub exercise: Option<Exercise>,
    pub diagram: Option<PhaseDiagram>,
    /// A phase diagram that this run could be turned into.
    pub diagram_offer: Option<DiagramOffer>,
    /// The key of each formula, with the formula as MathML.
    pub formulas: Vec<(String, String)>,
    /// The runs of a comparison or a sweep. Empty for a single run.
    pub runs: Vec<ListedRun>,
    pub sweep: Option<SweptKey>,
    /// The key prefix that one more compared run would get, or `None` if no more runs fit.
    pub free_prefix: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunCapabilities {
    /// Whether the run has an embedding, now or in a later phase.
    pub embeds: bool,
    /// Whether the embedding consists of eigenvectors.
    pub is_spectral: bool,
    /// The reason why a saved map must include the table, or `None` if the table is optional.
    pub needs_table: Option<String>,
    /// The number of steps that further training would add, or `None` if the run cannot train further.
    pub more_steps: Option<u64>,
    /// The reason why the units cannot be dragged, or `None` if they can.
    pub refuses_drags: Option<&'static str>,
    pub magnification: Option<Law>,
    /// Whether the user can place the next sample by hand.
    pub takes_samples: bool,
    /// Whether the method builds a neighborhood graph, now or in a later phase.
    pub builds_graph: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exercise {
    pub conditions: Vec<Condition>,
    /// The step at which the conditions are checked. 0 means the end of the run.
    pub step: u64,
    pub seeds: usize,
    pub passes_needed: usize,
    pub free_keys: Vec<String>,
    /// The settings of the task as it was handed out. The text is the same for every answer.
    pub task: String,
    /// The changes that the student has made to the task, such as `width=5`.
    pub answer: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditMark {
    pub step: u64,
    /// Describes the edit in words.
    pub label: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedRun {
    /// The prefix of this run's keys in the whole preset, such as `b.`.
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

pub fn describe(run: &Driver) -> Result<Description> {
    let preset = &run.preset;
    let values = run.values();
    let mut declared = preset.declared();
    declared.retain(|it| it.applies(&values) && (run.data.has_rows() || !it.param.needs_rows));
    declared.retain(|it| it.key != "scale" || run.data.distances.is_none());
    let facts = run.data.facts();
    declared.retain(|it| (it.param.matters_for)(&facts));
    let parameters: Vec<_> = declared.iter().map(Parameter::from).collect();
    let mut runs = Vec::new();
    for shown in preset.shown_runs()? {
        runs.push(ListedRun { prefix: shown.prefix, label: shown.label, preset: shown.preset.to_string() });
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
        link: preset.link(&run.data),
        file: SenderFile::of(&run.data),
        file_warning: run.file_warning.clone(),
        keeps_table_private: false,
        algorithm: preset.algorithm.id,
        name: preset.algorithm.name,
        step_name: preset.algorithm.step_name,
        data: preset.data.id,
        data_name: preset.data.name,
        look: preset.data.look,
        essentials: preset.algorithm.essentials,
        changed_keys: preset.changed_keys(),
        values: values.pairs(),
        common_keys: declared.iter().filter(|it| it.is_common()).map(|it| it.key.clone()).collect(),
        capabilities: capabilities(run),
        edits: preset.edits.iter().filter_map(|edit| mark(edit, &parameters, has_units)).collect(),
        edits_text: preset.edits.iter().map(Edit::to_string).collect::<Vec<_>>().join(","),
        stops: preset.stops()?,
        exercise: preset.is_exercise().then(|| exercise(preset)).transpose()?,
        diagram: preset.is_diagram().then(|| describe_diagram(preset)).transpose()?,
        diagram_offer: preset.diagram_offer().filter(|_| run.data.has_rows() && !preset.is_exercise()),
        formulas,
        parameters,
        runs,
        sweep,
        free_prefix: preset.free_prefix(),
    })
}

fn exercise(preset: &Preset) -> Result<Exercise> {
    let goal = Goal::read(&preset.values);
    Ok(Exercise {
        conditions: conditions(&goal.goal)?,
        step: goal.goal_steps,
        seeds: goal.goal_seeds,
        passes_needed: goal.passes_needed(),
        free_keys: goal.free_keys().into_iter().map(Into::into).collect(),
        task: preset.task_text(),
        answer: preset.answer_text()?,
    })
}

fn capabilities(Driver { preset, data, .. }: &Driver) -> RunCapabilities {
    let declared = preset.algorithm.capabilities;
    let mut refuses_drags = declared.refuses_drags;
    if !data.has_rows() {
        refuses_drags = Some("This map was saved without its table, so it cannot learn from a drag.");
    }
    if preset.is_comparison() {
        refuses_drags =
            Some("Dragging is off while runs are shown side by side, so that they stay comparable.");
    }
    if preset.is_exercise() {
        refuses_drags =
            Some("Dragging is off in an exercise, which must be solved by changing the settings.");
    }
    let trains_on = declared.trains_on && data.has_rows() && !preset.is_comparison() && !preset.is_exercise();
    let keys: Vec<String> = preset.declared().into_iter().map(|it| it.key).collect();
    let declares = |table: &[Param]| table.iter().all(|param| keys.iter().any(|key| key == param.key));
    RunCapabilities {
        embeds: declared.embeds(),
        is_spectral: declared.embeds() && !declared.trains_on,
        needs_table: preset.check_without_table().err().map(|error| error.message),
        more_steps: preset.scheduled_steps().filter(|_| trains_on),
        refuses_drags,
        magnification: declared.magnification,
        takes_samples: declares(Schedule::TABLE) && !preset.is_exercise(),
        builds_graph: declares(Linking::TABLE),
    }
}

/// Returns the timeline's mark for an edit. Pointer moves get no mark, because there are too many.
fn mark(Edit { step, change }: &Edit, parameters: &[Parameter], has_units: bool) -> Option<EditMark> {
    let label = match change {
        Change::Set { key, value } => {
            let name = parameters.iter().find(|it| it.key == *key).map_or(key.as_str(), |it| it.label);
            format!("{name} set to {value}")
        }
        Change::Drag { unit, .. } if has_units => format!("Unit {unit} dragged"),
        Change::Drag { unit, .. } => format!("Point {} dragged", unit + 1),
        Change::More(_) => "Run extended".into(),
        Change::Sample(_) => "Sample placed by hand".into(),
        Change::Pointer(_) => return None,
    };
    Some(EditMark { step: *step, label })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms;
    use crate::testing::{open, small};

    #[test]
    fn a_method_takes_samples_by_hand_exactly_if_its_description_says_so() {
        for algorithm in algorithms::all() {
            let preset = small(algorithm.id, "square");
            let described = capabilities(&open(&preset)).takes_samples;
            let mut run = open(&format!("{preset}&edits=0:sample:0.5:0.5"));
            assert_eq!(run.go_to(1).failure.is_none(), described, "{}", algorithm.id);
        }
    }

    #[test]
    fn every_method_declares_two_or_three_essential_settings_of_its_own() {
        for algorithm in algorithms::all() {
            let declared = |key: &&str| algorithm.params.iter().copied().flatten().find(|it| it.key == *key);
            let params: Vec<_> = algorithm.essentials.iter().filter_map(declared).collect();
            assert_eq!(params.len(), algorithm.essentials.len(), "{}", algorithm.id);
            assert!((2..=3).contains(&params.len()), "{}", algorithm.id);
            // A number has a field and a slider, and the lab's first screen has room for four inputs.
            let numbers = params.iter().filter(|it| matches!(it.kind, Kind::Whole | Kind::Real)).count();
            assert!(params.len() + numbers <= 4, "{}", algorithm.id);
        }
    }

    #[test]
    fn the_changed_keys_leave_out_defaults_that_follow_from_other_keys() {
        let changed = |preset| describe(&open(preset)).unwrap().changed_keys;
        assert!(changed("algorithm=som&seed=1").is_empty());
        assert_eq!(changed("algorithm=som&rows=30&edits=5:rate:0.9&speed=10"), ["rows", "rate", "speed"]);
    }

    #[test]
    fn only_the_methods_on_a_neighborhood_graph_build_one() {
        for (id, builds_graph) in [("isomap", true), ("lle", true), ("pca", false), ("som", false)] {
            assert_eq!(capabilities(&open(&small(id, "square"))).builds_graph, builds_graph, "{id}");
        }
    }
}
