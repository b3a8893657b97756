//! Matches a student's links to the tasks, and judges each link by the lecturer's goal.

use super::class::Student;
use crate::data::catalog::OWN_TABLE;
use crate::error::{Error, Result};
use crate::numeric::task::finish;
use crate::preset::Preset;
use crate::preset::goal::{Goal, HANDED_OUT};
use crate::run::exercise::{Attempt, attempt};
use crate::run::source::Source;
use crate::table::TableFile;
use serde::Serialize;

pub struct Task {
    preset: Preset,
    source: Source,
}

#[derive(Serialize)]
pub struct Verdict {
    pub name: String,
    /// The task's number, counted from 1, if there are several tasks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<usize>,
    pub passed: bool,
    pub remark: String,
    pub seeds: Vec<Attempt>,
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        if self.passed { "pass" } else { "fail" }
    }

    pub fn full_remark(&self) -> String {
        self.task.map_or(self.remark.clone(), |number| format!("Task {number}: {}", self.remark))
    }
}

/// Of several tasks, only those that lack their table get `table`.
pub fn open_tasks(links: &[&str], table: Option<&TableFile>) -> Result<Vec<Task>> {
    let is_alone = links.len() == 1;
    let open = |link: &str| {
        let preset = Preset::parse(link)?;
        if !preset.is_exercise() {
            return Err(Error::at("goal", "The task has no goal. Give your own link to the exercise first."));
        }
        let lacks_table = preset.data.id == OWN_TABLE && preset.carried_table().is_none();
        let source = Source::new(table.filter(|_| is_alone || lacks_table).cloned());
        let preset = preset.completed(finish(source.load(&preset))?.facts())?;
        preset.check_goal()?;
        Ok(Task { preset, source })
    };
    let numbered = |number: usize, error: Error| {
        if is_alone { error } else { Error { message: format!("Task {number}: {}", error.message), ..error } }
    };
    (1..).zip(links).map(|(number, link)| open(link).map_err(|error| numbered(number, error))).collect()
}

/// How much an answer differs from a task. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    has_other_method_or_data: bool,
    training_keys: usize,
    has_other_goal: bool,
    carries_other_task: bool,
    has_other_title: bool,
}

impl Task {
    fn distance_to(&self, answer: &Preset) -> Distance {
        let task = &self.preset;
        let goal = Goal::read(&task.values);
        let declared = task.declared();
        let differing = declared.iter().filter(|it| match answer.values.get(&it.key) {
            Some(given) => Some(given) != task.values.get(&it.key),
            None => !task.has_default(it),
        });
        let differing: Vec<_> = differing.collect();
        let differs_in = |key: &str| differing.iter().any(|it| it.key == key);
        let is_fixed = |key: &str| key != "seed" && !goal.free_keys().contains(&key);
        let carried = answer.values.get(HANDED_OUT).map(ToString::to_string);
        Distance {
            has_other_method_or_data: answer.algorithm.id != task.algorithm.id
                || answer.data.id != task.data.id,
            training_keys: differing.iter().filter(|it| it.section.trains() && is_fixed(&it.key)).count(),
            has_other_goal: differs_in("goal"),
            carries_other_task: carried != Some(task.task_text()),
            has_other_title: differs_in("title"),
        }
    }

    fn attempts(&self, answer: &Preset) -> Result<Vec<Attempt>> {
        let seeds = 1..=Goal::read(&self.preset.values).goal_seeds as u64;
        seeds.map(|seed| finish(attempt(&self.preset, answer, &self.source, seed))).collect()
    }
}

/// Gives one verdict for each task. A link answers the task that it differs least from, and if several links
/// answer a task equally well, the first counts.
pub fn verdicts_of(tasks: &[Task], student: &Student) -> Vec<Verdict> {
    let parsed: Vec<_> = student.links.iter().map(|link| Preset::parse(link)).collect();
    let missing = match parsed.iter().find_map(|it| it.as_ref().err()) {
        Some(error) => error.clone(),
        None if parsed.is_empty() => Error::new("There is no link on this line."),
        None => Error::new("No link on this line answers this task."),
    };
    let judge = |(number, task): (usize, &Task)| {
        let is_nearest = |answer: &&Preset| {
            tasks.iter().all(|other| task.distance_to(answer) <= other.distance_to(answer))
        };
        let answer = parsed.iter().flatten().filter(is_nearest).min_by_key(|answer| task.distance_to(answer));
        let attempts = answer.ok_or(missing.clone()).and_then(|answer| task.attempts(answer));
        let (passed, remark) = match &attempts {
            Ok(seeds) => {
                let passes = seeds.iter().filter(|it| it.passed).count();
                let needed = Goal::read(&task.preset.values).passes_needed();
                (
                    passes >= needed,
                    format!("{passes} of {} seeds meet the goal, and {needed} must.", seeds.len()),
                )
            }
            Err(error) => (false, error.message.replace(char::is_control, " ")),
        };
        let task = (tasks.len() > 1).then_some(number);
        Verdict { name: student.name.clone(), task, passed, remark, seeds: attempts.unwrap_or_default() }
    };
    (1..).zip(tasks).map(judge).collect()
}
