//! The goal of an exercise, as in `goal=folded_share=0&goal_steps=5000&may_change=width,rate`.

use crate::error::{Error, Result, quoted};
use crate::params::{Kind, params};
use serde::Serialize;

pub const HANDED_OUT: &str = "handed_out";
pub const GROUPS_FOUND: &str = "groups_found";

params! {
    #[allow(dead_code, reason = "callers read `handed_out` directly from the values")]
    pub struct Goal {
        /// Turns the figure into an exercise, or says which runs of a phase diagram pass. The value lists
        /// conditions on measures or keys, separated by commas, as in `folded_share=0,units<=20`.
        goal: String = Word("") => { carry: Carry::Words, label: "Goal", kind: Kind::Prose, limits: (0.0, 300.0), check: |_, text| conditions(text).map(|_| ()) }
        /// The step at which the goal is checked. 0 means the end of the run.
        goal_steps: u64 = Number(0.0) => { carry: Carry::Words, label: "Judged at step", limits: (0.0, 1e9), slider: Some((0.0, 20_000.0)) }
        /// The number of seeds to check the goal with, starting from seed 1.
        goal_seeds: usize = Number(10.0) => { carry: Carry::Words, label: "Seeds", limits: (1.0, 100.0) }
        /// How many of the seeds must meet the goal. 0 means all of them.
        goal_passes: usize = Number(0.0) => { carry: Carry::Words, label: "Seeds that must pass", limits: (0.0, 100.0) }
        /// The keys that a student may change, separated by commas.
        may_change: String = Word("") => { carry: Carry::Words, label: "May change", limits: (0.0, 300.0), lists_keys: true }
        /// The task that a student's answer started from. The page sets this key, and judges the answer
        /// against that task. Changing the goal makes the current settings a new task.
        handed_out: String = Word("") => { carry: Carry::Words, label: "Task as handed out", kind: Kind::Prose, limits: (0.0, 100_000.0) }
    }
}

impl Goal {
    pub fn passes_needed(&self) -> usize {
        if self.goal_passes == 0 { self.goal_seeds } else { self.goal_passes.min(self.goal_seeds) }
    }

    pub fn free_keys(&self) -> Vec<&str> {
        self.may_change.split(',').filter(|key| !key.is_empty()).collect()
    }
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Condition {
    pub key: String,
    #[cfg_attr(test, ts(type = r#""<=" | ">=" | "<" | ">" | "=""#))]
    pub relation: &'static str,
    pub bound: f64,
}

impl Condition {
    pub fn holds_for(&self, value: f64) -> bool {
        match self.relation {
            "<=" => value <= self.bound,
            ">=" => value >= self.bound,
            "<" => value < self.bound,
            ">" => value > self.bound,
            _ => value == self.bound,
        }
    }
}

pub fn conditions(text: &str) -> Result<Vec<Condition>> {
    let read = |part: &str| {
        let relation = ["<=", ">=", "<", ">", "="].into_iter().find(|relation| part.contains(relation))?;
        let (key, bound) = part.split_once(relation)?;
        let bound = bound.trim().parse().ok().filter(|bound: &f64| bound.is_finite())?;
        Some(Condition { key: key.trim().into(), relation, bound }).filter(|it| !it.key.is_empty())
    };
    let malformed = |part: &str| {
        let form = "a measure, one of <=, <, =, > and >=, and a number, as in folded_share=0";
        Error::at("goal", format!("goal cannot hold {}. Use {form}.", quoted(part)))
    };
    if !text.is_empty() && text.split(',').all(str::is_empty) {
        return Err(malformed(text));
    }
    text.split(',')
        .filter(|part| !part.is_empty())
        .map(|part| read(part).ok_or_else(|| malformed(part)))
        .collect()
}
