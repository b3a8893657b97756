//! `topodrape check`.

use super::console::{json, print};
use super::input::{read_table, read_text};
use crate::api::Data;
use crate::error::{Error, Result};
use crate::numeric::task::finish;
use crate::preset::Preset;
use crate::preset::goal::Goal;
use crate::run::exercise::{Attempt, attempt};
use crate::run::source::Source;
use crate::table::USUAL_ENCODING;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Your own link to the exercise. The goal is taken from this link alone
    task: String,
    /// A student's link
    #[arg(required_unless_present = "class")]
    link: Option<String>,
    /// A text file with a link on each line, after a name if you like (- for standard input)
    #[arg(long, value_name = "FILE", conflicts_with = "link")]
    class: Option<PathBuf>,
    /// The table that the exercise uses, if the link does not hold the table
    #[arg(long, value_name = "TABLE")]
    file: Option<PathBuf>,
    /// Print each seed's result too, as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict {
    name: String,
    passed: bool,
    remark: String,
    seeds: Vec<Attempt>,
}

pub fn check(arguments: &Arguments) -> Result<()> {
    let task = Preset::parse(&arguments.task)?;
    if !task.is_exercise() {
        return Err(Error::at("goal", "The task has no goal. Give your own link to the exercise first."));
    }
    let Data(source) = match &arguments.file {
        Some(path) => read_table(path, USUAL_ENCODING, None)?,
        None => Data::of_preset(),
    };
    let task = task.completed(finish(source.load(&task))?.facts())?;
    task.check_goal()?;
    let class = arguments.class.as_deref().map(read_text).transpose()?;
    let entries = match &class {
        Some(text) => entries(text),
        None => arguments.link.iter().map(|link| (String::new(), link.as_str())).collect(),
    };
    if entries.iter().all(|(_, link)| link.is_empty()) {
        return Err(Error::new("There is no link to check."));
    }
    let mut verdicts = Vec::new();
    for (name, link) in entries {
        let verdict = judge(&task, name, link, &source);
        if !arguments.json {
            let word = if verdict.passed { "pass" } else { "fail" };
            print(&format!("{word}\t{}\t{}", verdict.name, verdict.remark))?;
        }
        verdicts.push(verdict);
    }
    if arguments.json { print(&json(&verdicts)?) } else { Ok(()) }
}

/// Finds the name and the link on each line. The link is the word that contains `algorithm=`, and the name is
/// the text before it.
fn entries(text: &str) -> Vec<(String, &str)> {
    let is_gap = |c: char| c.is_whitespace() || "\";".contains(c);
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let keys = line.find("algorithm=").unwrap_or(line.len());
        let start = line[..keys].trim_end_matches(|c| !is_gap(c) && c != ',').len();
        let (before, link) = if keys < line.len() { line.split_at(start) } else { (line, "") };
        let name = before.trim_matches(|c| is_gap(c) || c == ',').replace(char::is_control, " ");
        let link = link.split(is_gap).next().unwrap_or_default().trim_end_matches(',');
        if !name.is_empty() || !link.is_empty() {
            entries.push((if name.is_empty() { format!("line {number}") } else { name }, link));
        }
    }
    entries
}

fn judge(task: &Preset, name: String, link: &str, source: &Source) -> Verdict {
    let goal = Goal::read(&task.values);
    let try_seeds = || -> Result<Vec<Attempt>> {
        if link.is_empty() {
            return Err(Error::new("There is no link on this line."));
        }
        let answer = Preset::parse(link)?;
        (1..=goal.goal_seeds as u64).map(|seed| finish(attempt(task, &answer, source, seed))).collect()
    };
    match try_seeds() {
        Ok(seeds) => {
            let passes = seeds.iter().filter(|it| it.passed).count();
            let needed = goal.passes_needed();
            let remark = format!("{passes} of {} seeds meet the goal, and {needed} must.", seeds.len());
            Verdict { name, passed: passes >= needed, remark, seeds }
        }
        Err(error) => {
            Verdict { name, passed: false, remark: error.message.replace('\n', " "), seeds: Vec::new() }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::open;

    const TASK: &str = "algorithm=som&rows=8&cols=8&steps=5000&rate=0.4&width=0.3&goal=folded_share=0&goal_seeds=4&goal_passes=3&may_change=width";

    fn verdict(link: &str) -> Verdict {
        judge(&open(TASK).preset, String::new(), link, &Source::default())
    }

    fn handed_in(changes: &str) -> String {
        open(&open(TASK).preset.changed(changes).unwrap().to_string()).preset.to_string()
    }

    #[test]
    fn only_an_allowed_change_that_meets_the_lecturers_goal_passes() {
        assert!(!verdict(&handed_in("")).passed);
        assert!(verdict(&handed_in("width=4&seed=77&layers=units")).passed);
        for cheat in ["goal=folded_share<=1", "goal_passes=1&goal_seeds=1", "goal="] {
            let verdict = verdict(&handed_in(cheat));
            assert!(!verdict.passed && verdict.seeds.len() == 4, "{cheat}");
        }
        for (cheat, named) in
            [("width=4&start=pca", "start"), ("may_change=rows&rows=2", "rows"), ("algorithm=gtm", "method")]
        {
            assert!(verdict(&handed_in(cheat)).remark.contains(named), "{cheat}");
        }
        assert!(verdict(&(handed_in("") + "&edits=1:width:3")).remark.contains("on its way"));
    }

    #[test]
    fn a_class_is_read_as_people_save_it() {
        let link = "https://example.org/#v=2&algorithm=som&layers=a,b";
        let text =
            format!("Zoë Li\t{link}\r\n\n\"Okafor, N\",\"{link}\"\nKim,{link},\n;;\n{link} thanks\nLate\n");
        let names = ["Zoë Li", "Okafor, N", "Kim", "line 6"].map(|name| (name.to_string(), link));
        assert_eq!(entries(&text), [&names[..], &[("Late".into(), "")]].concat());
    }
}
