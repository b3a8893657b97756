//! The summary of a lattice that did not end twisted.

use super::ending::Ending;
use super::offers::Summary;
use super::twist::{WIDER, wider_neighborhoods};
use crate::analysis::quality::folds::folds;
use crate::error::{counted, percent, with_commas};
use crate::numeric::rounded;

/// A starting width of this share of the lattice's side is too narrow to order it.
const NARROW_SHARE: f64 = 0.1;
/// A larger lattice is offered up to this many units.
const MOST_UNITS: usize = 1600;

pub(super) fn summary(ending: &Ending) -> Option<Summary> {
    let map = &ending.run.map;
    let lattice = map.model.lattice?;
    let mut summary = Summary::new(sentence(ending));
    let narrow = rounded((NARROW_SHARE * lattice.side() as f64).clamp(0.5, 1.0), 2);
    let is_narrow = ending.number("width").is_some_and(|width| width <= 2.0 * narrow);
    let has_folds = ending.measure("folded_share").is_some_and(|share| share > 0.0);
    if ending.setting("cooling").is_some() {
        if !is_narrow {
            let changes = format!("width={narrow}&cooling=&start=random");
            summary.offer("Start with a narrow neighborhood", changes);
        } else if has_folds && let Some(changes) = wider_neighborhoods(ending).first() {
            summary.offer(WIDER, changes);
        }
    }
    let larger = 4 * lattice.units();
    let has_rows_to_spare = map.data.table().is_none() || 2 * larger <= ending.rows();
    if ending.run.preset.has_fixed_lattice() && larger <= MOST_UNITS && has_rows_to_spare {
        let rows = ending.number("rows")?;
        let cols = ending.number("cols")?;
        let factor = if rows > 1.0 { 2.0 } else { 1.0 };
        summary.offer(
            "Use four times the units",
            format!("rows={}&cols={}", rows * factor, cols * 4.0 / factor),
        );
    }
    if ending.run.preset.data.id == "square" {
        summary.offer("Drape it over a cactus", "data=cactus");
    }
    ending.offer_comparison(&mut summary, [("som", "the SOM"), ("batch-map", "the Batch Map")]);
    Some(summary)
}

fn sentence(ending: &Ending) -> String {
    let model = &ending.run.map.model;
    if let (Some(tour), Some(two_opt)) = (ending.measure("tour_length"), ending.measure("two_opt_length")) {
        return format!(
            "The ring gives a tour of length {}, where the 2-opt heuristic finds one of {}.",
            rounded(tour, 4),
            rounded(two_opt, 4)
        );
    }
    if let (Some(one_way), Some(other_way)) =
        (ending.measure("positive_pinwheels"), ending.measure("negative_pinwheels"))
    {
        let pinwheels = counted((one_way + other_way) as usize, "pinwheel");
        return format!("The map has {pinwheels}, which are points that all preferred angles wind around.");
    }
    match folds(model).filter(|_| model.lattice.is_some_and(|it| !it.wraps())) {
        Some(folds) if folds.triangles.is_empty() => unfolded(ending),
        Some(folds) => format!(
            "The lattice ended mostly in order, with {} of its cells folded over.",
            percent(folds.share.max(0.01))
        ),
        None => format!(
            "For {} of the {}s, the two nearest units ended as neighbors on the lattice.",
            percent(1.0 - ending.measure("topographic_error").unwrap_or(0.0)),
            ending.item()
        ),
    }
}

/// Says when the last fold opened, if the learning curves have recorded any fold.
fn unfolded(ending: &Ending) -> String {
    let curve = ending.run.curves.all.iter().find(|curve| curve.key == "folded_share");
    let readings = curve.map_or(&[][..], |curve| &curve.points);
    let last_folded = readings.iter().rposition(|&(_, share)| share > 0.0);
    match last_folded.and_then(|at| readings.get(at + 1)) {
        Some(&(step, _)) => format!(
            "The lattice disentangled: its last fold had opened by {} {}.",
            ending.run.preset.algorithm.step_name,
            with_commas(step as usize)
        ),
        None => "The lattice ended in order, without a fold.".into(),
    }
}
