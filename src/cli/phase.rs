//! `topodrape phase`.

use super::console::{json, print, print_notes, progress_bar, tell};
use super::table_arguments::TableArguments;
use crate::error::{Error, Result, counted};
use crate::numeric::mean;
use crate::numeric::task::finish;
use crate::preset::Preset;
use crate::preset::phase::diagram::{Diagram, DiagramAxis, Trial};
use crate::run::exercise::Attempt;
use crate::run::phase::{LONG_SECONDS, probe, verdict};
use crate::run::source::Source;
use crate::table::TableFile;
use serde::Serialize;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(clap::Args)]
pub struct Arguments {
    /// Keys such as 'algorithm=som&phase_x=width:0.5,1,2,4&phase_y=rate:0.05,0.2,0.8', or a link from the page
    preset: String,
    #[command(flatten)]
    table: TableArguments,
}

/// The counts of one method, by row and then by column.
#[derive(Serialize)]
struct Counts<'a> {
    algorithm: &'static str,
    label: &'a str,
    passes: Vec<Vec<usize>>,
    /// The runs that stopped with an error, and so did not pass.
    errors: Vec<Vec<usize>>,
}

#[derive(Serialize)]
struct Printed<'a> {
    preset: String,
    goal: &'a str,
    seeds: usize,
    x: &'a DiagramAxis,
    y: &'a DiagramAxis,
    #[serde(flatten)]
    first: &'a Counts<'a>,
    compared: &'a [Counts<'a>],
}

pub fn phase(Arguments { preset: text, table }: &Arguments) -> Result<()> {
    let table = table.read(text)?.and_then(|data| data.0.file.clone());
    let (preset, source) = open(text, table.as_ref())?;
    print_notes(&finish(source.load(&preset))?.notes);
    let diagram = preset.diagram()?;
    let trials = all_trials(&diagram);
    warn_if_long(&diagram, &source, trials.len());
    let attempts = judge_on_all_cores(text, table.as_ref(), &trials)?;
    report_errors(&diagram, &trials, &attempts)?;
    let counts = count(&diagram, &attempts);
    print(&json(&Printed {
        preset: preset.to_string(),
        goal: &diagram.goal.goal,
        seeds: diagram.goal.goal_seeds,
        x: &diagram.x,
        y: &diagram.y,
        first: &counts[0],
        compared: &counts[1..],
    })?)
}

/// Gives the completed preset and its data.
fn open(text: &str, table: Option<&TableFile>) -> Result<(Preset, Source)> {
    let preset = if table.is_some() { Preset::parse_for_own_table(text)? } else { Preset::parse(text)? };
    if !preset.is_diagram() {
        let example = "phase_x=width:0.5,1,2,4&phase_y=rate:0.05,0.2,0.8";
        return Err(Error::at("phase_x", format!("The preset has no axes. Add two, as in {example}.")));
    }
    let source = Source::new(table.cloned());
    let preset = preset.completed(finish(source.load(&preset))?.facts())?;
    preset.check_goal()?;
    Ok((preset, source))
}

/// Lists the trials by panel, then by row, then by column, and then by seed.
fn all_trials(diagram: &Diagram) -> Vec<Trial> {
    let mut trials = Vec::new();
    for panel in 0..diagram.panels.len() {
        for y in 0..diagram.y.values.len() {
            for x in 0..diagram.x.values.len() {
                trials.extend((1..=diagram.goal.goal_seeds as u64).map(|seed| Trial { panel, x, y, seed }));
            }
        }
    }
    trials
}

fn warn_if_long(diagram: &Diagram, source: &Source, runs: usize) {
    let seconds_of = |trial: Trial| {
        #[expect(clippy::disallowed_types, reason = "the time is only reported")]
        let started = std::time::Instant::now();
        let share = finish(probe(diagram, source, trial));
        started.elapsed().as_secs_f64() / share
    };
    let cores = rayon::current_num_threads().min(runs);
    let each = mean(&diagram.samples().into_iter().map(seconds_of).collect::<Vec<_>>());
    let seconds = each * runs as f64 / cores as f64;
    if seconds > LONG_SECONDS {
        let [runs, cores, time] = [counted(runs, "run"), counted(cores, "core"), duration(seconds)];
        let advice = "Press Ctrl+C to stop. Fewer values, seeds or steps make the diagram faster.";
        tell("warning", &format!("This diagram has {runs}, and will take about {time} on {cores}. {advice}"));
    }
}

fn duration(seconds: f64) -> String {
    let units = [("day", 86_400.0), ("hour", 3600.0)];
    let (unit, length) =
        units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("minute", 60.0));
    counted((seconds / length).round() as usize, unit)
}

/// A run cannot move between threads, so each thread opens the diagram for itself and takes the next free trial.
fn judge_on_all_cores(text: &str, table: Option<&TableFile>, trials: &[Trial]) -> Result<Vec<Attempt>> {
    let bar = progress_bar(trials.len() as u64);
    let next = AtomicUsize::new(0);
    let by_thread = rayon::broadcast(|_| {
        let (preset, source) = open(text, table)?;
        let diagram = preset.diagram()?;
        let mut judged = Vec::new();
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(&trial) = trials.get(at) else { return Ok(judged) };
            let attempt = finish(verdict(&diagram, &source, trial));
            if attempt.is_err() {
                next.store(trials.len(), Ordering::Relaxed);
            }
            judged.push((at, attempt));
            bar.inc(1);
        }
    });
    bar.finish_and_clear();
    let mut judged: Vec<_> =
        by_thread.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    judged.sort_by_key(|(at, _)| *at);
    judged.into_iter().map(|(_, attempt)| attempt).collect()
}

/// Warns of runs that stopped with an error. If all of them did, there is no diagram to print.
fn report_errors(diagram: &Diagram, trials: &[Trial], attempts: &[Attempt]) -> Result<()> {
    let failed: Vec<_> =
        trials.iter().zip(attempts).filter_map(|(trial, it)| Some((trial, it.failure.as_ref()?))).collect();
    let Some((trial, message)) = failed.first() else { return Ok(()) };
    let Diagram { x, y, .. } = diagram;
    let first = format!("At {}={} and {}={}: {message}", x.key, x.values[trial.x], y.key, y.values[trial.y]);
    if failed.len() == attempts.len() {
        return Err(Error::new(format!("Every run stopped with an error. {first}")));
    }
    let runs = counted(failed.len(), "run");
    tell("warning", &format!("{runs} stopped with an error, and did not pass. {first}"));
    Ok(())
}

fn count<'a>(diagram: &'a Diagram, attempts: &[Attempt]) -> Vec<Counts<'a>> {
    let per_cell = diagram.goal.goal_seeds;
    let per_row = per_cell * diagram.x.values.len();
    let grid = |attempts: &[Attempt], counts: fn(&Attempt) -> bool| {
        let cell = |seeds: &[Attempt]| seeds.iter().filter(|it| counts(it)).count();
        attempts.chunks(per_row).map(|row| row.chunks(per_cell).map(cell).collect()).collect()
    };
    let by_panel = diagram.panels.iter().zip(attempts.chunks(per_row * diagram.y.values.len()));
    by_panel
        .map(|(panel, attempts)| Counts {
            algorithm: panel.preset.algorithm.id,
            label: &panel.label,
            passes: grid(attempts, |it| it.passed),
            errors: grid(attempts, |it| it.failure.is_some()),
        })
        .collect()
}
