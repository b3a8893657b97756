//! The relation between an exercise's task and a student's answer.
//!
//! An answer is the task with other values for the keys in `may_change`. Every answer is derived from the
//! task, and never from an earlier answer, so the order of a student's changes cannot matter. For that
//! purpose an answer carries its task in the key `handed_out`.

use super::declared::{Declared, Section};
use super::edit::Edit;
use super::goal::{Goal, HANDED_OUT};
use super::phase::keys::has_axes;
use super::single::Preset;
use super::text::{Pairs, lookup, split};
use crate::data::catalog::TABLE_KEY;
use crate::error::{Error, Fix, Result};
use crate::params::{Values, escaped};

fn joined(pairs: &Pairs) -> String {
    pairs.iter().map(|(key, value)| format!("{key}={}", escaped(value))).collect::<Vec<_>>().join("&")
}

/// Whether a check ignores what an answer gives for this key. A check brings its own seeds, and analyzes the
/// map as the task does.
pub fn is_ignored_by_checks(declared: &Declared) -> bool {
    !declared.section.trains() || declared.key == "seed"
}

pub fn forbidden(what: &str) -> Error {
    Error::new(format!("The answer changes {what}, which the task does not allow."))
}

/// Removes the fixes that a student may not apply, if `values` are those of an exercise.
pub fn retain_allowed(fixes: &mut Vec<Fix>, values: &Values) {
    let goal = Goal::read(&values.or_defaults(Goal::TABLE));
    let is_free = |(key, _): &(String, String)| goal.free_keys().contains(&key.as_str());
    if !goal.goal.is_empty() && !has_axes(values) {
        fixes.retain(|fix| split(&fix.changes).is_ok_and(|pairs| pairs.iter().all(is_free)));
    }
}

pub fn with_allowed_fixes(mut error: Error, values: &Values) -> Error {
    retain_allowed(&mut error.fixes, values);
    error
}

impl Preset {
    /// The text of this exercise's task: its method, its data, its edits, and the values that differ from
    /// their defaults. Every answer to a task gives the same text. The preset must be completed.
    pub fn task_text(&self) -> String {
        let carried = self.values.word(HANDED_OUT);
        if !carried.is_empty() {
            return carried.into();
        }
        let declared = self.declared();
        let is_needed = |key: &str| match declared.iter().find(|it| it.key == key) {
            Some(it) => it.section != Section::Display && key != TABLE_KEY && !self.has_default(it),
            None => true,
        };
        let mut pairs = self.pairs();
        pairs.retain(|(key, _)| is_needed(key));
        joined(&pairs)
    }

    /// The task that this completed preset answers, with the defaults left open. The task takes its goal, its
    /// table and its display options from this preset.
    pub fn task(&self) -> Result<Self> {
        let mut kept = Values::default();
        for it in self.declared().iter().filter(|it| it.section == Section::Display || it.key == TABLE_KEY) {
            if it.key != HANDED_OUT && !self.has_default(it) {
                kept.set(&it.key, self.values.declared(&it.key).clone());
            }
        }
        Self::from_pairs(&split(&self.task_text())?, &kept)
    }

    /// The changes that lead from the task to this completed answer, such as `width=5`.
    pub fn answer_text(&self) -> Result<String> {
        Ok(joined(&self.answer_pairs()?))
    }

    fn answer_pairs(&self) -> Result<Pairs> {
        let task = self.task()?;
        let goal = Goal::read(&self.values);
        let mut pairs = Pairs::new();
        for it in self.declared().iter().filter(|it| goal.free_keys().contains(&it.key.as_str())) {
            let value = self.values.declared(&it.key);
            let is_as_set = task.values.get(&it.key).map_or(self.has_default(it), |set| set == value);
            if !is_as_set && it.applies(&self.values) {
                pairs.push((it.key.clone(), value.to_string()));
            }
        }
        Ok(pairs)
    }

    /// Returns the answer that results when a student makes `changes` to this completed answer. The task's
    /// edits stay, except those that would undo the changes.
    pub fn answered(&self, changes: &str) -> Result<Self> {
        let changes = split(changes)?;
        let mut pairs = self.answer_pairs()?;
        pairs.retain(|(key, _)| lookup(&changes, key).is_none());
        pairs.extend(changes.iter().cloned());
        let mut answer = self.task()?.changed(&joined(&pairs))?;
        answer.edits = self.edits.clone();
        answer.retain_edits(|edit| !changes.iter().any(|(key, _)| edit.change.sets(key)));
        Ok(answer)
    }

    /// Returns this task with the values that `answer` gives to the keys that may change. An answer with
    /// another method, other data or edits of its own is refused.
    pub fn with_free_values_of(&self, answer: &Self) -> Result<Self> {
        if answer.algorithm.id != self.algorithm.id {
            return Err(forbidden("the method"));
        }
        if answer.data.id != self.data.id {
            return Err(forbidden("the data"));
        }
        let goal = Goal::read(&self.values.or_defaults(Goal::TABLE));
        let mut changes = Pairs::new();
        for key in goal.free_keys() {
            let given = answer.values.get(key);
            // A key that the answer leaves out has its default, which an empty value selects.
            if given != self.values.get(key) && lookup(&changes, key).is_none() {
                changes.push((key.into(), given.map(ToString::to_string).unwrap_or_default()));
            }
        }
        let is_overruled = |edit: &Edit| {
            let is_dropped = |key: &&str| !answer.edits.iter().any(|kept| kept.change.sets(key));
            goal.free_keys().into_iter().filter(is_dropped).any(|key| edit.change.sets(key))
        };
        let mut allowed = self.changed(&joined(&changes))?;
        allowed.edits = self.edits.clone();
        allowed.retain_edits(|edit| !is_overruled(edit));
        if allowed.edits != answer.edits {
            return Err(forbidden("the run on its way"));
        }
        Ok(allowed)
    }
}
