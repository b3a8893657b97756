//! The summary of a lattice in the plane that ended twisted.

use super::ending::Ending;
use super::offers::{Offer, Summary};
use crate::analysis::diagnosis::MOST_FOLDED;
use crate::analysis::quality::folds::{folds, signed_areas};
use crate::error::{percent, with_commas};
use crate::model::Model;
use crate::run::snapshot::Snapshot;
use crate::run::trainer::Trainer;

pub(super) const WIDER: &str = "Start with a wider neighborhood";
/// A twist has set in once this share of the cells on each side of it face the way that they do at the end.
const SETTLED: f64 = 0.8;

/// Returns `None` unless the lattice is twisted.
pub(super) async fn summary(ending: &Ending<'_>) -> Option<Summary> {
    let Snapshot { map, preset, .. } = ending.run;
    map.model.lattice.filter(|it| !it.wraps())?;
    let folds = folds(&map.model).filter(|it| it.area_share > MOST_FOLDED)?;
    let text =
        format!("The lattice ended twisted: {} of its area lies face down.", percent(folds.area_share));
    let mut summary = Summary { is_warning: true, ..Summary::new(text) };
    if ending.word("rule") == Some("printed") {
        summary.offer("Use the scale-free rule", "rule=scale-free");
    } else if let Some(changes) = wider_neighborhood_that_untwists(ending).await {
        summary.offer(WIDER, changes);
    } else if let Some(changes) = wider_neighborhoods(ending).first() {
        summary.offer("Start flat, with a wider neighborhood", format!("{changes}&start=pca"));
    }
    if let Some(step) = onset(ending.run).await {
        let label = match step {
            0 => "See the twist at the start".into(),
            _ => format!("See it set in at {} {}", preset.algorithm.step_name, with_commas(step as usize)),
        };
        summary.offers.push(Offer::Seek { label, step });
    }
    if ending.word("start").is_some_and(|start| start != "pca") {
        summary.offer("Start from a flat lattice", "start=pca");
    }
    Some(summary)
}

/// Returns the changes for starting widths of half, once and twice the lattice's side, leaving out those that
/// are not clearly wider than the run's.
pub(super) fn wider_neighborhoods(ending: &Ending) -> Vec<String> {
    let (Some(lattice), Some(width)) = (ending.run.map.model.lattice, ending.number("width")) else {
        return Vec::new();
    };
    // The cooling returns to its default, so that the wider neighborhood still ends narrow.
    let cooling = if ending.setting("cooling").is_some() { "&cooling=" } else { "" };
    let widths = [0.5, 1.0, 2.0].map(|factor| factor * lattice.side() as f64);
    widths
        .iter()
        .filter(|&&wider| wider >= 1.5 * width)
        .map(|wider| format!("width={wider}{cooling}"))
        .collect()
}

/// No width is sure to open a twist, so each is tried before it is offered.
async fn wider_neighborhood_that_untwists(ending: &Ending<'_>) -> Option<String> {
    let Snapshot { map, preset, values, .. } = ending.run;
    let mut current = preset.clone();
    current.values = values.clone();
    for changes in wider_neighborhoods(ending) {
        let wider = current.changed(&changes).ok()?.completed(map.data.facts()).ok()?;
        let mut trainer = Trainer::start(&wider, map.data.clone()).await.ok()?;
        trainer.run_to(&wider.edits, u64::MAX, "Trying a wider neighborhood").await;
        if folds(&trainer.model()).is_some_and(|it| it.area_share <= MOST_FOLDED / 2.0) {
            return Some(changes);
        }
    }
    None
}

/// Replays the run, and returns the step from which the lattice keeps the twist that it ends with. The steps
/// that are examined lie a quarter apart.
async fn onset(Snapshot { map, preset, .. }: &Snapshot) -> Option<u64> {
    let mut trainer = Trainer::start(preset, map.data.clone()).await.ok()?;
    let mut onset = None;
    let mut step = 0;
    while step < map.step && !trainer.finished() {
        trainer.run_to(&preset.edits, step, "Looking for the twist").await;
        let is_twisted = has_same_twist(&trainer.model(), &map.model);
        onset = onset.or(Some(step)).filter(|_| is_twisted);
        step += (step / 4).max(1);
    }
    onset
}

pub(super) fn has_same_twist(model: &Model, last: &Model) -> bool {
    let (Some(now), Some(at_end)) = (signed_areas(model), signed_areas(last)) else { return false };
    let is_settled = |side: f64| {
        let cells = now.iter().zip(&at_end).filter(|(_, (_, area))| area * side > 0.0);
        let settled = cells.clone().filter(|((_, area), _)| area * side > 0.0);
        settled.count() as f64 >= SETTLED * cells.count() as f64
    };
    now.len() == at_end.len() && is_settled(1.0) && is_settled(-1.0)
}
